#!/usr/bin/env bash
# Finds statements of the tests that cannot fail: under `set -e`, bash ignores a failure on the left of a bare &&.
set -euo pipefail
cd "$(dirname "$0")/.."
# Each line loses its comment, its quoted text, and then its conditions, subshells and groups from the inside out.
! for file in tests/cli/*.bats; do
    sed -E -e 's/^\s*#.*//' -e "s/'[^']*('|\$)//g" -e 's/"([^"\\]|\\.)*"//g' -e ':inner' \
        -e 's/\[\[ ([^]]|\][^]])* \]\]|\([^()]*\)|\{ [^{}]*; \}/X/g' -e 't inner' "$file" |
        awk -v file="$file" '/&&/ && !/\|\|/ { print file ":" NR ": a failure before this && would pass unnoticed" }'
done | grep .
