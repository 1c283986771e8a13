#!/usr/bin/env bash
# Reproduces OEIS A000170 for a range of N, requeueing itself as needed, and writes b000170.txt in the run
# directory. With --unique it is A002562, which begins at N=1.
# It fails if a total differs from the published one.
#
#   sbatch -n 64 -t 1:00:00 jobs/oeis.sbatch 0..23 [options]
#SBATCH --job-name=nqueens-oeis
#SBATCH --open-mode=append
#SBATCH --no-kill
#SBATCH --requeue
# Slurm runs a copy of this script, so it is asked for the folder of the original.
source "${NQ_JOBS:-$(for s in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $s; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | uniq)}/slurm.sh" || { echo "set NQ_JOBS to the folder of slurm.sh" >&2; exit 2; }

script=oeis.sbatch
(($#)) || set -- 0..20
[[ ! $1 =~ ^[0-9]+$ ]] || set -- "$1..$1" "${@:2}"
state=$(describe range,unique,directory "$@")
IFS=$'\t' read -r range unique directory <<<"$state"
[[ $range == true ]] || die "the first argument must be N or a range, as in: sbatch oeis.sbatch 0..22 [options]"
[[ $unique == true ]] && name=b002562.txt || name=b000170.txt
count_or_requeue "$@" >/dev/null
[[ $unique != true ]] || result=$(sed '/^0 /d' <<<"$result")
tee "$directory/$name" <<<"$result"
