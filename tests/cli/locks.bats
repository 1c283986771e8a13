#!/usr/bin/env bats
# A dead job's lock is waited for, and a live job is never disturbed, whatever the file system's locks are worth.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# start_stalled ARGUMENT...: a live job in ./run that has saved something and never ends.
start_stalled() {
    NQ_RIG=stall NQ_RIG_UNIT=100 start "$@" -o run
    await 60 has_more run 0
}

# resumes_once_killed PID...: a resume says that it waits, and finishes when those processes are gone.
resumes_once_killed() {
    "$nq" -o run >total 2>said 3>&- &
    local resume=$!
    await 60 grep -q "waiting for run" said
    sleep 2.5
    run -1 is_gone "$resume"
    kill -KILL "$@"
    wait "$resume"
    [[ $(<total) == 14200 && ! -e run/.pulse ]]
    "$nq" verify run
}

# A frozen job is what a crashed host looks like over NFS: its locks are there, and its pulse is not.
@test "a resume waits for the lock of a job that shows no sign of life" {
    start_stalled "$rigged" 12
    kill -STOP "$job"
    fails 75 "stopped by the time limit" "$nq" -o run --time-limit 1
    resumes_once_killed "$job"
}

@test "and for the lock that a worker has on its shard" {
    start_stalled mpirun -np 2 "$rigged" 12 --solutions
    worker=$(pid_of_rank 1)
    # shellcheck disable=SC2046 # a list of pids
    kill -STOP "$job" $(descendants "$job")
    kill -KILL "$(pid_of_rank 0)"
    resumes_once_killed "$worker"
    grep -q "waiting for run/solutions/rank-0001.txt" said
    lists run 12
}

@test "and for ranks that outlive a killed mpirun" {
    start_stalled mpirun -np 2 "$rigged" 12
    kill -KILL "$job"
    gives 14200 "$nq" -o run
}

@test "where locks do not reach the other host, a live job with shards is found all the same" {
    NQ_RIG_LOCKS=local start_stalled "$rigged" 12 --solutions --part 1/2 --threads 2
    NQ_RIG_LOCKS=local fails 2 "locks do not reach" "$rigged" -o run --part 1/2
    NQ_RIG_LOCKS=local fails 2 "locks do not reach" "$rigged" -o run
    NQ_RIG_LOCKS=local run -0 "$rigged" -o run --part 2/2
    kill_job
    gives 14200 "$nq" -o run
    lists run 12
}

@test "a shard that someone else appends to ends the job, and no record points at their bytes" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=3000 start "$rigged" 12 --solutions -o run --threads 2
    await 60 has_more run 0
    echo "not a solution" >>run/solutions/rank-0000.txt
    finish
    [[ $status == 1 && $(<err) == *"rank-0000.txt was changed from outside this job"* ]]
    gives 14200 "$nq" -o run
    lists run 12
}
