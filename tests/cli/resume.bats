#!/usr/bin/env bats
# Stopping, resuming and parts.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "prefix: stopped on 2 ranks, then on 5, resumed on 1, and again when finished" {
    stop_midway 2 run 14 -k 2
    [[ $(<err) == *"to continue, run: "*"mpirun -np 2 $rigged -o run 14 -k 2"* ]]
    stop_midway 5 run 14
    gives 365596 ranks 1 "$nq" 14 -o run --kernel portable
    before=$(snapshot run)
    gives 365596 ranks 3 "$nq" 14 -o run
    [[ $stderr == *"finished earlier"* && $(snapshot run) == "$before" ]]
    run -0 "$nq" verify run --sample all
}

@test "split: the same, with the method taken from run.json" {
    pause_us=30000 stop_midway 2 run 15 --method split
    pause_us=30000 stop_midway 5 run 15
    gives 2279184 ranks 1 "$nq" 15 -o run --kernel portable
    gives 2279184 "$nq" 15 -o run
    holds '.method == "split"' run/result.json
}

@test "the printed command continues a run, whatever its directory is called" {
    directory=$'it\'s "é" $(touch hacked) *'
    NQ_RIG=slow NQ_RIG_PAUSE_US=3000 fails 75 "stopped by the time limit" "$rigged" 12 -o "$directory" --time-limit 2 --threads 1
    run -0 "$nq" status "$directory" --json
    holds '.complete == false and .count == null and .units_done > 0 and .seconds_left > 0 and .live == false'
    fails 2 "$directory" "$nq" 13 -o "$directory"
    NQ_RIG=slow NQ_RIG_PAUSE_US=3000 run -75 --separate-stderr "$rigged" 12 -o "$directory" --time-limit 1 --json --threads 1
    holds '.complete == false and .count == null'
    command=${stderr##*to continue, run: }
    run -0 --separate-stderr bash -c "$command --time-limit 1m"
    holds '.count == "14200"'
    [[ ! -e hacked ]]
}

@test "the printed command has the board that came through a pipe, and the other options as they were" {
    text='#-----------'$(printf '\\n------------%.0s' {1..11})
    NQ_RIG=slow NQ_RIG_PAUSE_US=30000 run -75 --separate-stderr with "$text" "$rigged" --cells '#-' --board - \
        -o $'a\tb' --prefix 0,2 --time-limit 0.3 --threads 1 --json
    command="${stderr##*to continue, run: } --time-limit 1m"
    for _ in resumed afresh; do
        run -0 --separate-stderr bash -c "$command" </dev/null
        holds ".count == \"$("$nq" list 12 --prefix 0,2 | wc -l)\""
        rm -r $'a\tb'
    done
}

@test "a time limit cuts a unit that would take hours" {
    fails 75 "stopped by the time limit" timeout 60 "$nq" 26 -k 1 --no-symmetry -o run --time-limit 1
}

@test "SIGTERM, Ctrl-C and a signal to one worker stop cleanly" {
    export NQ_RIG=slow NQ_RIG_PAUSE_US=3000
    for signal in TERM INT; do
        before=$(units_done run)
        start "$rigged" 14 -o run --threads 2
        await 60 has_more run "$before"
        kill "-$signal" "$job"
        finish
        [[ $status == 75 && $(<err) == *"stopped by SIG$signal"* ]]
    done
    before=$(units_done run)
    start mpirun -np 2 "$rigged" 14 -o run
    await 60 has_more run "$before"
    kill -USR1 "$(pid_of_rank 1)"
    finish
    ((status == 75))
    gives 365596 "$nq" 14 -o run
}

@test "a range resumes" {
    NQ_RIG=stall NQ_RIG_UNIT=3000 run -75 --separate-stderr "$rigged" 8..13 -o run --time-limit 3
    [[ $output == "8 92"* && $output != *"12 "* ]]
    gives "$(for n in {8..13}; do echo "$n $(published A000170 "$n")"; done)" ranks 2 "$nq" 8..13 -o run
    [[ $stderr == *"N=8: finished earlier"* ]]
    run -0 "$nq" verify run --json
    ((${#lines[@]} == 6))
}

@test "-o DIR alone resumes whatever the directory holds" {
    while read -r total arguments; do
        rm -rf run
        # shellcheck disable=SC2086 # several words
        NQ_RIG=stall NQ_RIG_UNIT=1 fails 75 "time limit" "$rigged" $arguments -o run --time-limit 0.5
        gives "$total" "$nq" -o run
        run -0 "$nq" verify run
    done <<CASES
14200 12 --method split
14200 12 -k 3 --no-symmetry
14200 12 --part 2/3
1787 12 --unique --solutions=bytes
1639 12 --prefix 5 --solutions
CASES
    untouched run fails 2 "unique solutions cannot" "$nq" -o run --unique
    untouched run fails 2 "its depth is" "$nq" -o run -k 7
    "$nq" 9 -o parts --part 1/2
    gives "$("$nq" 9 --part 2/2 -q)" ranks 2 "$nq" -o parts --part 2/2
    gives 46 "$nq" -o parts --unique
    "$nq" 4..6 -o range
    rm range/n-05/counts/*
    gives $'4 2\n5 10\n6 4' "$nq" -o range
}

@test "parts add up, when they do not divide the units and when they outnumber them" {
    for case in '13 prefix 7' '13 split 5' '6 prefix 9' '8 split 3'; do
        read -r n method parts <<<"$case"
        sum=0
        for ((part = 1; part <= parts; part++)); do
            sum=$((sum + $("$nq" "$n" --method "$method" --part "$part/$parts" -o "$case" -q)))
        done
        ((sum == $(published A000170 "$n")))
        run -0 "$nq" status "$case" --json
        holds ".complete and .count == \"$sum\" and .missing_parts == []"
    done
    gives "$("$nq" 13 --part 2/7 -o '13 prefix 7' -q)" ranks 2 "$nq" 13 --part 2/7
}

@test "parts from different sites are copied together and adopted" {
    ranks 2 "$nq" 14 --part 1/4 -o here
    pause_us=10000 stop_midway 2 there 14 --part 3/4
    mkdir both
    cp -r here/part-* there/part-* both
    run -0 "$nq" status both
    [[ $output == *"missing: 2-4"* ]]
    run -0 "$nq" 14 --part 1/5 -o both
    gives 365596 ranks 3 "$nq" 14 -o both
    holds '.count == "365596" and .parts == 4' both/result.json
    gives 45752 "$nq" 14 -o both --unique
    run -0 "$nq" verify both
}
