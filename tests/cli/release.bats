#!/usr/bin/env bats
# Runs that the release began are finished by today's program. The release is built from the git history.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

commit=a6544c8
release=$build/release-$commit

has_history() { git -C "$tests" cat-file -e "$commit^{commit}" 2>/dev/null; }

setup_file() {
    has_history && [[ ! -x $release/build/nqueens-rigged ]] || return 0
    mkdir -p "$release"
    git -C "$tests/.." archive "$commit" | tar -x -C "$release"
    cmake -S "$release" -B "$release/build" -DNQ_TESTS=ON -DCMAKE_C_FLAGS_RELEASE=-O1
    cmake --build "$release/build" -j 2 --target nqueens-rigged
}

setup() {
    has_history || skip "needs the git history"
    cd "$BATS_TEST_TMPDIR" || return
    rigged=$release/build/nqueens-rigged
}

# finishes TOTAL: today's program takes the run up where it was, has nothing to mend, and agrees with its records.
finishes() {
    gives "$1" ranks 3 "$nq" -o run
    [[ $stderr == *"resuming at"* && $stderr != *warning* ]]
    run -0 "$nq" verify run --sample all
}

@test "a stopped run of method prefix" {
    stop_midway 2 run 14 --method prefix
    finishes 365596
}

@test "a stopped run of method split, on an even and an odd board" {
    for n in 16 17; do
        rm -rf run
        pause_us=10000 stop_midway 2 run "$n" --method split
        finishes "$(published A000170 "$n")"
    done
}

@test "a stopped run of a board for which auto now takes another method" {
    stop_midway 2 run 18 --prefix 0
    gives "$("$nq" 18 --prefix 0 --method split -q)" ranks 2 "$nq" 18 --prefix 0 -o run
    [[ $stderr == *"resuming at"*"method prefix"* ]]
    [[ $("$nq" 18 --prefix 0 --fields method -q) == split ]]
}

@test "the release leaves a run of the plain split alone" {
    "$nq" 12 --prefix 5 --method split --part 1/2 -o run
    untouched run fails 2 "newer than this release" "$rigged" 12 --prefix 5 -o run
}

@test "a stopped part with shards" {
    pause_us=20000 stop_midway 2 run 12 --solutions --part 2/2
    finishes 14200
    lists run 12
}

@test "a killed run with shards" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=10000 start mpirun -np 3 "$rigged" 13 --solutions=bytes -o run
    await 60 has_more run 0
    kill_job
    gives 73712 "$nq" -o run
    lists run 13
}

@test "the release refuses a new run, and one of its own once today's program has added to it" {
    "$nq" 16 -o new
    untouched new fails 2 "newer than this release" "$rigged" 16 -o new
    "$rigged" 16 --part 1/2 -o run
    untouched run "$nq" 16 --part 1/2 -o run
    gives 14772512 "$nq" 16 -o run
    "$nq" verify run --sample 3 -o audit
    untouched audit fails 2 "newer than this release" "$rigged" 16 -o audit
    fails 2 "newer than this release" "$rigged" verify run
}
