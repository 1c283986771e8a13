#!/usr/bin/env bash
# Recomputes partial sums of Q(25) to Q(28) that SergeyChere/colorsplit-nqueens publishes: see data/colorsplit_chunks.tsv.
#
#   tests/colorsplit-chunks.sh [N:CHUNK...]      by default all of them, on one thread
#
# It prints a line for each, and fails if any differs. It needs the tests' build, in build/ or in NQ_BUILD.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
data=$tests/data/colorsplit_chunks.tsv
driver=${NQ_BUILD:-$tests/../build}/colorsplit
[[ -x $driver ]] || { echo "$driver is missing; tests/run.sh builds it" >&2 && exit 2; }

chosen=("$@")
(($#)) || mapfile -t chosen < <(awk '!/^#/ { print $1 ":" $2 }' "$data")
status=0
printf '# N\tchunk\tpublished\tcomputed\tmost queens of a colour\tseconds\tverdict\n'
for name in "${chosen[@]}"; do
    published=$(awk -v name="$name" '$1 ":" $2 == name { print $3 }' "$data")
    [[ -n $published ]] || { echo "$data has no chunk $name" >&2 && exit 2; }
    began=$SECONDS
    answer=$("$driver" "${name%:*}" "${name#*:}")
    read -r sum queens <<<"$answer"
    verdict=agrees
    [[ $sum == "$published" ]] || verdict=DIFFERS status=1
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "${name%:*}" "${name#*:}" "$published" "$sum" "$queens" $((SECONDS - began)) "$verdict"
done
exit "$status"
