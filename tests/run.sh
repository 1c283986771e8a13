#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#
#   tests/run.sh            the test suite. Tests of Slurm, other CPUs and several hosts run if their tools are there
#   tests/run.sh unit       only the unit tests, for use after an edit
#   tests/run.sh sanitize   the quick tests under the address, undefined-behaviour and thread sanitizers
#   tests/run.sh lint       clang-format, clang-tidy, shellcheck, flake8, mypy and the direction of includes
#   tests/run.sh all        the suite, sanitize and lint, with every tool installed and no test skipped. Needs root
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/../jobs/setup.sh"
cd "$root"

for_tests=(libcunit1-dev libsimde-dev ninja=ninja-build bats=bats pgrep=procps git=git scdoc=scdoc
    lstopo-no-graphics=hwloc-nox cmark-gfm=cmark-gfm python3-pytest python3-numpy xmllint=libxml2-utils)
for_lint=(clang-format=clang-format clang-tidy=clang-tidy shellcheck=shellcheck libc6-dev-arm64-cross
    flake8=flake8 mypy=mypy)
for_all=(slurm-wlm munge iproute2 qemu-user gcc-aarch64-linux-gnu dpkg-dev file)

# The test of pip needs scikit-build-core, which Debian 12 does not have.
install_pip_backend() {
    [[ -e build/conda ]] || ! have micromamba || micromamba create -qy -p "$root/build/conda" -c conda-forge scikit-build-core pip >&2
}

# build_tests DIRECTORY [CMAKE OPTION...]
build_tests() {
    local generator='Unix Makefiles'
    ! have ninja || generator=Ninja
    CMAKE_GENERATOR=$generator build "$@" -DNQ_TESTS=ON
}

build_strictly() { build_tests build -DNQ_WERROR=ON; }

build_sanitized() {
    build_tests build-address -DNQ_SANITIZE=address,undefined -DCMAKE_C_FLAGS_RELEASE=-O1
    build_tests build-thread -DNQ_SANITIZE=thread -DCMAKE_C_FLAGS_RELEASE=-O1
}

# run_tests 'DIRECTORY...' [CTEST OPTION...]: the tests of all those builds, in one schedule.
run_tests() {
    local tool directory
    for tool in bats jq; do
        have "$tool" || { echo "$tool is missing; docs/install.md says how to get it without root" >&2 && exit 1; }
    done
    mkdir -p build/schedule
    for directory in $1; do echo "subdirs(../../$directory)"; done >build/schedule/CTestTestfile.cmake
    (cd build/schedule && ctest --output-on-failure -j 6 "${@:2}") # cmake/Tests.cmake explains the 6
}

# It reads how build_strictly compiled each file.
lint() {
    find include src tests docs \( -name '*.[ch]' -o -name '*.inc' \) -print0 | xargs -0 clang-format --dry-run --Werror
    jq -r '.[].file' build/compile_commands.json | sort -u | xargs -d '\n' -P "$(nproc)" -n 4 clang-tidy -p build --quiet 2>&1 |
        { grep -v 'warnings\? generated' || true; }
    [[ $(uname -m) == aarch64 ]] || clang-tidy --quiet src/core/kernels/neon.c -- --target=aarch64-linux-gnu -std=c11 \
        -Iinclude -Isrc -isystem /usr/aarch64-linux-gnu/include
    tests/layers.sh
    tests/silent-asserts.sh
    flake8 --max-line-length 120 python tests/python
    mypy --strict --cache-dir build/mypy python
    shellcheck -x .ci/run jobs/*.{sh,sbatch} results/*.sh src/cli/*.bash tests/*.sh tests/bench/*.sh tests/cli/* \
        tests/tools/{*.sh,netns-cluster,slurm-sandbox}
}

# Lint runs at the lowest priority, and so takes the time that the tests spend waiting.
all() {
    local status=0
    build_strictly
    (
        renice -n 19 -p "$BASHPID" >/dev/null
        lint
    ) &
    build_sanitized
    # The plain tests that are left out here run whole under a sanitizer.
    run_tests 'build build-address build-thread' \
        -E '^(audit|count|merge|report|resume|verify|unit-campaigns|unit-failures)$' || status=$?
    wait $! || { echo "lint has failed above" >&2 && return 1; }
    return "$status"
}

case ${1:-suite} in
    suite)
        install_for_build "${for_tests[@]}"
        build_tests build
        run_tests build
        ;;
    unit)
        [[ -x build/unit-tests ]] || install_for_build "${for_tests[@]}"
        build_target=unit-tests build_tests build
        run_tests build -R '^unit-'
        ;;
    sanitize)
        install_for_build "${for_tests[@]}"
        build_sanitized
        run_tests 'build-address build-thread'
        ;;
    lint)
        install_for_build "${for_tests[@]}" "${for_lint[@]}"
        build_strictly
        lint
        ;;
    all)
        install_for_build "${for_tests[@]}" "${for_lint[@]}" "${for_all[@]}"
        install_pip_backend
        NQ_SKIP_NOTHING=1 all
        ;;
    *)
        echo "usage: tests/run.sh [unit | sanitize | lint | all]" >&2
        exit 2
        ;;
esac
