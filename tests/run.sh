#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#
#   tests/run.sh            the test suite. Tests of Slurm, other CPUs and several hosts run if their tools are there
#   tests/run.sh sanitize   the quick tests under the address, undefined-behaviour and thread sanitizers
#   tests/run.sh lint       clang-format, clang-tidy, shellcheck, flake8, mypy and the direction of includes
#   tests/run.sh all        all three, with every tool installed and no test skipped. Needs root
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/../jobs/setup.sh"
cd "$root"

for_tests=(libcunit1-dev libsimde-dev bats=bats jq=jq pgrep=procps git=git scdoc=scdoc
    lstopo-no-graphics=hwloc-nox cmark-gfm=cmark-gfm python3=python3 xmllint=libxml2-utils)
for_lint=(clang-format=clang-format clang-tidy=clang-tidy shellcheck=shellcheck libc6-dev-arm64-cross
    flake8=flake8 mypy=mypy)
for_all=(slurm-wlm munge iproute2 qemu-user gcc-aarch64-linux-gnu dpkg-dev file)

run_tests() {
    local tool
    for tool in bats jq; do
        have "$tool" || { echo "$tool is missing; docs/install.md says how to get it without root" >&2 && exit 1; }
    done
    (cd "$1" && ctest --output-on-failure -j 2 "${@:2}")
}

suite() {
    build build -DNQ_TESTS=ON
    run_tests build
}

build_sanitized() {
    build build-address -DNQ_TESTS=ON -DNQ_SANITIZE=address,undefined -DCMAKE_C_FLAGS_RELEASE=-O1
    build build-thread -DNQ_TESTS=ON -DNQ_SANITIZE=thread -DCMAKE_C_FLAGS_RELEASE=-O1
}

sanitize() {
    build_sanitized
    # Open MPI takes its own locks in varying order. And each process would sleep a second at its exit, as the thread
    # of its backstop is still there.
    export TSAN_OPTIONS=detect_deadlocks=0:atexit_sleep_ms=0
    run_tests build-address -L quick
    run_tests build-thread -L threads -j 3
}

build_strictly() { build build -DNQ_TESTS=ON -DNQ_WERROR=ON; }

# It reads how build_strictly compiled each file.
lint() {
    find include src tests docs \( -name '*.[ch]' -o -name '*.inc' \) -print0 | xargs -0 clang-format --dry-run --Werror
    jq -r '.[].file' build/compile_commands.json | sort -u | xargs -d '\n' -P "$(nproc)" -n 4 clang-tidy -p build --quiet 2>&1 |
        { grep -v 'warnings\? generated' || true; }
    [[ $(uname -m) == aarch64 ]] || clang-tidy --quiet src/core/kernels/neon.c -- --target=aarch64-linux-gnu -std=c11 \
        -Iinclude -Isrc -isystem /usr/aarch64-linux-gnu/include
    tests/layers.sh
    tests/silent-asserts.sh
    flake8 --max-line-length 120 docs
    mypy --strict --cache-dir build/mypy docs/example.py
    shellcheck -x .ci/run jobs/*.{sh,sbatch} results/*.sh src/cli/*.bash tests/*.sh tests/bench/*.sh tests/cli/* \
        tests/tools/{*.sh,netns-cluster,slurm-sandbox}
}

# The suite spends much of its time waiting, so lint and the other builds run beside it, at the lowest priority.
all() {
    local status=0
    build_strictly
    (
        renice -n 19 -p "$BASHPID" >/dev/null
        lint
        build_sanitized
    ) &
    # Those that are left out here run whole under a sanitizer below.
    run_tests build -E '^(audit|count|merge|report|resume|verify|unit-campaigns|unit-failures)$' || status=$?
    wait $! || { echo "lint, or a build with a sanitizer, has failed above" >&2 && return 1; }
    ((status == 0)) || return "$status"
    sanitize
}

case ${1:-suite} in
    suite | sanitize)
        install_for_build "${for_tests[@]}"
        "${1:-suite}"
        ;;
    lint)
        install_for_build "${for_tests[@]}" "${for_lint[@]}"
        build_strictly
        lint
        ;;
    all)
        install_for_build "${for_tests[@]}" "${for_lint[@]}" "${for_all[@]}"
        NQ_SKIP_NOTHING=1 all
        ;;
    *)
        echo "usage: tests/run.sh [sanitize | lint | all]" >&2
        exit 2
        ;;
esac
