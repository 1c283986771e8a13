#!/usr/bin/env bats
# Every wait has an end. Without that end, each job here would go on for an hour or more; the benchmark times them.
# shellcheck disable=SC2030,SC2031 # each test has its own environment
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

has_rank() { [[ -n $(pid_of_rank "$1") ]]; }

# is_planning: rank 0 has worked for a second, which it does only once MPI has started.
is_planning() { has_rank 0 && (($(cut -d ' ' -f 14 "/proc/$(pid_of_rank 0)/stat") > 100)); }

# freeze_midway RANK ARGUMENT...: starts a slow count on three ranks, and stops that one once there are records.
freeze_midway() {
    NQ_RIG=slow NQ_RIG_PAUSE_US=10000 start mpirun -np 3 "$rigged" 15 -k 2 -o run --silence-limit 1h "${@:2}"
    await 60 has_more run 0
    kill -STOP "$(pid_of_rank "$1")"
}

@test "a time limit ends planning, and a signal to a worker does too" {
    run -75 --separate-stderr timeout -k 1 20 "$nq" 23 -k 9 --no-symmetry --time-limit 0.5 --json
    holds '.complete == false and .count == null and .units == null'
    [[ $stderr == *"N=23: stopped by the time limit before the counting began"* && $stderr != *warning* ]]
    for share in --part=2/3 --section=2; do
        run -75 --separate-stderr timeout -k 1 20 "$nq" 23 -k 9 --no-symmetry --time-limit 0.2 --json "$share" -o run
        holds '.complete == false and .sections == null'
    done
    start mpirun -np 2 "$nq" 23 -k 9 --no-symmetry
    await 60 is_planning
    kill -USR1 "$(pid_of_rank 1)"
    finish
    [[ $status == 75 && $(<err) == *"stopped by a signal to another rank before the counting began"* ]]
}

@test "a time limit leaves a frozen worker behind, and saves the rest" {
    freeze_midway 2 --time-limit 6
    finish
    [[ $status == 75 && $(<err) == *"not waiting for "*"stopped by the time limit at"* ]]
    gives 2279184 "$nq" -o run
    [[ $stderr == *"resuming at"* ]]
}

@test "so does a signal" {
    freeze_midway 1
    kill -USR1 "$(pid_of_rank 0)"
    finish
    [[ $status == 75 && $(<err) == *"the first being rank 1 on host $HOSTNAME"*"stopped by SIGUSR1 at"* ]]
}

@test "workers leave a frozen master behind when they have to stop" {
    freeze_midway 0
    kill -USR1 "$(pid_of_rank 1)"
    finish
    [[ $status == 75 && $(<err) == *"has heard nothing from rank 0 on host $HOSTNAME"* ]]
}

@test "workers wait for a master that is planning, but not for one that is frozen" {
    start mpirun -np 2 "$nq" 23 -k 9 --no-symmetry --silence-limit 1
    await 60 is_planning
    sleep 3
    [[ ! -s err ]]
    kill -STOP "$(pid_of_rank 0)"
    finish
    [[ $status == 1 && $(<err) == *"has heard nothing from rank 0 on host $HOSTNAME for 2 s"* ]]
}

@test "a slow disk is not taken for a silent host" {
    for file in solutions/ .new-; do
        NQ_RIG_FILE=$file NQ_RIG_DISK_S=5 gives 2680 ranks 2 "$rigged" 11 --solutions -o "run$RANDOM" --silence-limit 2
    done
}

@test "a sync that never ends does not keep a job from stopping" {
    export NQ_RIG=slow NQ_RIG_PAUSE_US=10000 NQ_RIG_DISK_S=3600
    NQ_RIG_FILE=counts/ fails 75 "stopped by the time limit at" timeout -k 1 60 "$rigged" 14 -o records --time-limit 1
    has_more records 0
    NQ_RIG_FILE=solutions/ fails 75 "did not stop in time" timeout -k 1 60 "$rigged" 12 --solutions -o shards --time-limit 1
    NQ_RIG_FILE=.new- fails 75 "not waiting any longer" timeout -k 1 60 "$rigged" 12 -o manifest --time-limit 1
    gives 14200 "$nq" -o shards
    gives 14200 "$nq" 12 -o manifest
}

@test "a disk that never answers ends the job, even without a time limit" {
    export NQ_RIG_DISK_S=3600
    NQ_RIG_FILE=solutions/rank-0001 start mpirun -np 2 "$rigged" 11 --solutions -o shards --silence-limit 1.2
    NQ_RIG_FILE=counts/ fails 1 "the disk of run/counts has not answered for 20 s" \
        timeout -k 1 60 "$rigged" 11 -o run --silence-limit 1 &
    records=$!
    NQ_RIG_FILE=.new- fails 1 "rank 0 on host $HOSTNAME: a disk or an input has not answered for 20 s" \
        ranks 2 "$rigged" 11 -o manifest --silence-limit 1 &
    manifest=$!
    mkfifo board
    fails 1 "rank 0 on host $HOSTNAME: a disk or an input has not answered for 20 s" timeout -k 1 60 "$nq" --board board --silence-limit 1 &
    input=$!
    fails 75 "stopped by the time limit" \
        timeout -k 1 60 nice "$nq" 23 -k 9 --no-symmetry --silence-limit 1 --time-limit 25 &
    planning=$! # which takes as long, but is not stuck
    NQ_RIG_FILE=solutions/ NQ_RIG_WRITE=1 fails 1 "the disk of its shard has not answered for 20 s" \
        timeout -k 1 60 "$rigged" 11 --solutions -o writes --silence-limit 1
    wait "$records"
    wait "$manifest"
    wait "$input"
    wait "$planning"
    finish
    [[ $status == 1 && $(<err) == *"rank 1 on host $HOSTNAME: the disk of its shard has not answered for 24 s"* ]]
}

@test "after a sync has failed, no solutions get a record" {
    NQ_RIG_FILE=solutions/ NQ_RIG_ERRNO=5 fails 1 "Input/output error" "$rigged" 12 --solutions -o run --threads 4
    [[ -s $(only run/solutions/*) && -z $(cat run/counts/*) ]]
    [[ $(ls -A run/solutions) == *.beacon-* ]] # a disk that has failed is not touched again
    gives 14200 "$nq" -o run
    [[ $(ls -A run/solutions) != *.beacon-* ]]
}

@test "a board that never arrives does not keep a job from stopping" {
    mkfifo board
    fails 75 "stopped by the time limit" timeout -k 1 60 "$nq" --board board --time-limit 0.1
}

@test "no step of a count or an audit blocks the thread that answers the workers" {
    printf '%s\n' .... .... .... .... >board
    gives 2 ranks 2 "$rigged" --board board --solutions --part 1-2/2 -o parts
    gives 12 ranks 2 "$rigged" 8 --unique -o run
    gives 92 ranks 2 "$rigged" 8 -o other
    run -0 ranks 2 "$rigged" verify run --against other --sample all -o audit
    run -0 ranks 2 "$rigged" 4..5 -o range
    run -0 ranks 2 "$rigged" verify range --sample 1
}
