#!/usr/bin/env bash
# Counts the units of tests/data/unit_counts.tsv, and compares them with the values there.
#
#   tests/unit-counts.sh [all] [KERNEL]     the quick ones, or all of them
set -euo pipefail
tests=$(dirname "$0")
wanted=quick
[[ ${1:-} != all ]] || { wanted=all && shift; }

status=0
while read -r n queens unit expected cost; do
    [[ $wanted == all || $cost == quick ]] || continue
    read -r _ count _ < <("${NQ_BUILD:-$tests/../build}/units" time "$n" "${1:-auto}" "$unit")
    verdict=agrees
    [[ $count == "$expected" ]] || verdict="DIFFERS from $expected" status=1
    echo "N=$n, $queens queens, unit $unit: $count $verdict"
done < <(grep -v '^#' "$tests/data/unit_counts.tsv")
exit "$status"
