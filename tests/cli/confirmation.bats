#!/usr/bin/env bats
# Confirms a count under Slurm by running the commands of docs/verify.md, and tests the batch script for audits.
# shellcheck disable=SC2030,SC2031 # a helper runs in the subshell of its test
# shellcheck source=tests/cli/slurm.bash
source "$BATS_TEST_DIRNAME/slurm.bash"

# Prints the commands under "From estimate to report", except the first block, whose settings this test replaces.
commands_of() {
    sed -n '/^## From estimate to report/,/^## /p' "$1" |
        awk '/^```/ { inside = $0 == "```sh"; blocks += inside; next } inside && blocks > 1'
}

# shellcheck disable=SC2034,SC2317 # the page's commands use these
follow_the_page() {
    local N=19 A=$PWD/a B=$PWD/b JOBS=$scripts SIZE="-N 2 -n 2 -t 10" SAMPLE=12 INDEPENDENT=2 log=$PWD/log
    sbatch() { (unset -f sbatch && completes --output "$log" "$@"); }
    nqueens-mpi() { if [[ $1 == estimate ]]; then "$nq" "$@" --time-limit 0.2; else "$nq" "$@"; fi; }
    mkdir a b
    eval "$(commands_of "$tests/../docs/verify.md")"
    cd "$BATS_TEST_TMPDIR" || return
}

@test "two sites confirm Q(19) as docs/verify.md says" {
    follow_the_page >printed
    [[ $(<printed) == *"recount    to do"*$'\n4968057848\n'*"against    ok      1 of "* ]]
    [[ $(head -n 1 a/report.md) == "# N=19: 4968057848" && $(<a/report.md) != *@(FAILED|unfinished|open|unknown)* ]]
    run -0 "$nq" report a/{run,audit,independent} --json
    holds '.ok and all(.checks[]; .passed) and [.audits[] | [.ok, .independent, .recounted_records]] == [[true, false, 24], [true, true, 4]]'
    holds '.covered == .took_part and ([.jobs[].parts[]] | sort) == [1, 2] and ([.jobs[].units] | add) == .units'
    holds '[.jobs[], .audits[].jobs[]] | length == 6 and
           all(.ending == "finished" and .ranks == 2 and (.slurm_job | test("^[0-9]+$")))'
    grep -qx "$(jq -r '.subtotals[2].count' <<<"$output")" log
    run -0 "$nq" verify a/run -o a/audit
    [[ $output == *"24 records"*"with several seeds"* ]]
}

@test "an audit's job requeues itself when it is stopped, and fails on a wrong record" {
    "$nq" 14 --prefix 2 --method prefix -o run
    ln -s "$rigged" program
    NQ_PROGRAM=$PWD/program NQ_RIG=stall NQ_RIG_UNIT=9 submit -n 2 "$scripts/verify.sbatch" run/ --sample all --quiet
    await 60 has_more run-audit 0
    ln -sf "$nq" program
    scancel --batch --signal=USR1 "$(squeue -h -o %i)"
    await 150 test -e run-audit/result.json
    await 60 queue_is_empty
    [[ $(<log) == *"stopped by SIGUSR1"*"requeueing job"* ]]
    rm run/result.json
    add_to_record run/counts/* 8
    run -3 completes --array=1-2 "$scripts/verify.sbatch" run --sample all --independent
    [[ $(<log) == *"a recount gives"* && -e run-independent/part-0002-of-0002 && ! -e run-independent/result.json ]]
}
