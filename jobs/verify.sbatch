#!/usr/bin/env bash
# An audit: recounts a sample of a finished run, and requeues itself until that is done. It takes the arguments of
# `nqueens-mpi verify`. Without -o, the audit is kept beside the run, in DIR-audit or DIR-independent.
#
#   sbatch -n 256 -t 4:00:00 jobs/verify.sbatch runs/n-27 --sample 500 [--independent] [options]
#
# With sbatch's --array, each task recounts one part, and the last to finish checks the whole. The number of parts is
# NQ_PARTS, or what the audit or else the run has, or the last index.
#SBATCH --job-name=nqueens-verify
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }
script=verify.sbatch
lines_of_result=0 # an audit's result.json says all, and --quiet prints nothing
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

if [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    count_or_requeue verify "$@"
else
    choose_part verify "$@"
    count_or_requeue verify "$@" --part "$part"
    merge_if_counted verify "$@"
fi
