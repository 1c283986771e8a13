#!/usr/bin/env bats
# Other CPUs, under qemu-user.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

on_x86() { [[ $(uname -m) == x86_64 ]] && command -v qemu-x86_64; }

@test "a CPU from before AVX2 runs the portable kernel and refuses the others" {
    needs "qemu-user on x86-64" on_x86
    for method in prefix split; do
        run -0 --separate-stderr qemu-x86_64 -cpu Nehalem "$nq" 14 --method "$method" --json
        holds '.kernel == "portable" and .count == "365596"'
    done
    gives 2279184 qemu-x86_64 -cpu Nehalem "$nq" 15 --method split
    qemu-x86_64 -cpu Nehalem "$nq" list 9 >listed
    "$nq" list 9 | cmp - listed
    gives "$("$nq" 10 --prefix 2)" qemu-x86_64 -cpu Nehalem "$nq" 10 --prefix 2
    fails 2 "lacks kernel avx2" qemu-x86_64 -cpu Nehalem "$nq" 8 --kernel avx2
}

@test "a CPU without AVX-512 takes AVX2" {
    needs "qemu-user on x86-64" on_x86
    run -0 --separate-stderr qemu-x86_64 -cpu Haswell "$nq" 15..16 --json
    [[ $(jq -r '.kernel + " " + .count' <<<"$output") == $'avx2 2279184\navx2 14772512' ]]
    fails 2 "lacks kernel avx512" qemu-x86_64 -cpu Haswell "$nq" 8 --kernel avx512
}

@test "NEON agrees with the naive solver" {
    needs "gcc-aarch64-linux-gnu" command -v aarch64-linux-gnu-gcc
    needs "qemu-user" command -v qemu-aarch64
    cmake -S "$tests/.." -B "$build/aarch64" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DNQ_PROGRAM=OFF -DNQ_TESTS=ON -DNQ_WERROR=ON
    cmake --build "$build/aarch64" -j 2
    run -0 qemu-aarch64 -L /usr/aarch64-linux-gnu "$build/aarch64/kernels-agree" 14 neon
    [[ ${lines[0]} == "kernel neon"* ]]
}
