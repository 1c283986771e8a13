#!/usr/bin/env bats
# Killed jobs resume to the exact total.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

all_but_the_stalled_chunk() { output=$("$nq" status run --json 2>/dev/null) && holds '.units_done > 0.9 * .units' >/dev/null; }

@test "a kill while the last chunk is out" {
    for method in prefix split; do
        rm -rf run
        NQ_RIG=stall NQ_RIG_UNIT=1 NQ_RIG_PAUSE_US=300 start mpirun -np 3 "$rigged" 13 --method "$method" -o run
        await 60 all_but_the_stalled_chunk
        kill_job
        [[ ! -s out && ! -e run/result.json ]]
        gives 73712 ranks 2 "$nq" 13 -o run
        [[ $stderr == *"resuming at 9"* ]]
    done
}

@test "a killed worker, a killed master and a terminated mpirun" {
    for method in prefix split; do
        rm -rf run
        [[ $method == prefix ]] && pause=3000 || pause=30000
        for victim in 2 0 mpirun; do
            before=$(units_done run)
            NQ_RIG=slow NQ_RIG_PAUSE_US=$pause start mpirun -np 3 "$rigged" 15 --method "$method" -o run
            await 60 has_more run "$before"
            if [[ $victim == mpirun ]]; then kill -TERM "$job"; else kill -KILL "$(pid_of_rank "$victim")"; fi
            finish
            ((status != 0))
            run -1 grep -x '[0-9]\+' out
        done
        gives 2279184 ranks 2 "$nq" 15 -o run
    done
}

@test "a frozen worker is named and ends the job" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=3000 start mpirun -np 3 "$rigged" 15 -k 2 -o run --silence-limit 3
    await 60 has_more run 0
    kill -STOP "$(pid_of_rank 2)"
    finish
    [[ $status == 1 && $(<err) == *"rank 2 on host $HOSTNAME has been silent for 3 s"* ]]
    gives 2279184 "$nq" 15 -o run
}

@test "a job that is suspended as a whole finds nobody silent" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=2000 start mpirun -np 2 "$rigged" 12 -o run --silence-limit 3
    await 60 has_more run 0
    pids=("$(pid_of_rank 0)" "$(pid_of_rank 1)")
    kill -STOP "${pids[@]}"
    sleep 4
    kill -CONT "${pids[@]}"
    finish
    [[ $status == 0 && $(<out) == 14200 ]]
}

@test "kills at random moments" {
    run -0 "$tests/kill-and-resume.sh" 6
}
