#!/usr/bin/env bash
# Measures everything in results/ again, and from that rewrites the table in README.md and the pictures in docs. It needs
# the machine to itself for about two hours.
#
#   results/regenerate.sh [STEP...]      by default all steps; $steps below lists them
#
# Counts are kept in runs/ and resume, so the step can be stopped and repeated; delete runs/ to count afresh. The
# run of N=25 and its audits are kept in results/q25*. If you delete those too, allow three hours more.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/../tests/bench/measure.sh"
cd "$root/results"
# shellcheck source=results/lesson.sh
source lesson.sh
# shellcheck source=results/pages.sh
source pages.sh
steps=(layers counts report columns estimates figures curves scale campaigns lesson speedup plots pages)
cores=$(field .threads "$nq" 4)

# keep FILE COMMAND...: replaces the file only if the command succeeds.
keep() {
    "${@:2}" >"$scratch/$1"
    cp "$scratch/$1" "$1"
}

count_table() {
    provenance | sed 's/; commit.*//'
    printf '# N\tA000170\tA002562\tmethod\tranks\tCPU seconds\tcommits\n'
    mkdir -p "$root/runs"
    for n in {0..25}; do
        printf -v run '%s/runs/n-%02d' "$root" "$n"
        ((n < 25)) || run=q25
        classes=$(mpirun -np "$cores" "$nq" "$n" --unique -o "$run" </dev/null)
        "$nq" verify "$run" --quiet
        commits=$(field '[.jobs[].commit[:7]] | unique | join("+")' "$nq" report "$run")
        jq -r --arg classes "$classes" --argjson commits "$commits" \
            '[.n, .count, $classes, .method, .ranks, (.cpu_seconds * 1000 | round / 1000), $commits] | @tsv' "$run/result.json"
    done
}

# b_file SEQUENCE COLUMN FIRST_N
b_file() {
    echo "# $1, as computed by nqueens-mpi. counts.tsv gives the time and the commit of each term."
    head -n 1 counts.tsv
    awk -v column="$2" -v first="$3" '/^[0-9]/ && $1 >= first { print $1, $column }' counts.tsv
}

counts() {
    keep counts.tsv count_table
    keep b000170.txt b_file A000170 2 0
    keep b002562.txt b_file A002562 3 1
}

# An audit that is finished is only compared again.
report_page() {
    mpirun -np "$cores" "$nq" verify q25 --so-far --sample 60 -o q25-audit </dev/null >&2
    mpirun -np "$cores" "$nq" verify q25 --sample 13 --independent -o q25-independent </dev/null >&2
    "$nq" report q25 q25-audit q25-independent
}

report() { keep report-25.md report_page; }

# Each column is counted, so the two halves of the row check each other. The whole must be the total of b000170.txt.
column_table() {
    local column counts=() sum=0
    provenance
    printf '# Row 20 of OEIS A059963: the solutions of N=20 by the column of the first queen.\n# column, from 0\tsolutions\n'
    for column in {0..19}; do
        counts+=("$(mpirun -np "$cores" "$nq" 20 --prefix "$column" --quiet </dev/null)")
        printf '%d\t%s\n' "$column" "${counts[column]}"
        sum=$((sum + counts[column]))
    done
    for column in {0..9}; do
        ((counts[column] == counts[19 - column])) || { echo "column $column differs from its mirror image" >&2 && return 1; }
    done
    grep -qx "20 $sum" b000170.txt || { echo "the columns add up to $sum, which is not Q(20)" >&2 && return 1; }
    echo "# They add up to $sum, which is Q(20)."
}

columns() { keep a059963-row-20.tsv column_table; }

# The benchmark's sections that need no earlier revision, without its goals. A figure that has a limit stands by itself.
figure_table() {
    "$root/tests/bench/benchmark.sh" textbook plain_split checking parts checkpoint many_ranks memory resuming audits stopping \
        shards listing master sharing campaign | awk -F '\t' -v OFS='\t' '
            /^#/ { print; next }
            sub(/, against the limit$/, "", $1) || $4 == "" { print $1, $2; next }
            { print $1, $4 ($5 ~ /^>=/ ? " times as fast" : " times as much") }'
}

figures() { keep figures.tsv figure_table; }

