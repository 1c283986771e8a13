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
#SBATCH --requeue
#SBATCH --array=1-8
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(scontrol show job "$SLURM_JOB_ID" | sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

directory=$(run_directory "$@")
[[ $1 != *..* ]] || die "an array counts one N, not a range"
offset=$((SLURM_ARRAY_TASK_MIN == 0))
parts=${NQ_PARTS:-}
if [[ -z $parts && -e $directory/run.json ]]; then
    parts=$(json_number parts <"$directory/run.json")
fi
((${parts:-0} > 0)) || parts=$((SLURM_ARRAY_TASK_MAX + offset))

subtotal=$(count_or_requeue "$@" --part "$((SLURM_ARRAY_TASK_ID + offset))/$parts")
echo "subtotal: $subtotal"
if [[ $("$program" status "$directory" --json) == *'"missing_parts": []'* ]]; then
    # Exit 2 says that another task still holds the directory: that one is last, and merges.
    launch 1 -o "$directory" "$@" || (($? == 2))
fi
