#!/usr/bin/env bash
# Audits a finished run: recounts a sample of it, and requeues itself until that is done. It takes the arguments of
# `nqueens-mpi verify`. Without -o, the audit is kept beside the run, in DIR-audit or DIR-independent.
#
#   sbatch -n 256 -t 4:00:00 jobs/verify.sbatch runs/n-27 --sample 500 [--independent] [options]
#
# With sbatch's --array, job I recounts part I, and the last to finish checks the whole. The number of parts is the first
# of these that exists: NQ_PARTS, the audit's number, the run's number, the array's last index. A list in NQ_PARTS
# is divided among the jobs, as in array.sbatch.
#SBATCH --job-name=nqueens-verify
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

script=verify.sbatch
if [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    count_or_requeue verify "$@"
    exit
fi

choose_part verify "$@"
count_or_requeue verify "$@" --part "$part"
# Once every part is recounted, one rank checks the whole. Exit 2 says that another job of the array is doing so.
counted=$(describe counted verify "$@")
[[ $counted == true ]] || exit 0
tasks=1
count_or_requeue verify --threads "$cpus_per_task" "$@" || (($? == 2)) # --threads says that the idle cores are meant