# Whole runs on one thread, up to the first that takes three seconds.
curve() {
    for kernel in portable neon avx2 avx512; do
        "$nq" 4 --kernel "$kernel" >/dev/null 2>&1 || continue
        for ((n = 12, done = 0; !done; n++)); do
            seconds=$(field .cpu_seconds "$nq" "$n" --method "$1" --kernel "$kernel" --threads 1)
            printf '%s\t%s\t%d\t%.4g\n' "$1" "$kernel" "$n" "$seconds"
            done=$(calc "($seconds > 3)")
        done
    done
}

estimate_row() {
    "$nq" estimate "$1" --time-limit $(($1 < 29 ? ($1 - 24) * 60 : 480)) --quiet --json |
        jq -r --argjson one "$("$nq" estimate "$1" --threads 1 --time-limit 0.1 --quiet --json)" '[.n, .cpu_seconds / 3600, 100 * .cpu_seconds_margin / .cpu_seconds, .samples, $one.bytes_per_rank / 1e6] | @tsv' |
        awk "$rounding"' { printf "%d\t%s\t%.0f\t%d\t%.0f\n", $1, rounded($2, 3), $3, $4, $5 }'
}

# on_both_cpus HEADER FUNCTION "ARGUMENTS" "ARGUMENTS": calls it with each argument, a list to a core.
on_both_cpus() {
    local word
    provenance
    printf '# %b\n' "$1"
    for word in $3; do on_cpu 0 "$2" "$word"; done >"$scratch/first" &
    for word in $4; do on_cpu 1 "$2" "$word"; done >"$scratch/second"
    wait $!
    cat "$scratch/first" "$scratch/second"
}

curves() { keep curves.tsv on_both_cpus 'method\tkernel\tN\tCPU seconds' curve prefix split; }

estimate_table() {
    provenance
    printf '# N\tcore-hours\tmargin %%\tsamples\tMB a thread\n'
    for n in {26..30}; do estimate_row "$n"; done
}

estimates() { keep estimates.tsv estimate_table; }

# layer_samples N/SAMPLES
layer_samples() { "$root/build/layer-costs" "${1%/*}" "${1#*/}" 1; }

# The costs that the program ships. The later steps must have them, so it builds again.
layers() {
    on_both_cpus '' layer_samples "$(echo {16..22}/600) 23/400 24/300 25/180 26/180 27/110 28/115 29/60" 30/42 |
        sed '1s/, [0-9]* cores//; 1s/; commit [^;]*//; 2d' | awk -f layer-costs.awk >"$scratch/layers"
    cp "$scratch/layers" "$root/src/core/split/layer_costs.inc"
    cmake --build "$root/build" >&2
}

sample_costs() { { provenance && "$root/build/simulate" sample "$1" $(($1 == 22 ? 600 : $1 == 26 ? 100 : 120)); } >"costs-$1.tsv"; }

scale_table() {
    local case n ranks slow threads
    printf '# Simulated, on the unit costs in costs-N.tsv; those of N=30 are enlarged from N=28. The start is measured\n'
    printf '# N\tranks\tslow every\tseconds\tefficiency\trecords a second\tthreads a rank\tCPU seconds to start\n'
    for case in '22 '{1,4,16,64,256,1024,4096}' 0' '26 '{64,256,1024,4096}' 0' '26 '{64,256,1024,4096}' 10'; do
        read -r n ranks slow <<<"$case"
        "$root/build/simulate" "$n" "$ranks" "$slow" <"costs-$n.tsv"
    done
    for case in {100,400,1600,6400}' 64' '102400 1'; do
        read -r ranks threads <<<"$case"
        "$root/build/simulate" enlarge 28 30 <costs-28.tsv | "$root/build/simulate" 30 "$ranks" 0 "$threads"
    done
}

scale() {
    on_both_cpus '' sample_costs "22 26" 28 >/dev/null
    keep scale.tsv scale_table
}

campaign_row() { "$root/build/campaign" 28 100 64 "${1%/*}" "${1#*/}" "${NQ_SEED:-1}" <costs-28.tsv; }

campaigns() {
    local header='Simulated, on the unit costs in costs-28.tsv\n# N\tjobs\tranks\tat once\tlag\tseconds\trepeated\tefficiency'
    keep campaigns.tsv on_both_cpus "$header" campaign_row "5/0 10/0 25/0 100/0" "5/60 10/60 25/60 100/60"
}

plots() { gnuplot plots.gnuplot; }

(($#)) || set -- "${steps[@]}"
for step; do
    [[ " ${steps[*]} " == *" $step "* ]] || { echo "unknown step '$step'; the steps are: ${steps[*]}" >&2 && exit 2; }
    echo "== $step" >&2
    "$step"
done
