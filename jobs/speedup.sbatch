#!/usr/bin/env bash
# Measures the speed-up of one count on 1, 2, 4, ... of the job's tasks, and on all of them. It takes the arguments of
# speedup.sh, and like that it also runs without Slurm.
#
#   sbatch -N 2 --ntasks-per-node=64 --exclusive -t 1:00:00 jobs/speedup.sbatch 21 [options]
#SBATCH --job-name=nqueens-speedup
#SBATCH --open-mode=append
#SBATCH --no-kill
set -euo pipefail
[[ -n ${SLURM_JOB_ID:-} ]] || NQ_JOBS=${NQ_JOBS:-$(dirname "$0")}
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "$SLURM_JOB_ID" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }

exec bash "$jobs/speedup.sh" "$@"
