#!/usr/bin/env bats
# The jobs that a run records, and the report.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "each job that changes a run is recorded, with how it ended and what it added" {
    SLURM_JOB_ID=77 SLURM_ARRAY_JOB_ID=70 SLURM_ARRAY_TASK_ID=3 NQ_RIG=stall NQ_RIG_UNIT=9 \
        run -75 "$rigged" 13 -o run --threads 2 --time-limit 1.5 --kernel portable
    before=$(units_done run)
    sed -i '$d' run/counts/rank-0000.*.tsv
    lost=$((before - $(units_done run)))
    NQ_RIG=stall NQ_RIG_UNIT=9 start "$rigged" 13 -o run --threads 2
    await 60 has_more run $((before - lost))
    run -0 "$nq" report run --json
    holds '.ok == false and .count == null and .jobs[1].ending == "running" and .jobs[1].ended == null'
    kill_job
    NQ_RIG=wrong run -3 ranks 2 "$rigged" 13 -o run
    ranks 3 "$nq" 13 -o run
    untouched run gives 73712 "$nq" 13 -o run
    run -0 "$nq" report run --json
    holds '[.jobs[] | [.ending, .ranks, .threads]] == [["stopped", 1, 2], ["killed", 1, 2], ["failed", 2, null], ["finished", 3, 3]]'
    holds "([.jobs[].units] | add) == .units + $lost and .jobs[1].units > 0 and .unlogged_work.units == 0"
    holds '.jobs[0] | .slurm_job == "70_3" and .cause == "the time limit" and .hosts[0].kernel == "portable"'
    holds '.jobs[2].cause | contains("known-answer test")'
    version=$("$nq" --version)
    for fact in .version .commit .compiler .mpi '.hosts[0].commit'; do
        [[ $version == *"$(jq -er ".jobs[3]$fact | select(length > 4)" <<<"$output" || echo missing)"* ]]
    done
    holds ".jobs[3] | .hosts[0].host == \"$HOSTNAME\" and .hosts[0].cpu != \"\" and .cpu_seconds > 0
           and (.began | fromdate) <= (.ended | fromdate) and now - (.began | fromdate) < 600"
}

@test "a job whose total fails a check says so, and its report withholds the total" {
    "$nq" 12 -o run
    rm run/result.json
    add_to_record run/counts/rank-0000.*.tsv 8
    sed -i 2d run/counts/rank-0000.*.tsv
    run -3 "$nq" -o run
    run -3 --separate-stderr "$nq" report run --json
    holds '.count == null and .jobs[1].ending == "failed" and any(.checks[]; .check == "published" and .passed == false)'
    run -3 --separate-stderr "$nq" report run
    [[ ${lines[0]} == *withheld* && $output == *"| published | FAILED |"* && $output != *14208* ]]
}

@test "a log that cannot be written does not harm the count" {
    "$nq" 12 -o run --section 1
    rm -r run/jobs
    touch run/jobs
    gives 14200 "$nq" -o run
    [[ $stderr == *"warning: the log of this job may be incomplete"* ]]
    run -0 "$nq" report run --json
    holds '.ok and .jobs == [] and .unlogged_work.units == .units'
}

