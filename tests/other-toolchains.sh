#!/usr/bin/env bash
# Builds with clang, with MPICH and with Open MPI 5, and runs the MPI tests with each.
#
#   tests/other-toolchains.sh [clang] [mpich] [openmpi5]      by default all three
#
# The two MPI libraries come from conda-forge, through micromamba, mamba or conda. Too slow for every commit.
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/../jobs/setup.sh"
cd "$root"

# with_conda NAME PACKAGE: the system's compiler and libraries, with that MPI.
with_conda() {
    local prefix=$root/build-$1/mpi conda
    conda=$(command -v micromamba mamba conda | head -n 1) || { echo "this needs micromamba, mamba or conda" >&2 && exit 1; }
    [[ -x $prefix/bin/mpicc ]] || "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge "$2"
    mkdir -p "$prefix/launcher"
    printf '#!/bin/sh\nexec "%s/bin/mpirun" "$@"\n' "$prefix" >"$prefix/launcher/mpirun"
    chmod +x "$prefix/launcher/mpirun"
    export PATH=$prefix/launcher:$PATH MPICH_CC=cc OMPI_CC=cc
    build "build-$1" -DNQ_TESTS=ON -DNQ_WERROR=ON -DMPI_C_COMPILER="$prefix/bin/mpicc"
}

check() {
    local label=mpi
    case $1 in
        clang)
            label='mpi|quick'
            build build-clang -DNQ_TESTS=ON -DNQ_WERROR=ON -DCMAKE_C_COMPILER=clang
            ;;
        mpich) with_conda mpich mpich ;;
        openmpi5) with_conda openmpi5 'openmpi>=5,<6' ;;
        *) echo "unknown toolchain '$1'" >&2 && exit 2 ;;
    esac
    "build-$1/nqueens-mpi" --version
    cd "build-$1"
    ctest --output-on-failure -j 2 -L "$label"
}

install_for_build libcunit1-dev bats=bats jq=jq pgrep=procps clang=clang
(($#)) || set -- clang mpich openmpi5
for toolchain; do
    (check "$toolchain")
done
