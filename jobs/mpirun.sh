#!/usr/bin/env bash
# mpirun, for a login or head node that runs no rank itself. Takes mpirun's arguments.
#
#   jobs/mpirun.sh --hostfile hosts -np 256 nqueens-mpi 25 -o runs/n-25
#
# When a host goes silent the ranks name it and end, but Open MPI's mpirun then waits for that host until TCP gives up.
# A rank on mpirun's own host cuts that short. Where there is none, this does, five seconds after their message.
set -u
gave_up='nqueens-mpi: @(?(warning: )rank *@(has been silent for|has heard nothing from)|warning: not waiting)'

watch_messages() {
    local line end=0
    trap '' INT TERM USR1
    while :; do
        if IFS= read -r -t 1 line; then
            printf '%s\n' "$line" >&2
            if ((!end)) && [[ $line == *$gave_up* ]]; then
                end=$((SECONDS + 5))
            fi
        elif (($? > 128)); then
            printf %s "$line" >&2
        else
            printf %s "$line" >&2
            return
        fi
        if ((end && SECONDS >= end)); then
            kill -KILL $$
            return
        fi
    done
}

exec mpirun "$@" 2> >(watch_messages)