@test "merged parts keep their own ranks, hosts, kernels and jobs in every output" {
    best=$("$nq" 4 --fields kernel --quiet)
    needs "two kernels" test "$best" != portable
    needs "user namespaces" unshare --uts --map-root-user true
    "$nq" 13 -o run --part 1/4 --kernel portable
    unshare --uts --map-root-user sh -c 'hostname elsewhere && exec "$@"' - "$nq" 13 -o there --part 2/4
    cp -r there/part-* run
    gives 73712 "$nq" 13 -o run
    [[ $stderr == *"kernel "*portable*"the last 49."*"% by 1 rank"* && $stderr == *"$best"* ]]
    truth="(.kernel | split(\"+\") | sort) == ([\"portable\", \"$best\"] | sort) and [.per_rank[] | [.part, .host, .kernel]] ==
           [[0, \"$HOSTNAME\", \"$best\"], [1, \"$HOSTNAME\", \"portable\"], [2, \"elsewhere\", \"$best\"]]"
    holds "$truth" run/result.json
    for command in "13 -o" status verify report; do
        # shellcheck disable=SC2086 # several words
        run -0 --separate-stderr "$nq" $command run --json
        holds "$truth and .ranks == 3"
    done
    holds '.jobs[1].host == "elsewhere" and [.jobs[].parts] == [[1], [2], []] and ([.jobs[].units] | add) == .units and (.hosts | length) == 3'
    run -0 "$nq" status run
    [[ $output == *"$HOSTNAME  portable  1"*"elsewhere  $best  2"* ]]
}

@test "a rank that has moved to another host or kernel is credited with both" {
    "$nq" 12 -o run --section 1 --threads 3
    forge run/counts/rank-0000.*.tsv 1 9 before
    run -0 --separate-stderr "$nq" -o run --threads 1 --json
    holds ".threads == 1 and .ranks == 1 and ([.per_rank[].host] | sort) == ([\"before\", \"$HOSTNAME\"] | sort)
           and ([.per_rank[].count | tonumber] | add) == 14200"
}

@test "the report has the total, the checks, and the share that its audits checked between them" {
    "$nq" 14 --method split -o run
    run -0 "$nq" report run --json
    holds '.ok and .recounted_share == 0 and .audits == [] and [.checks[] | select(.passed).check] ==
           ["records", "units", "results", "published", "congruence"]'
    "$nq" verify run --sample all -o all
    "$nq" verify run --sample 4 --independent --seed 11 -o some
    untouched run untouched some run -0 "$nq" report run all some --json
    holds '.recounted_share == 1 and .recounted_records == .records and .independent_share == .audits[1].recounted_share
           and .independent_share < 1 and all(.checks[]; .passed) and .audits[1].seeds == [11] and all(.audits[]; .ok)'
    run -0 "$nq" report run all some
    [[ ${lines[0]} == "# N=14: 365596" && $output == *"| some | independent | 11 | 4 of 4 drawn |"* ]]
    [[ $(sed -n '/^| Section/,$p' <<<"$output" | awk '{ sum += $4 } END { print sum }') == 365596 ]]
}

@test "the page of an unfinished run has only the subtotals that are known" {
    subtotal=$("$nq" 14 --method split -o run --section 2)
    run -0 "$nq" report run
    [[ $output == *"A section without a row"*"| --- | --- |"$'\n'"| 2 | $subtotal |" ]]
}

@test "the run of N=25 and its audits still give the report that is published with them" {
    cd "$tests/../results"
    untouched q25 run -0 "$nq" report q25 q25-audit q25-independent
    [[ ${lines[0]} == "# N=25: $(published A000170 25)" && $output != *"| open |"* ]]
    diff <(grep -v "^This is the run" <<<"$output") <(grep -v "^This is the run" report-25.md)
}

@test "a run of format 1 gets what its records tell" {
    run -0 "$nq" report "$tests/stored/format-1/bytes" --json
    holds '.ok and .count == "92" and .jobs == [] and .unlogged_work == .work and .work.units == .units
           and .problem.format == 1 and .hosts[0].host != "" and any(.checks[]; .check == "solutions" and .passed)'
    run -0 "$nq" report "$tests/stored/format-1/board-parts"
    [[ ${lines[0]} == *"restricted board: unfinished"* && $output == *"No log says which jobs"* ]]
}

@test "host names, paths and whatever a log holds stay text" {
    needs cmark-gfm command -v cmark-gfm
    # shellcheck disable=SC2016 # it is no command
    nasty='<b>a|b\|*c* _d_ `e` [f](g) &amp; ~h~ www.i.j k://l "m" #'
    directory=$'# x\n'${nasty//\//}
    SLURM_JOB_ID=$nasty "$nq" 8 -o "$directory"
    forge_host() { sed -i "1s/.*/$(seal <<<"$2" | sed 's/[\\&/]/\\&/g')/" "$1"; }
    file=$(only "$directory"/counts/*)
    forge_host "$file" "$(head -n 1 "$file" | cut -f 1-8)"$'\t'"$nasty"$'\t'"$(head -n 1 "$file" | cut -f 10-14)"
    jq -nc --arg text "$nasty" '{mpi: $text, cause: $text, commit: $text, hosts: [{host: $text, cpu: 7}, 8], ranks: "many"}' \
        >>"$(find "$directory/jobs" -type f -printf '%h/%f')"
    "$nq" verify "$directory" --sample 1 -o "$directory audit"
    run -0 "$nq" report "$directory" "$directory audit" --json
    jq -e --arg text "$nasty" '.jobs[0].slurm_job == $text and any(.hosts[]; .host == $text)' <<<"$output"
    "$nq" report "$directory" "$directory audit" | cmark-gfm --unsafe -e table -e strikethrough -e autolink >page
    [[ $(grep -oP '<\K\w+' page | sort -u | xargs) == "code h1 h2 h3 p table tbody td th thead tr" ]]
    shown=$(sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g' <<<"$nasty")
    [[ $(grep -cF "<td>$shown</td>" page) == 3 && $(grep -c '<code>' page) == 1 && $(grep -c '<h1>' page) == 1 ]]
}
