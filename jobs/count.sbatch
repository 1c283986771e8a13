#!/usr/bin/env bash
# Counts in one job, on any number of nodes. If a rank or a node is lost, it goes on with the rest. If its time runs out,
# submit it again to resume.
#
#   sbatch -A ACCOUNT -p PARTITION -N 4 --ntasks-per-node=64 -t 2:00:00 jobs/count.sbatch 24 [options]
#SBATCH --job-name=nqueens-count
#SBATCH --open-mode=append
#SBATCH --no-kill
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

count "$@"
