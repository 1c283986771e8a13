#!/usr/bin/env bash
# A job that puts itself back in the queue each time its time runs out, until the count is done.
#
#   sbatch -N 16 --ntasks-per-node=64 -t 4:00:00 jobs/requeue.sbatch 27 [options]
#SBATCH --job-name=nqueens-requeue
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }
script=requeue.sbatch
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

count_or_requeue "$@"
