#!/usr/bin/env bash
# Reproduces OEIS A000170 for a range of N, requeueing itself as needed, and writes b000170.txt in the run
# directory. It fails if a total differs from the published one.
#
#   sbatch -n 64 -t 1:00:00 jobs/oeis.sbatch 0..23 [options]
#SBATCH --job-name=nqueens-oeis
#SBATCH --open-mode=append
#SBATCH --requeue
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(scontrol show job "$SLURM_JOB_ID" | sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

(($#)) || set -- 0..20
[[ $1 == *..* ]] || set -- "$1..$1" "${@:2}"
directory=$(run_directory "$@")
terms=$(count_or_requeue "$@")
[[ " $* " == *" --unique "* ]] && name=b002562.txt || name=b000170.txt
tee "$directory/$name" <<<"$terms"
