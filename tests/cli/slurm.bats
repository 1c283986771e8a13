#!/usr/bin/env bats
# The job scripts, where nothing fails.
# shellcheck disable=SC2016,SC2030,SC2031 # tasks expand their own variables, and a helper runs in the subshell of its test
# shellcheck source=tests/cli/slurm.bash
source "$BATS_TEST_DIRNAME/slurm.bash"

@test "one job over both nodes, by srun and by mpirun" {
    completes -p debug -N 2 --ntasks-per-node=2 -t 10 "$scripts/count.sbatch" 17
    holds '.count == "95815104" and .ranks == 4' runs/n-17/result.json
    NQ_LAUNCHER=mpirun completes -N 2 -n 2 -c 2 "$scripts/count.sbatch" 16 -o 'my run'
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
    NQ_PARTS=3 completes --array=2 -n 2 "$scripts/array.sbatch" 17
    [[ ! -e runs/n-17/result.json && $("$nq" status runs/n-17) == *"missing: 1,3"* ]]
    completes --array=1,3 -n 2 "$scripts/array.sbatch" 17
    holds '.count == "95815104" and .parts == 3' runs/n-17/result.json
    completes --array=0-1 -n 1 "$scripts/array.sbatch" -qo x 12 --solutions
    holds '.count == "14200" and .parts == 2' x/result.json
}

@test "the tasks of an array without NQ_PARTS share one run, and each prints the total" {
    NQ_PROGRAM=$rigged NQ_RIG=slow NQ_RIG_PAUSE_US=15000 completes --array=1-2 -n 2 "$scripts/array.sbatch" 16
    [[ $(grep -cx 14772512 log) == 2 ]]
    holds '.count == "14772512" and .parts == 0' runs/n-16/result.json
}

@test "a second job joins a running one, the first is cancelled, and the total is right" {
    export NQ_PROGRAM=$rigged NQ_RIG=slow NQ_RIG_PAUSE_US=10000
    first=$(NQ_RIG=stall NQ_RIG_UNIT=0 sbatch --parsable --output log -n 2 "$scripts/count.sbatch" 17 -o run)
    await 60 has_more run 0
    second=$(sbatch --parsable --output log -n 2 "$scripts/count.sbatch" 17 -o run)
    both_are_at_work() { output=$("$nq" status run --json) && holds '[.jobs[].units > 0] == [true, true]' >/dev/null; }
    await 60 both_are_at_work
    [[ $("$nq" status run) == *"2 at work"*"Slurm job $first, 2 ranks"*"Slurm job $second, 2 ranks"* ]]
    scancel "$first"
    await 120 queue_is_empty
    [[ $(grep -cx 95815104 log) == 1 ]]
    run -0 "$nq" report run --json
    holds '.ok and .count == "95815104" and .jobs[0].ending != "finished" and .jobs[1].ending == "finished"'
}

@test "a range reproduces A000170" {
    completes -N 2 -n 4 "$scripts/oeis.sbatch" 0..16
    diff runs/b000170.txt <(awk '/^[0-9]/ && $1 <= 16 { print $1, $2 }' "$tests/data/A000170.tsv")
    completes -n 1 "$scripts/oeis.sbatch" 0..2 --unique --out='my range'
    [[ $(<'my range/b002562.txt') == $'1 1\n2 0' ]]
}

@test "speed-up is measured on 1, 2 and all ranks" {
    completes -N 2 -n 3 "$scripts/speedup.sbatch" 16 --repeats 1 -o table
    (($(grep -cP '^\d\t(dynamic|static)\t[\d.]+\t0\.\d' table/launches.tsv) == 6))
    [[ -s table/speedup.png ]]
    [[ $(grep -oP '^ +\K\d+(?=( +[\d.]+ +\d+% +[\d.]+ +[\d.]+%){2}$)' log | xargs) == "1 2 3" ]]
}

@test "wrong arguments, and a copy of a script that cannot find the rest, are told so before any launch" {
    run -2 completes "$scripts/count.sbatch" 33
    cp "$scripts/count.sbatch" copy.sbatch
    run -2 completes copy.sbatch 8
    [[ $(<log) == *"not '33'"*"set NQ_JOBS"* && $(<log) != *launching* ]]
    NQ_JOBS=$scripts completes copy.sbatch 8
    [[ $(tail -n 1 log) == 92 ]]
}

@test "a signal to the script stops the count, and the command that it prints finishes it" {
    ln -s "$rigged" program
    echo 'letting n = 16' >board
    NQ_PROGRAM=$PWD/program NQ_RIG=stall NQ_RIG_UNIT=100 start completes -n 3 -t 7 --input=board "$scripts/count.sbatch" --board - -o "it's"
    await 60 has_more "it's" 0
    scancel --batch --signal=USR1 "$(squeue -h -o %i)"
    finish
    command=$(sed -n 's/.*to continue, run: //p' log)
    [[ $status == 75 && $command == *"sbatch "*--time=00:07:00* ]]
    ln -sf "$nq" program
    (cd / && SBATCH_WAIT=1 timeout 100 bash -c "$command")
    holds '.count == "14772512" and .ranks == 3' "it's/result.json"
}

@test "the line that estimate prints can be submitted" {
    command=$("$nq" estimate 16 --unique --nodes 2 --cores-per-node 2 --memory-per-node 4G | grep -o 'sbatch .*')
    NQ_JOBS=$scripts SBATCH_WAIT=1 SBATCH_OUTPUT=log timeout 100 bash -c "$command"
    holds '.ranks == 2 and .threads == 2' runs/n-16/result.json
    [[ $(tail -n 1 log) == "$(published A002562 16)" ]]
}
