#!/usr/bin/env bats
# A recount that is kept, stopped, divided or independent.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# recounted DIRECTORY: the units of an audit's records, one on each line and in order.
recounted() { find "$1" -name '*.tsv' -exec cat {} + | awk '{ for (u = $1; u < $2; u++) print u }' | sort -n; }

@test "an audit says its cost, stops, resumes on other ranks, and counts no unit twice" {
    "$nq" 14 --method split -o run
    run -0 "$nq" verify run --sample all --independent -o audit --dry-run
    [[ $output == *"recount    to do"*"in roughly"* && ! -e audit ]]
    run -0 "$nq" verify run --sample all --dry-run --json
    holds '.forecast_cpu_seconds > 0 and .drawn_records == .records and .recounted_records == 0'
    before=$(snapshot run)
    pause_us=50000 stop_midway 2 audit verify run --sample all --quiet
    [[ $(<err) == *"to continue, run: "*"-o audit verify run --sample all"* && ! -e audit/result.json ]]
    run -0 "$nq" report run audit --json
    holds '.ok and (.audits[0] | .complete == false and .recounted_share < 1 and .jobs[0].ending == "stopped")'
    run -0 --separate-stderr ranks 3 "$nq" verify run -o audit --json
    holds '.ok and .recounted_records == .records and .recounted_share == 1'
    [[ $stderr == *"will take roughly"*"resuming at"* && $(snapshot run) == "$before" ]]
    cmp <(recounted audit) <(recounted run)
    holds '.recounted_share == 1' audit/result.json
    untouched audit run -0 "$nq" verify run --sample all -o audit
}

@test "a time limit stops an audit, and a kill leaves one that resumes" {
    "$nq" 13 -o run
    run -75 env NQ_RIG=stall NQ_RIG_UNIT=9 "$rigged" verify run --sample all -o audit --time-limit 1.5
    [[ $output == *"recount    cut"*"stopped by the time limit"* ]]
    printf '12\t13\t4' >>"$(only audit/counts/*)"
    run -0 --separate-stderr "$nq" verify run -o audit --json
    holds '.ok and .recounted_share == 1'
    [[ $stderr == *"is cut short, and does not count"* ]]
}

@test "parts of an audit share out the draw of an undivided run, and are merged by copying" {
    "$nq" 15 --method split -o run
    "$nq" verify run --sample 9 -o here --part 1/3
    "$nq" verify run --sample 9 -o there --part 3/3
    cp -r there/part-* here
    run -0 "$nq" status here --json
    holds '.missing_parts == [2] and .complete == false and .count == null'
    run -0 --separate-stderr "$nq" verify run -o here --json
    holds '.ok and .recounted_records == 9 and .drawn_records == 9'
    "$nq" verify run --sample 9 --seed "$(jq .seed <<<"$output")" -o whole
    cmp <(recounted whole) <(recounted here)
}

