#!/usr/bin/env bash
# Use this in place of mpirun, with the same arguments, on a login or head node that runs no rank itself.
#
#   jobs/mpirun.sh --hostfile hosts -np 256 nqueens-mpi 25 -o runs/n-25
#
# When a host goes silent, Open MPI's mpirun waits a quarter of an hour for it. A rank on mpirun's own host cuts that short
# by killing mpirun (src/os/mpirun_killer.h). A rank on another host cannot, and writes "kill mpirun" on stderr. This
# script watches for those words, and kills mpirun if it has not ended five seconds later.
kill_if_asked() { grep -q '^nqueens-mpi: .*kill mpirun' && ! timeout 5 cat >/dev/null && kill -KILL $$; }
exec mpirun "$@" 2> >(trap '' INT TERM USR1 && tee -p >(kill_if_asked) >&2)
