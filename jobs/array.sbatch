#!/usr/bin/env bash
# A job array: each task counts one part, and requeues itself until that is done. The last to finish merges the
# parts, prints the total and writes result.json.
#
#   sbatch --array=1-100 -n 16 -t 1:00:00 jobs/array.sbatch 26 [options]
#
# The number of parts is the last index, or NQ_PARTS, or what the run directory already has. So the parts that
# `nqueens-mpi status` calls missing can go straight to --array.
#SBATCH --job-name=nqueens-array
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
#SBATCH --array=1-8
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }
script=array.sbatch
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

choose_part "$@"
count_or_requeue "$@" --part "$part" >/dev/null
echo "subtotal: $result"
merge_if_counted "$@"
