#!/usr/bin/env bats
# A run with shards has one job at a time in a folder, and a lock that fails spoils nothing.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# start_stalled ARGUMENT...: a live job in ./run that has saved something and never ends.
start_stalled() {
    NQ_RIG=stall NQ_RIG_UNIT=100 start "$@" --solutions -o run
    await 60 has_more run 0
}

@test "a live job keeps others out, but not status or another part" {
    start_stalled "$rigged" 12 --part 1/2 --threads 2
    fails 2 "in use by another job" "$nq" --part 1/2 -o run
    fails 2 "in use by another job" "$nq" merge run
    run -0 "$nq" --part 2/2 -o run
    run -0 "$nq" status run --json
    holds '.live and .missing_parts == [1]'
    kill_job
    gives 14200 "$nq" -o run
    "$nq" list 12 | cmp - <(sort -V run/*/solutions/*)
}

@test "the run keeps its parts" {
    "$nq" 10 --solutions -o whole --section 1
    untouched whole fails 2 "not divided into parts" "$nq" -o whole --part 1/2
    "$nq" 10 --solutions -o parts --part 1/4
    untouched parts fails 2 "divided into 4 parts, not 5" "$nq" -o parts --part 1/5
    untouched parts fails 2 "not divided into parts" "$nq" merge parts whole
}

@test "a resume waits for ranks that outlive a killed mpirun" {
    start_stalled mpirun -np 2 "$rigged" 12
    kill -KILL "$job"
    gives 14200 "$nq" -o run
    lists run 12
}

@test "where locks do not reach the other host, two jobs spoil no shard" {
    NQ_RIG_LOCKS=local start_stalled "$rigged" 12 --threads 2
    first=$(basename run/counts/* .tsv)
    NQ_RIG_LOCKS=local gives 14200 "$rigged" -o run
    kill -USR1 "$job"
    finish
    lists run 12
    rm run/*/"$first".*
    gives 14200 "$nq" -o run
    lists run 12
}

@test "a shard that someone else appends to ends the job, and no record points at their bytes" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=3000 start "$rigged" 12 --solutions -o run --threads 2
    await 60 has_more run 0
    echo "not a solution" >>"$(only run/solutions/*)"
    finish
    [[ $status == 1 && $(<err) == *".txt was changed from outside this job"* ]]
    gives 14200 "$nq" -o run
    lists run 12
}
