#!/usr/bin/env bash
# Counts with a job array. Each job of the array requeues itself until its work is done.
#
#   sbatch --array=1-100 -n 16 -t 1:00:00 jobs/array.sbatch 26 [options]
#   sbatch --array=1-50 -n 16 -t 1:00:00 jobs/array.sbatch NQ_PARTS=100 26 [options]
#   sbatch --array=1-500 -n 16 -t 1:00:00 jobs/array.sbatch NQ_PARTS=7,1001-2500/4000 26 [options]
#
# By default the jobs share one run, and each ends with the total. With NQ_PARTS, or if the run has parts already, job I
# counts part I, and the last to finish prints the total. If NQ_PARTS has a list, such as the parts that
# `nqueens-mpi status` calls missing, the jobs divide it among them, whatever their indices. Jobs with --solutions always
# count parts: by default, as many as the array's last index.
#SBATCH --job-name=nqueens-array
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
#SBATCH --array=1-8
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

script=array.sbatch
state=$(describe parts,solutions "$@")
if [[ -z ${NQ_PARTS:-} && $state == $'0\tfalse' ]]; then
    resubmit_options=--array=$SLURM_ARRAY_TASK_ID
    count_or_requeue "$@"
    exit
fi

choose_part "$@"
count_or_requeue "$@" --part "$part" >/dev/null
echo "subtotal: ${result:-none}" # a part of a run that was begun without parts may have none
# Exit 75 says that other parts are unfinished, and 2 that a job with --solutions is still at work. A finished run is
# only read, so it needs no launcher to print its total in the way that the options ask.
directory=$(run_directory "$@")
"$program" merge "$directory" --quiet >/dev/null || exit $(($? == 75 || $? == 2 ? 0 : $?))
"$program" -o "$directory" "$@" </dev/stdin || (($? == 2))
