#!/usr/bin/env bash
# A job that puts itself back in the queue each time its time runs out, until the count is done.
#
#   sbatch -N 16 --ntasks-per-node=64 -t 4:00:00 jobs/requeue.sbatch 27 [options]
#SBATCH --job-name=nqueens-requeue
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

script=requeue.sbatch
count_or_requeue "$@"
