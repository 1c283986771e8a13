#!/usr/bin/env bats
# One submission ends in the exact total, or in a message that says what to do.
# shellcheck disable=SC2016,SC2030,SC2031 # tasks expand their own variables, and a helper runs in the subshell of its test
# shellcheck source=tests/cli/slurm.bash
source "$BATS_TEST_DIRNAME/slurm.bash"

# start_count SCRIPT: submits a slowed count of N=16 on four ranks, and waits until it has saved something.
start_count() {
    ln -s "$rigged" program
    NQ_PROGRAM=$PWD/program NQ_RIG=slow NQ_RIG_PAUSE_US=100000 start \
        completes -N 2 -n 4 -t 10 "$scripts/$1" 16 -o run --silence-limit 3
    await 60 has_more run 0
    ln -sf "$nq" program # so that the next launch is quick
}

# ends_with_total RANKS: that job, and no requeued one, finishes the count on so many ranks.
ends_with_total() {
    await 120 grep -qx 14772512 log
    "$sandbox" revive "$NQ_SANDBOX" 3>&-
    finish
    [[ $status == 0 && $(times_in_log "launching again") -ge 1 && $(<log) == *"resuming at"* && $(<log) != *requeueing* ]]
    grep -q "$1 ranks of 1 thread" log
    "$nq" verify run
}

@test "a rank is killed" {
    start_count count.sbatch
    for pid in $(pgrep -f "^$PWD/program "); do
        ! grep -qxzF SLURM_PROCID=1 "/proc/$pid/environ" || kill -KILL "$pid"
    done
    ends_with_total 4
}

@test "SIGUSR1 to the ranks is no failure, and ends the job" {
    start_count count.sbatch
    scancel --signal=USR1 "$(squeue -h -o %i)"
    finish
    [[ $status == 75 && $(<log) != *"launching again"* ]]
}

@test "a node dies with its slurmd and its tasks" {
    start_count requeue.sbatch
    "$sandbox" crash "$NQ_SANDBOX"
    ends_with_total 2
    grep -q "going on with 1 of 2 nodes; no answer from n2" log
}

@test "a node dies under an mpirun that then exits 0, as that of Open MPI 5 does" {
    stand_in mpirun '"$real" "$@"; exit 0'
    NQ_LAUNCHER=mpirun start_count count.sbatch
    "$sandbox" crash "$NQ_SANDBOX"
    ends_with_total 2
    grep -q "without a result (exit 0)" log
}

@test "three launches that fail and save nothing end the job" {
    NQ_PROGRAM=$rigged NQ_RIG_FILE=run/.new- NQ_RIG_ERRNO=5 run -1 completes -n 2 "$scripts/requeue.sbatch" 16 -o run
    [[ $(times_in_log "launching again") == 2 && $(<log) == *"giving up, as 3 launches in a row saved nothing"* ]]
}

@test "so do three requeues that save nothing" {
    NQ_PROGRAM=$rigged NQ_RIG=slow NQ_RIG_PAUSE_US=1500000 submit -n 1 "$scripts/requeue.sbatch" 16 --time-limit 0.001
    await 120 grep -qs "giving up.*ask for more time" log
    await 60 queue_is_empty
    [[ $(times_in_log "requeueing job") == 2 && -z $(find runs -name '.job-*') ]]
}

@test "the time limit survives a controller that fails to answer" {
    stand_in program "echo \"\$*\" >>calls; exec '$nq' \"\$@\""
    # Of the job's questions about itself, only the second is answered.
    stand_in scontrol '[[ -z ${SLURM_JOB_ID:-} || $* != *"show job"* ]] ||
        { echo >>asked && (($(wc -l <asked) == 2)); } || exit 1
        exec "$real" "$@"'
    NQ_JOBS=$scripts NQ_PROGRAM=$PWD/bin/program completes -n 1 -t 10 "$scripts/count.sbatch" 9
    [[ $(wc -l <asked) -ge 3 && $(grep -cE -- '^--time-limit 5[0-9]{2} ' calls) == 1 ]]
}
