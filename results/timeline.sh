#!/usr/bin/env bash
# Draws a run directory as a timeline: a row for each thread of each rank, and a bar for each record.
# Gaps are time without work, or between jobs. Needs gnuplot.
#
#   results/timeline.sh DIR [PICTURE.png]
set -euo pipefail
export LC_ALL=C
directory=${1:?usage: timeline.sh DIR [PICTURE.png]} picture=${2:-timeline.png}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# part, rank, thread, start, end, first unit
(cd "$directory" && find . -path '*/counts/*.tsv' -type f -exec awk -F '\t' 'NF == 15 {
    tree = FILENAME; sub(/^\.\//, "", tree); sub(/\/?counts\/[^\/]*$/, "", tree); gsub(/[^a-z0-9\/-]/, "", tree)
    printf "%s %d %d %.6f %.6f %s\n", tree ? tree : "-", $7, $8, $6 - $4, $6, $1 }' {} +) |
    sort -k 1,1 -k 2,2n -k 3,3n >"$scratch/records"
[[ -s $scratch/records ]] || { echo "timeline.sh: $directory holds no records" >&2 && exit 2; }

rows=$(awk -v bars="$scratch/bars" '
    NR == FNR { if (NR == 1 || $4 < first) first = $4; threaded += $3; next }
    { label = ($1 == "-" ? "" : $1 " ") "rank " $2 (threaded ? "." $3 : "") }
    label != last { rows++; last = label }
    { printf "%.6f %.6f %d %s \"%s\"\n", $4 - first, $5 - first, rows, $6, label >bars }
    END { print rows }' "$scratch/records" "$scratch/records")

gnuplot >"$picture" <<PLOT
set terminal pngcairo size 1000,$((rows < 40 ? 170 + 22 * rows : 1050)) font "sans,10" noenhanced
set title "When each rank worked on which units"
set xlabel "seconds from the start"
set cblabel "unit"
set cbtics scale 0 autofreq
set palette defined (0 "#0072b2", 1 "#f0e442", 2 "#d55e00")
set yrange [$rows + 0.6:0.4]
set autoscale xfix
set style fill solid noborder
plot "$scratch/bars" using 1:3:1:2:(\$3 - 0.4):(\$3 + 0.4):4 with boxxyerror palette notitle, \
     "< awk '\$3 != row && (\$3 - 1) % $(((rows + 39) / 40)) == 0 { row = \$3; print }' $scratch/bars" \
         using 1:3:ytic(5) with dots linecolor rgb "#ff000000" notitle
PLOT
