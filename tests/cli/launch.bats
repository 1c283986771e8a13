#!/usr/bin/env bats
# What the program makes of its launcher and its CPUs. slurm-launch.bats has the cases of srun.
# shellcheck disable=SC2016 # ranks expand their own variables
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

one_cpu() { taskset -c "$(taskset -cp $$ | grep -oP ': \K\d+')" "$@"; }
has_two_cores() { (($("$nq" 4 --fields threads) > 1)); }

@test "ranks with work of their own do it, and ranks that differ only in threads or -o are one job" {
    run -0 --separate-stderr ranks 1 "$nq" 8 : -np 1 "$nq" 9 : -np 1 "$nq" list 4 --limit 1
    [[ $(sort <<<"$output") == $'1 3 0 2\n352\n92' ]]
    "$nq" 8 -o run
    fails 2 "'nonexistent' is not a directory" ranks 1 "$nq" verify -q run : -np 1 "$nq" verify -q nonexistent
    run -2 --separate-stderr ranks 1 "$nq" 8 : -np 1 "$nq" 33
    gives 2 ranks 1 "$nq" 12 -o a --fields ranks : -np 1 "$nq" 12 -o b --threads 2
}

@test "more threads than CPUs get one warning, with the cure" {
    run -0 --separate-stderr one_cpu "$nq" 4..6 --threads 2
    [[ $(grep -c warning <<<"$stderr") == 1 && $stderr == *"2 threads, but may use only 1 CPU; use --threads 1"* ]]
    needs "two cores" has_two_cores
    gives 92 ranks 1 --bind-to core "$nq" 8 --threads 64 --quiet
    [[ $(grep -c warning <<<"$stderr") == 1 && $stderr == *"give mpirun --bind-to none"* ]]
    gives 92 ranks 1 --bind-to none "$nq" 8 --threads 2 --quiet
    [[ -z $stderr ]]
}

@test "the default threads follow the real affinity, whatever HWLOC_XMLFILE says" {
    unset HWLOC_COMPONENTS # beside it, hwloc would not look at HWLOC_XMLFILE
    needs "two cores" has_two_cores
    needs lstopo command -v lstopo-no-graphics
    lstopo-no-graphics machine.xml
    HWLOC_XMLFILE=machine.xml gives 1 one_cpu "$nq" 8 --fields threads
}

@test "and the quota of the control group" {
    needs "two cores" has_two_cores
    needs "mount namespaces" on_small_disk 1m true
    run -0 on_small_disk 1m '
        mount --bind disk /sys/fs/cgroup
        mkdir /sys/fs/cgroup/cpu
        echo 50000 100000 >/sys/fs/cgroup/cpu.max
        echo 50000 >/sys/fs/cgroup/cpu/cpu.cfs_quota_us
        echo 100000 >/sys/fs/cgroup/cpu/cpu.cfs_period_us
        "$nq" 8 --quiet --fields threads
        "$nq" 8 --threads 2'
    [[ ${lines[0]} == 1 && ${lines[1]} == *"raise the CPU quota"* ]]
}

@test "the printed command has mpirun's own options, and needs no board from a pipe" {
    board=$tests/data/boards/diag-n10-id1-m5.txt
    NQ_RIG=stall NQ_RIG_UNIT=0 run -75 ranks 2 --bind-to none "$rigged" --board - -o run --time-limit 2 <"$board"
    command=$(sed -n 's/.*to continue, run: //p' <<<"$output")
    [[ $command == *" -np 2 --bind-to none $rigged -o run"* ]]
    gives "$("$nq" --board "$board")" timeout 60 bash -c "$command --time-limit 1m" </dev/null
}

