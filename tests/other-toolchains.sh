#!/usr/bin/env bash
# Builds with other compilers and MPI libraries, and runs the tests that depend on them.
#
#   tests/other-toolchains.sh [gcc8] [clang] [mpich] [openmpi5]      by default all four
#
# gcc8 stands for RHEL 8: GCC 8.5 and glibc 2.28, with the oldest CMake and hwloc that the build takes.
# All but clang come from conda-forge, through micromamba, mamba or conda. Too slow for every commit.
# Where Slurm is installed, each MPI also runs under the private one: MPICH with srun --mpi=pmi2.
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/../jobs/setup.sh"
cd "$root"

# from_conda NAME PACKAGE...: installs them in $prefix, and puts only their mpirun on the PATH.
from_conda() {
    local conda
    prefix=$root/build-$1/conda
    conda=$(command -v micromamba mamba conda | head -n 1) || { echo "this needs micromamba, mamba or conda" >&2 && exit 1; }
    [[ -x $prefix/bin/mpicc ]] || "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}"
    mkdir -p "$prefix/launcher"
    printf '#!/bin/sh\nexec "%s/bin/mpirun" "$@"\n' "$prefix" >"$prefix/launcher/mpirun"
    chmod +x "$prefix/launcher/mpirun"
    export PATH=$prefix/launcher:$PATH
}

# with_mpi NAME PACKAGE: the system's compiler and libraries, with that MPI.
with_mpi() {
    from_conda "$@"
    export MPICH_CC=cc OMPI_CC=cc
    build "build-$1" -DNQ_TESTS=ON -DNQ_WERROR=ON -DMPI_C_COMPILER="$prefix/bin/mpicc"
}

with_gcc8() {
    from_conda gcc8 gcc_linux-64=8.5 sysroot_linux-64=2.28 cmake=3.16 libhwloc=2.0 zlib=1.2.11 openmpi=4.1 jansson cunit \
        zstd pkg-config
    PATH=$prefix/bin:$PATH build build-gcc8 -DNQ_TESTS=ON -DNQ_WERROR=ON -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_C_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-gcc"
}

check() {
    local label=mpi
    case $1 in
        gcc8)
            label='mpi|quick'
            with_gcc8
            ;;
        clang)
            label='mpi|quick'
            build build-clang -DNQ_TESTS=ON -DNQ_WERROR=ON -DCMAKE_C_COMPILER=clang
            ;;
        mpich) with_mpi mpich mpich ;;
        openmpi5) with_mpi openmpi5 'openmpi>=5,<6' ;;
        *) echo "unknown toolchain '$1'" >&2 && exit 2 ;;
    esac
    "build-$1/nqueens-mpi" --version
    cd "build-$1"
    ctest --output-on-failure -j 6 -L "$label"
}

install_for_build libcunit1-dev bats=bats jq=jq pgrep=procps clang=clang
(($#)) || set -- gcc8 clang mpich openmpi5
for toolchain; do
    (check "$toolchain")
done
