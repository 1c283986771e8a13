#!/usr/bin/env bash
# One job over any number of nodes. If its time runs out, submit it again and it resumes.
#
#   sbatch -A ACCOUNT -p PARTITION -N 4 --ntasks-per-node=64 -t 2:00:00 jobs/count.sbatch 24 [options]
#SBATCH --job-name=nqueens-count
#SBATCH --open-mode=append
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(scontrol show job "$SLURM_JOB_ID" | sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

count "$@"
