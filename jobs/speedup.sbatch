#!/usr/bin/env bash
# Runs speedup.sh as a Slurm job, with the same arguments: it times one count on 1, 2, 4, ... of the job's tasks, and on
# all of them. Without Slurm, it is just speedup.sh.
#
#   sbatch -N 2 --ntasks-per-node=64 --exclusive -t 1:00:00 jobs/speedup.sbatch 21 [options]
#SBATCH --job-name=nqueens-speedup
#SBATCH --open-mode=append
#SBATCH --no-kill
[[ -n ${SLURM_JOB_ID:-} ]] || exec bash "$(dirname "$0")/speedup.sh" "$@"
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

exec bash "$jobs/speedup.sh" "$@"
