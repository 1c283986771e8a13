#!/usr/bin/env bash
# Measures the speed-up of one count on 1, 2, 4, ... of the job's tasks, and on all of them. Start-up is left out.
#
#   sbatch -N 2 --ntasks-per-node=64 --exclusive -t 1:00:00 jobs/speedup.sbatch 21 [options]
#SBATCH --job-name=nqueens-speedup
#SBATCH --open-mode=append
#SBATCH --no-kill
set -euo pipefail
# Slurm runs a copy of this script, so it is asked where the original lies. NQ_JOBS overrides that.
jobs=${NQ_JOBS:-$(for pause in 2 10 30 0; do scontrol show job "${SLURM_JOB_ID:?use sbatch}" && break; sleep $pause; done |
    sed -n 's|^ *Command=\(.*\)/[^/ ]*\.sbatch.*|\1|p' | sort -u)}
[[ -r $jobs/slurm.sh ]] || { echo "cannot find slurm.sh${jobs:+ in $jobs}; set NQ_JOBS to nqueens-mpi's folder jobs" >&2 && exit 2; }
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh"

(($#)) || set -- 20
find_launcher
printf 'ranks\tseconds\tspeedup\tefficiency\n'
for ((ranks = 1; ; ranks = 2 * ranks < tasks ? 2 * ranks : tasks)); do
    seconds=$(launch "$ranks" --fields seconds --quiet "$@" | sed -n '$s/.*[ :]//; $p')
    [[ -n $seconds ]] || die "the launch on $ranks ranks ended without a result"
    alone=${alone:-$seconds}
    LC_ALL=C awk -v ranks="$ranks" -v seconds="$seconds" -v alone="$alone" \
        'BEGIN { printf "%d\t%.3f\t%.2f\t%.1f%%\n", ranks, seconds, alone / seconds, 100 * alone / seconds / ranks }'
    ((ranks < tasks)) || break
done
