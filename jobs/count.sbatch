#!/usr/bin/env bash
# One job over any number of nodes. It outlives a lost rank or node. If its time runs out, submit it again to resume.
#
#   sbatch -A ACCOUNT -p PARTITION -N 4 --ntasks-per-node=64 -t 2:00:00 jobs/count.sbatch 24 [options]
#SBATCH --job-name=nqueens-count
#SBATCH --open-mode=append
#SBATCH --no-kill
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

count "$@"
