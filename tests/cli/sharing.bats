#!/usr/bin/env bats
# Any number of jobs work on one run, and any choice of parts and sections goes with any run.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# start_slow: a job in ./run that has saved something, and would take some seconds more.
start_slow() {
    NQ_RIG=slow NQ_RIG_PAUSE_US=8000 start "$rigged" 16 -o run --threads 1
    await 60 has_more run 0
}

@test "a second job shares what is left, and both end with the total" {
    start_slow
    NQ_RIG=slow NQ_RIG_PAUSE_US=16000 gives 14772512 ranks 2 "$rigged" 16 -o run
    finish
    [[ $status == 0 && $(<out) == 14772512 && $(<err) == *"shared with other jobs"* ]]
    run -0 "$nq" report run --json
    holds '.ok and [.jobs[].ending] == ["finished", "finished"] and all(.jobs[]; .units > 0)
           and ([.jobs[].units] | add) == .units + .repeated_work.units'
    [[ -z $(find run -name '*-open.*' -o -name lock) ]]
    run -0 "$nq" verify run --sample all
}

@test "the percent at which a job stops includes what it has seen other jobs count" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=200000 start "$rigged" 16 -o run --threads 1
    await 60 grep -qsr threads run/jobs
    "$nq" -o run --part 1-3/4
    await 60 grep -q 'N=16: [78].\..%' err
    kill -USR1 "$job"
    finish
    [[ $status == 75 && $(<err) == *"stopped by SIGUSR1 at "[78]?.?%* ]]
}

@test "a job that is frozen, stuck or dead holds nobody up" {
    for method in prefix split; do
        rm -rf run
        NQ_RIG=stall NQ_RIG_UNIT=1 start "$rigged" 13 --method "$method" -o run --threads 2
        await 60 has_more run 0
        kill -STOP "$job"
        gives 73712 timeout 60 "$nq" -o run
        kill -CONT "$job"
        finish
        [[ $status == 0 && $(<out) == 73712 ]]
    done
    rm -r run
    start_slow
    kill_job
    run -0 "$nq" status run --json
    holds '.live == false and .jobs == []'
    killed=$(cat run/counts/*)
    gives 14772512 "$nq" -o run
    [[ $(cat run/counts/*-open.tsv) == "$killed" ]]
}

@test "a fixed schedule ends too, once another job has counted all that it began with" {
    NQ_RIG=stall NQ_RIG_UNIT=0 start "$rigged" 13 -o run --threads 1 --schedule static
    await 60 grep -qsr threads run/jobs
    gives 73712 "$nq" -o run
    finish
    [[ $status == 0 && $(<out) == 73712 ]]
}

@test "a copy of a running count loses nothing when it comes back, during the job or after it" {
    start_slow
    cp -r run there
    "$nq" -o there --part 3/4
    await 60 has_more run "$(($(wc -l <"$(only there/counts/*)") + 200))"
    kill -STOP "$job"
    before=$(cat run/counts/*)
    cp -r there/. run
    kill -CONT "$job"
    kill -USR1 "$job"
    finish
    [[ $(cat run/counts/*) == "$before"* ]]
    before=$(units_done run)
    cp -r there/. run
    (($(units_done run) == before))
    gives 14772512 "$nq" -o run
    run -0 "$nq" report run --json
    holds '.ok and [.jobs[].ending] == ["stopped", "finished", "finished"]'
}

@test "any parts and sections of a run that has begun have the subtotals that they have alone" {
    n=17
    [[ -z ${NQ_SANITIZE:-} ]] || n=16
    "$nq" "$n" -o run --section 2,5-6
    "$nq" "$n" -o run --part 2/3
    for choice in "--part 1/4" "--part 5/7" "--section 9" "--part 2/5 --section 10"; do
        read -ra options <<<"$choice"
        gives "$("$nq" "$n" "${options[@]}" -q)" "$nq" -o run "${options[@]}"
    done
    sum=0
    for part in 1 2 3 7; do sum=$((sum + $("$nq" "$n" --part "$part/16" -q))); done
    gives "$sum" "$nq" "$n" --part 7,1-3/16
    run -0 --separate-stderr ranks 2 "$nq" -o run --part 1-3,7/16 --json
    holds ".count == \"$sum\" and .part == 0 and .parts == 16 and .part_list == \"1-3,7\""
    holds ".count == \"$("$nq" "$n" --part 7/16 -q)\"" run/part-0007-of-0016/result.json
    gives $(($("$nq" "$n" --section 3-4 -q) + $("$nq" "$n" --section 9 -q))) "$nq" -o run --section 3-4,9
    [[ ! -e run/result.json ]]
    gives "$(published A000170 "$n")" "$nq" -o run
    run -0 "$nq" verify run --part 3/11 --sample 2
}

@test "a part across whose blocks earlier records reach counts what is missing, and gives no subtotal" {
    "$nq" 13 -o run --section 1-8 --chunk 50
    gives "" "$nq" -o run --part 1/2 --quiet
    [[ $stderr == *"has no subtotal"* && ! -e run/part-0001-of-0002/result.json ]]
    run -0 --separate-stderr "$nq" -o run --part 2/2 --json
    holds '.complete and .count == null and all(.per_rank[]; .count == null)'
    gives true "$nq" describe -o run --part 2/2 --fields finished
    gives 73712 "$nq" merge run
    "$nq" 13 -o own --part 1/2
    "$nq" merge run own
    gives "$(jq -r .count own/part-*/result.json)" "$nq" -o run --part 1/2
    run -0 "$nq" verify run
}

@test "status shows the jobs at work and the progress of each part" {
    "$nq" 16 -o run --part 1/4
    SLURM_JOB_ID=77 NQ_RIG=stall NQ_RIG_UNIT=64 start "$rigged" 16 -o run --part 3/4 --threads 2
    await 60 has_more run "$(units_done run)"
    run -0 "$nq" status run
    [[ $output == *running*"1 at work, with 2 threads"*"Slurm job 77, part 3/4, 1 rank on $HOSTNAME"* ]]
    [[ $output == *"running: 3, missing: 2,4"*"1:100%   2:  0%   3: "* ]]
    run -0 "$nq" status run --json
    holds '.live and .running_parts == [3] and .missing_parts == [2, 3, 4] and ([.per_part[].units_done] | add) == .units_done'
    kill_job
    [[ $("$nq" status run) == *stopped*"4, missing: 2-4"* ]]
    # A job on another host is at work for as long as its log has a recent sign of life.
    sed -i "s/\"$HOSTNAME\"/\"elsewhere\"/" run/part-0003-*/jobs/*
    [[ $("$nq" status run) == *"1 rank on elsewhere"* ]]
    echo '{"began_us": 1}' >>"$(only run/part-0003-*/jobs/*)"
    [[ $("$nq" status run) == *stopped* ]]
}