@test "a site checks its own parts, by --part or by a part's folder" {
    for part in 1 2; do "$nq" 15 --method split -o site --part "$part/4"; done
    run -3 "$nq" verify site
    [[ $output == *"--part 1/4 checks that part alone"* ]]
    run -0 --separate-stderr "$nq" verify site --part 2/4 --sample 3 -o audit --json
    holds ".ok and .part == 2 and .recounted_records == 3 and .count == $(jq .count site/part-0002-of-0004/result.json)"
    run -3 "$nq" verify site --part 3/4 --sample 3 -o audit
    [[ $output == *"the part is unfinished"* && ! -e audit/part-0003-of-0004 ]]
    mv site/part-0001-of-0004 'sent by mail'
    run -0 "$nq" verify 'sent by mail' --sample all -o audit2
    [[ $output == *"part 1/4"*"100% of the work"* && $output != *congruence* ]]
    fails 2 "is part 1/4, not 2/4" "$nq" verify 'sent by mail' --part 2/4
    run -3 "$nq" verify site --part 1/3
    [[ $output == *"part 1/3"*"the part is unfinished"* ]]
    add_to_record 'sent by mail'/counts/* 8
    run -3 "$nq" verify 'sent by mail' -o audit2
    [[ $output == *"a recount gives"* && ! -e audit2/part-0001-of-0004/result.json ]]
}

@test "a wrong record keeps failing its audit until it is counted again" {
    "$nq" 13 --prefix 3 -o run --threads 1
    rm run/result.json
    add_to_record run/counts/rank-0000.*.tsv 8
    run -3 "$nq" verify run --sample all -o audit
    untouched audit run -3 "$nq" verify run -o audit
    run -3 --separate-stderr "$nq" report run audit --json
    holds '.count == null and .ok == false and .audits[0].differences == 1'
    sed -i 1d run/counts/rank-0000.*.tsv
    "$nq" -o run
    run -0 "$nq" verify run -o audit
}

@test "an audit and a count never take each other's directory, nor one audit another's" {
    "$nq" 12 -o run
    "$nq" 12 --prefix 1 -o other
    "$nq" verify run --sample 3 --seed 7 -o audit
    while IFS='|' read -r arguments words; do
        # shellcheck disable=SC2086 # several words
        untouched run untouched audit fails 2 "$words" "$nq" $arguments </dev/null
    done <<'CASES'
12 -o audit|it is an audit
-o audit|it is an audit
verify audit|is an audit
list audit|is an audit
report run run|is a count, not an audit
verify run --sample 3 -o run|a directory of its own
verify run -o run|a directory of its own
verify run --sample 4 -o audit|with --sample 3
verify run --sample 3 --seed 8 -o audit|with --seed 7
verify run --sample 3 --independent -o audit|without --independent
verify other -o audit|holds another run
report other audit|holds another run
verify run -o nowhere|holds no audit to resume
CASES
    [[ ! -e nowhere ]]
    cp audit/counts/rank-0000.*.tsv run/counts/copied.tsv
    fails 2 "belongs to another run" "$nq" status run
}

@test "a draw that is damaged or gone is refused, and one that is only saved another way is not" {
    "$nq" 12 -o run --threads 1
    "$nq" verify run --sample all -o own --quiet
    sed -i '$d' own/draws/*
    fails 2 "$(only own/draws/*) is damaged" "$nq" verify run -o own
    rm own/draws/*
    untouched own fails 2 "own has records, but no draw" "$nq" verify run -o own
    "$nq" verify run --sample all -o sound --quiet
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' -e '2G' sound/draws/* sound/jobs/*
    run -0 "$nq" report run sound --json
    holds '.audits[0] | .ok and .jobs[0].ending == "finished"'
}

# shorten_draw FILE RECORDS: leaves so many, with a first line that says so.
shorten_draw() {
    awk -F '\t' -v OFS='\t' -v left="$2" 'NR == 1 { had = $2; $2 = left } NR <= left + 1 || NR > had + 1' "$1" >shortened
    mv shortened "$1"
}

@test "a draw that is cut short fails, however well its first line agrees" {
    "$nq" 12 -o run --threads 1 --chunk 4
    "$nq" 12 -o parts --part 1-2/2 --threads 1 --chunk 4
    while read -r run left options; do
        read -ra options <<<"$options"
        rm -rf audit
        "$nq" verify "$run" "${options[@]}" --seed 5 -o audit --quiet
        run -0 "$nq" report "$run" audit
        draw=$(find audit -name '*.txt')
        shorten_draw "$draw" "$left"
        fails 3 "$draw is cut short" "$nq" report "$run" audit
        rm -r "${draw%/*/*}/counts"
        untouched audit fails 3 "$draw is cut short" "$nq" verify "$run" "${options[@]}" -o audit
    done <<'CASES'
run 0 --sample 3
run 5 --sample all
run 1 --sample 12 --part 2/3
parts 2 --sample 3 --part 2/2
CASES
    rm -r audit
    cp -r "$tests/stored/format-2"/{audited,audit} .
    shorten_draw audit/draw.txt 0
    fails 3 "is in no draw" "$nq" report audited audit
    rm -r audit/counts
    fails 3 "draw.txt is cut short: it has 0 records" "$nq" report audited audit
}

