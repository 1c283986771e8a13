#!/usr/bin/env bash
# mpirun, for a login or head node that runs no rank itself. Takes mpirun's arguments.
#
#   jobs/mpirun.sh --hostfile hosts -np 256 nqueens-mpi 25 -o runs/n-25
#
# Open MPI's mpirun waits a quarter of an hour for a host that has gone silent. The program decides when to cut that
# short (src/os/mpirun_killer.h), but from another host it can only ask. This script does what it asks.
oblige() { grep -q '^nqueens-mpi: .*kill mpirun' && ! timeout 5 cat >/dev/null && kill -KILL $$; }
exec mpirun "$@" 2> >(trap '' INT TERM USR1 && tee -p >(oblige) >&2)
