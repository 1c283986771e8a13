#!/usr/bin/env bash
# Holds the program's forecasts against what a count then takes. It needs the machine to itself.
#
#   tests/bench/forecasts.sh [STEP...]      by default all, which take about an hour on two cores
#
#   limit        how long `estimate` takes, against its --time-limit
#   counted_N    how often the margin of a default estimate holds the time of a whole count of N=22 or 24
#   sampled_N    the same for a long estimate of N=26 or 28, which samples that board itself
#   progress     the errors of the percent and the time left during a count of N=23
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/measure.sh"
RUNS=20

# The CPU seconds, their margin, and the N that was sampled.
estimate() { "$nq" estimate "$@" --json --quiet | jq -r '[.cpu_seconds, .cpu_seconds_margin, .sampled_n] | @tsv'; }

# default_estimate N: the same, and the time of a small count just after, which shows how fast the machine is now. The
# pause lets the system take back the memory of the program before.
default_estimate() { sleep 5 && echo "$(estimate "$1") $(field .cpu_seconds "$nq" 20)"; }

# judge N TRUTH: of the default estimates as they are, and then each corrected to the machine's mean speed.
judge() {
    local mean_s
    mean_s=$(awk '{ print $4 }' "$scratch/estimates" | mean)
    awk '{ least = NR == 1 || $4 < least ? $4 : least; most = $4 > most ? $4 : most }
         END { printf "meanwhile N=20 took %.2f to %.2f s\n", least, most }' "$scratch/estimates"
    score "N=$1" "$2" <"$scratch/estimates"
    awk -v mean="$mean_s" '{ print $1 * mean / $4, $2 * mean / $4 }' "$scratch/estimates" | score "N=$1, without drift" "$2"
}

score() {
    awk -v what="$1" -v truth="$2" '{
        error = $1 / truth - 1; margin = $2 / $1; held += ($1 - truth) ^ 2 <= $2 ^ 2; sum += error
        if (error ^ 2 > worst ^ 2) worst = error
        if (margin > widest) widest = margin
    } END { printf "%s: %d of %d margins hold %.4g s; error %+.1f%% on average, %+.1f%% at worst; margin up to %.1f%%\n",
            what, held, NR, truth, 100 * sum / NR, 100 * worst, 100 * widest }'
}

limit() {
    local seconds problem
    for seconds in 0.1 2; do
        for problem in 22 26 28 30 32 16..32 '32 --method prefix' '28 --prefix 3' '30 --prefix 3'; do
            # shellcheck disable=SC2086 # several words
            echo "estimate $problem --time-limit $seconds: $(wall_s "$nq" estimate $problem --time-limit $seconds -q) s"
        done
    done
}

# The count goes on section by section between the estimates, so that the machine's drift falls on both.
counted() {
    local run=$scratch/run-$1 sections i
    sections=$("$nq" "$1" -o "$run" --section 1 --quiet >/dev/null && "$nq" report "$run" --json | jq '.subtotals | length')
    for ((i = 1; i <= RUNS; i++)); do
        default_estimate "$1"
        local from=$(((i - 1) * sections / RUNS + 1)) to=$((i * sections / RUNS))
        ((from > to)) || "$nq" -o "$run" --section "$from-$to" --quiet >/dev/null
    done >"$scratch/estimates"
    judge "$1" "$(field .cpu_seconds "$nq" -o "$run")"
}
counted_22() { counted 22; }
counted_24() { counted 24; }

# sampled N SECONDS
sampled() {
    local i long_s margin_s n
    for ((i = 1; i <= RUNS; i++)); do
        default_estimate "$1"
        ((i != RUNS / 2)) || estimate "$1" --time-limit "$2" >"$scratch/long"
    done >"$scratch/estimates"
    read -r long_s margin_s n <"$scratch/long"
    echo "N=$1: $2 s of samples of N=$n give $(calc "$long_s") +- $(calc "$margin_s") s"
    judge "$1" "$long_s"
}
sampled_26() { sampled 26 60; }
sampled_28() { sampled 28 240; }

# judge_progress WHAT SECONDS: reads lines of the seconds so far, the percent and the seconds left.
judge_progress() {
    awk -v what="$1" -v all="$2" '{
        for (q = 1; q <= 3; q++) if (!(q in off) || ($1 - q * all / 4) ^ 2 < off[q]) { off[q] = ($1 - q * all / 4) ^ 2; line[q] = $0 }
    } END { for (q = 1; q <= 3; q++) { split(line[q], at, " ")
        printf "%s, at %.1f%% of the time: %.1f%% done, time left off by %+.1f%%\n", what, 100 * at[1] / all, at[2],
               100 * (at[3] / (all - at[1]) - 1) } }'
}

# On a terminal, which script(1) provides, the progress line comes several times a second.
progress() {
    local run=$scratch/run-23 began=$EPOCHREALTIME line all_s
    so_far() { calc "$EPOCHREALTIME - $began"; }
    script -qfc "$(printf '%q ' "$nq" 23 -o "$run")" /dev/null </dev/null | while IFS= read -r -d $'\r' line; do
        [[ ! $line =~ ([0-9.]+)%,.*\ ([0-9.]+)\ (s|min)\ left ]] ||
            echo "$EPOCHREALTIME ${BASH_REMATCH[*]:1}"
    done >"$scratch/line" &
    while sleep 2 && kill -0 $! 2>/dev/null; do
        echo "$(so_far) $("$nq" status "$run" --json | jq -r '[.percent, .seconds_left] | @tsv')"
    done >"$scratch/status"
    all_s=$(jq .seconds "$run/result.json")
    judge_progress status "$all_s" <"$scratch/status"
    awk -v began="$began" '{ print $1 - began, $2, $3 * ($4 == "min" ? 60 : 1) }' "$scratch/line" |
        judge_progress "progress line" "$all_s"
}

steps=(limit counted_22 counted_24 sampled_26 sampled_28 progress)
(($#)) || set -- "${steps[@]}"
provenance
for step; do
    [[ " ${steps[*]} " == *" $step "* ]] || { echo "unknown step '$step'; the steps are: ${steps[*]}" >&2 && exit 2; }
    "$step"
done