@test "an audit follows a run as it grows, and two jobs can share it" {
    "$nq" 16 -o run --section 1-4
    run -3 "$nq" verify run --sample all -o audit
    [[ $output == *"records    ok"*"--so-far checks what is counted"* && ! -e audit ]]
    run -0 --separate-stderr "$nq" verify run --so-far --sample all -o audit --json
    holds '.ok and .complete == false and .count == null and .recounted_share == 1'
    untouched audit run -0 "$nq" verify run --so-far -o audit
    "$nq" verify run --so-far --sample 3 -o few
    "$nq" -o run
    run -0 "$nq" report run audit --json
    holds '.ok and .audits[0].ok and .recounted_share < 1'
    NQ_RIG=stall NQ_RIG_UNIT=700 start "$rigged" verify run -o audit --json --threads 1
    await 60 has_more audit "$(units_done audit)"
    run -0 "$nq" verify run -o audit
    finish
    holds '.ok and .count == "14772512" and .recounted_share == 1' out
    holds '.recounted_share == 1' audit/result.json
    run -0 --separate-stderr "$nq" verify run -o few --json
    holds '.ok and .drawn_records >= 3 and .drawn_records <= 6 and .recounted_records == .drawn_records'
}

@test "an audit outlives a recount and a merge, which give the run other records" {
    "$nq" 13 -o run --part 1/2 --chunk 1
    "$nq" 13 -o first --chunk 7 --threads 1
    "$nq" 13 -o second --chunk 11 --threads 1
    "$nq" verify first --sample 6 --seed 1 -o audit --quiet
    run -0 "$nq" report second audit --json
    holds '.ok and (.audits[0] | .complete == false and .differences == 0)'
    before=$(recounted audit)
    run -0 --separate-stderr "$nq" verify second -o audit --json
    holds '.ok and .drawn_records == 6 and .recounted_records >= 6'
    [[ $(recounted audit) == "$(recounted audit | uniq)" && $(recounted audit | grep -cxFf <(echo "$before")) == $(wc -l <<<"$before") ]]
    "$nq" merge run first second
    for run in first second run; do
        run -0 "$nq" report "$run" audit --json
        holds '.ok and .audits[0].ok'
    done
    line=$(awk -v unit="${before%%$'\n'*}" '$1 <= unit && unit < $2 { print NR }' second/counts/*)
    forge second/counts/* "$line" 3 8888
    run -3 --separate-stderr "$nq" report second audit --json
    holds '.audits[0].differences == 1'
}

@test "a sample takes the one record of a rare host, and of a rare kernel" {
    "$nq" 15 --prefix 3 --method prefix -o run --threads 1
    rm run/result.json
    forge run/counts/rank-0000.*.tsv 1 9 faulty
    add_to_record run/counts/rank-0000.*.tsv 8
    forge run/counts/rank-0000.*.tsv 2 10 other
    for seed in 1 2 3; do
        run -3 --separate-stderr "$nq" verify run --sample 2 --seed "$seed" --json
        holds '.records > 5 and .covered == {hosts: 2, kernels: 2, layers: 1} and .covered == .took_part
               and (.problems[0] | contains("on host faulty"))'
    done
}

@test "the independent recount agrees with every method and numbering" {
    for problem in "14 --method split" "15 --method split" "13 --prefix 2 --method split" "11 --method prefix"; do
        rm -rf run
        # shellcheck disable=SC2086 # several words
        "$nq" $problem -o run
        run -0 --separate-stderr "$nq" verify run --sample all --independent --json
        holds '.ok and .independent and .recounted_share == 1'
    done
    # So few units are cut into portions.
    run -0 --separate-stderr ranks 3 "$nq" verify "$tests/stored/format-1/split-parts" --part 1/3 --sample 1 --independent \
        --threads 16 --json
    holds '.ok and .recounted_records == 1'
}

@test "the independent recount catches a fault in the dealer and one in the weights, where nothing is published" {
    for fault in dealer weights; do
        export NQ_RIG=$fault # it is in the program that recounts too
        wrong=$("$rigged" 15 --method split --part 1/2 -o "$fault")
        [[ $wrong != "$("$nq" 15 --method split --part 1/2)" ]]
        run -0 "$rigged" verify "$fault" --part 1/2
        run -3 "$rigged" verify "$fault" --part 1/2 --sample all --independent
        [[ $output == *"recount    FAILED"*"a recount gives"* && $output != *"$wrong"* ]]
    done
    run -0 "$rigged" verify weights --part 1/2 --sample all
}
