#!/usr/bin/env bash
# Checks that includes point one way: down the layers of docs/development.md, and never in a circle.
set -euo pipefail
cd "$(dirname "$0")/../src"
layers=(base core os boards schedule store verify mpi job cli)

# A line for each include: the module that has it, and the one that it names. A module is a file without its ending.
includes=$(grep -rE '^#include "[a-z]+/' --include='*.[ch]' --include='*.inc' . |
    sed -E 's|^\./([^:]*)\.[a-z]+:#include "(.*)\.[a-z]+".*|\1 \2|')

awk -v list="${layers[*]}" '
    function layer_of(module, i) {
        for (i in layers)
            if (index(module, layers[i] "/") == 1)
                return i + 0
        return -1
    }
    BEGIN { split(list, layers) }
    layer_of($2) < 0 || layer_of($1) < layer_of($2) { print "src/" $1 " must not include " $2; bad = 1 }
    END { exit bad }' <<<"$includes"
tsort <<<"$includes" >/dev/null

# The independent recount has nothing in common with the methods but the board, and only their table names it.
awk '($1 ~ /^core\/independent\// ? $2 !~ /^(core\/independent\/|base\/|core\/(board|method)$)/ : $2 ~ /^core\/independent\//) {
        print "src/" $1 " must not include " $2; bad = 1 }
    END { exit bad }' <<<"$includes"
