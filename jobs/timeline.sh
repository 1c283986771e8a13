#!/usr/bin/env bash
# Draws when each rank of a run was busy and when it was idle, grouped by host. Needs gnuplot. Ranks that never got work
# are drawn only if jq is there.
#
#   jobs/timeline.sh DIR [PICTURE.png | PICTURE.svg]
#
# A bar is a record, or several that would be too narrow to see. The threads of a rank share its row. Long pauses of all
# ranks, as between two jobs, are cut out, and a dashed line marks the cut.
set -euo pipefail
export LC_ALL=C
jobs=$(cd "$(dirname "$0")" && pwd)

die() {
    echo "timeline.sh: $*" >&2
    exit 2
}

[[ ${1:--h} != -h && $1 != --help ]] || { sed -n '2,/^set/s/^# \?//p' "$0" && exit $(($# ? 0 : 2)); }
directory=$1 picture=${2:-timeline.png}
[[ -d $directory ]] || die "'$directory' is not a directory"
command -v gnuplot >/dev/null || die "gnuplot is missing; Debian and Ubuntu call it gnuplot-nox"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# These two print lines of: folder, host, rank, thread, start, end. docs/run-directory.md has the files that they read.
# shellcheck disable=SC2016 # awk's fields
records() {
    find . -path '*/counts/*.tsv' -type f -exec awk -F '\t' 'NF == 15 {
        folder = FILENAME; sub(/counts\/[^\/]*$/, "", folder)
        printf "%s\t%s\t%d\t%d\t%.6f\t%.6f\n", folder, $9, $7, $8, $6 - $4, $6 }' {} +
}

# A rank that never got work has no record, so only the result.json of its folder names it. Its line has its last
# thread, and no times. A damaged result.json, or the lack of jq, costs only those rows.
finished_ranks() {
    local result
    find . -name result.json -type f | while read -r result; do
        [[ ! -d ${result%/*}/counts ]] || jq -r --arg folder "${result%/*}/" '
            .per_rank[]? | select(.rank != null) | $folder + "\t" + ([.host, .rank, .threads - 1] | @tsv)' "$result" || true
    done
}

# Takes records by their start. Counts their times from 0, without the long pauses, and writes where those were.
cut_pauses() {
    awk -F '\t' -v OFS='\t' -v CONVFMT=%.6f -v cuts="$scratch/cuts" '
        NR == 1 { shift = $5; latest = $5; print -1 >cuts }
        $5 > latest + 1 + (latest - shift) / 20 { print latest - shift >cuts; shift += $5 - latest }
        $6 > latest { latest = $6 }
        { $5 -= shift; $6 -= shift; print }'
}

(cd "$directory" && records) | sort -t $'\t' -k 5,5n | cut_pauses >"$scratch/records"
[[ -s $scratch/records ]] || die "$directory holds no records"
(cd "$directory" && finished_ranks) | cat - "$scratch/records" |
    sort -s -t $'\t' -k 1,1 -k 2,2V -k 3,3n -k 4,4n >"$scratch/sorted"
[[ ${picture,,} == *.svg ]] && terminal='svg background "white"' || terminal=pngcairo
(
    cd "$scratch"
    awk -F '\t' -f "$jobs/timeline.awk" sorted sorted >figures
    gnuplot -e "set macros; terminal = '$terminal'" figures "$jobs/timeline.gnuplot" >picture
)
cat "$scratch/picture" >"$picture"
