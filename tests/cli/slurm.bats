#!/usr/bin/env bats
# The job scripts on a real Slurm: two nodes of two CPUs.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

sandbox=$tests/tools/slurm-sandbox
scripts=$tests/../jobs
has_slurm() { PATH=$PATH:/usr/sbin command -v slurmctld munged; }

setup_file() {
    has_slurm >/dev/null || return 0
    NQ_SANDBOX=$(mktemp -d /tmp/nqueens-slurm.XXXXXX) # its sockets need a short path
    export NQ_SANDBOX
    "$sandbox" start "$NQ_SANDBOX" 3>&-
}

teardown_file() {
    [[ -n ${NQ_SANDBOX:-} ]] || return 0
    "$sandbox" stop "$NQ_SANDBOX"
    rm -rf "$NQ_SANDBOX"
}

setup() {
    needs "slurm-wlm and munge" has_slurm
    cd "$BATS_TEST_TMPDIR" || return
    eval "$("$sandbox" env "$NQ_SANDBOX")"
    [[ $build -ef $tests/../build ]] || export NQ_PROGRAM=$nq
}

teardown() {
    [[ -n ${NQ_SANDBOX:-} ]] || return 0
    cat log* 2>/dev/null || true
    scancel --partition=debug
    await 60 queue_is_empty
}

queue_is_empty() { [[ -z $(squeue -h) ]]; }
submit() { timeout 200 sbatch --quiet --output log "$@"; }

@test "tasks that srun started as singletons are refused" {
    fails 2 "separate singletons" timeout 60 srun -n 3 "$nq" 12
    gives 14200 timeout 60 srun -n 1 "$nq" 12
    gives $'1 3 0 2\n2 0 3 1' timeout 60 srun -n 2 "$nq" list 4
}

@test "one job over both nodes, by srun and by mpirun" {
    submit --wait -p debug -N 2 --ntasks-per-node=2 -t 10 "$scripts/count.sbatch" 17
    holds '.count == "95815104" and .ranks == 4' runs/n-17/result.json
    NQ_LAUNCHER=mpirun submit --wait -N 2 -n 2 -c 2 "$scripts/count.sbatch" 16 -o 'my run'
    holds '.count == "14772512" and .ranks == 2 and .threads == 2' 'my run/result.json'
}

@test "a job that runs out of time requeues itself until it is done" {
    # A unit that never ends holds the first run until its minute is up. The program is mended for the second.
    ln -s "$rigged" program
    NQ_PROGRAM=$PWD/program NQ_RIG=stall NQ_RIG_UNIT=100 submit -N 2 -n 4 -t 1 "$scripts/requeue.sbatch" 16
    await 60 has_more runs/n-16 0
    ln -sf "$nq" program
    await 150 test -e runs/n-16/result.json
    await 60 queue_is_empty
    [[ $(<log) == *"stopped by the time limit"*"requeueing job"*"resuming at"*14772512* ]]
}

@test "an array counts parts, takes missing ones later, and merges" {
    NQ_PARTS=3 submit --wait --array=2 -n 2 "$scripts/array.sbatch" 17
    [[ ! -e runs/n-17/result.json && $("$nq" status runs/n-17) == *"missing: 1,3"* ]]
    submit --wait --array=1,3 -n 2 "$scripts/array.sbatch" 17
    holds '.count == "95815104" and .parts == 3' runs/n-17/result.json
    submit --wait --array=0-1 -n 1 "$scripts/array.sbatch" 12
    holds '.count == "14200" and .parts == 2' runs/n-12/result.json
}

@test "a range reproduces A000170" {
    submit --wait -N 2 -n 4 "$scripts/oeis.sbatch" 0..16
    diff runs/b000170.txt <(awk '/^[0-9]/ && $1 <= 16 { print $1, $2 }' "$tests/data/A000170.tsv")
}

@test "speed-up is measured on 1, 2 and all ranks" {
    submit --wait -N 2 -n 3 "$scripts/speedup.sbatch" 16
    [[ $(grep -P '^\d+\t[\d.]+\t[\d.]+\t[\d.]+%$' log | cut -f 1 | xargs) == "1 2 3" ]]
}
