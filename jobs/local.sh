#!/usr/bin/env bash
# Installs what is missing, builds, and runs nqueens-mpi with these arguments on all cores of this machine.
#
#   jobs/local.sh 18
#   NQ_RANKS=4 jobs/local.sh 20 -o runs/n-20     the same through mpirun
#
# NQ_BUILD names the build directory (build).
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/setup.sh"

directory=${NQ_BUILD:-$root/build}
# shellcheck disable=SC2119 # nothing beyond the program's own needs
install_for_build
build "$directory"
if [[ -z ${NQ_RANKS:-} ]]; then
    exec "$directory/nqueens-mpi" "$@"
fi
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
exec mpirun -np "$NQ_RANKS" "$directory/nqueens-mpi" "$@"