@test "an abort ends a launcher that hangs, by whichever name it was called" {
    needs "Open MPI 4" bash -c 'mpirun --version | grep -q "Open MPI) 4" && command -v mpirun.openmpi'
    needs "an mpirun that has another name" test "$(command -v mpirun)" -ef "$(command -v mpirun.openmpi)"
    NQ_RIG=stall NQ_RIG_UNIT=0 start mpirun.openmpi -np 2 "$rigged" 12 -o run --silence-limit 1
    await 60 has_more run 0
    frozen=$(pid_of_rank 1)
    kill -STOP "$frozen" "$job"
    finish
    kill -KILL "$frozen" 2>/dev/null || true
    ((status == 137))
}

@test "describe tells a script where a count stands, and --fields picks values" {
    gives $'runs/n-08\t1\tfalse' "$nq" describe 8 --solutions --fields directory,sizes,finished
    gives $'runs\t3\ttrue' "$nq" describe 4..6 --fields directory,sizes,range
    directory=$'a\xff "b"'
    gives "$directory" "$nq" describe -qo "$directory" 12 --fields directory
    [[ -z $(ls -I 'separate-stderr*') ]]
    "$nq" 12 -o run --part 1/2
    gives $'2\tfalse\tfalse' "$nq" describe -o run --fields parts,counted,finished
    gives $'true\ttrue' "$nq" describe 12 -o run --part 1/2 --fields counted,finished
    gives $'0\tfalse' "$nq" describe 12 -o run --part 2/2 --fields units_done,finished
    "$nq" 12 -o run --part 2/2
    gives $'true\tfalse' "$nq" describe -o run --fields counted,finished
    gives $'14200\ttrue' "$nq" -o run --fields count,complete
    run -0 "$nq" describe -o run
    holds '.finished and .units_done > 0'
    fails 2 "it counts N=12, not N=13" "$nq" describe 13 -o run
}

@test "describe reads the records only for the fields that need them" {
    "$nq" 12 -o run
    ln -s nowhere run/counts/rank-0001.tsv
    gives $'run\t0' "$nq" describe -o run --fields directory,parts
    run ! "$nq" describe -o run --fields units_done
}

@test "--events tells a script what was saved, a planned stop, and the end" {
    NQ_RIG=stall NQ_RIG_UNIT=100 run -75 --separate-stderr ranks 2 "$rigged" 12 -o run --events --time-limit 2
    [[ $output == $'event: saved\nevent: stopped' && $stderr != *"to continue"* ]]
    NQ_RIG=stall NQ_RIG_UNIT=0 run -75 --separate-stderr "$rigged" 12 -o vain --threads 1 --events --time-limit 0.5
    [[ $output == "event: stopped" ]]
    NQ_RIG=stall NQ_RIG_UNIT=100 start "$rigged" 12 -o ended --events
    await 60 grep -q saved out
    kill -TERM "$job" # as a launcher does when another rank has died
    finish
    [[ $status == 75 && $(<out) == "event: saved" ]]
    "$nq" -o run
    gives $'14200\nevent: finished' "$nq" -o run --events
}

@test "a wrapper can name the command that resumes, and a file that marks a planned stop" {
    export NQ_RESUME_COMMAND="my wrapper" NQ_STOP_MARK=mark
    gives 92 "$nq" 8 -o whole
    [[ ! -e mark ]]
    NQ_RIG=stall NQ_RIG_UNIT=0 run -75 --separate-stderr "$rigged" 12 -o run --threads 1 --time-limit 0.5
    [[ -e mark && $stderr == *"to continue, run: my wrapper" ]]
}

@test "rank 0 raises its limit of open files, or says what it needs" {
    needs "Open MPI" bash -c "'$nq' --version | grep 'Open MPI'"
    export OMPI_MCA_btl=self,tcp
    gives 14200 ranks 16 sh -c 'ulimit -Sn 30 && exec "$0" 12 -o run' "$nq"
    [[ $stderr != *"open files"* ]]
    gives 92 ranks 2 sh -c 'ulimit -n 100 && exec "$0" 8' "$nq"
    [[ $(grep -c "2 ranks need 130 open files in rank 0, but 'ulimit -Hn' allows 100" <<<"$stderr") == 1 ]]
}
