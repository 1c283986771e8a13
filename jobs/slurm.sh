# shellcheck shell=bash
# shellcheck disable=SC2034 # the other parts use these variables
# What the batch scripts beside it share; docs/cluster.md describes them. Each sources this file, and then calls `count`
# or `count_or_requeue` with the arguments for the program. Before that, it may set:
#
#   script             its own file name, for the command that submits it again (count.sbatch)
#   resubmit_options   one more option of sbatch for that command
#   lines_of_result    how many lines the program prints when it has finished (one for each N)
#
# A batch script cannot find this file beside itself, as Slurm runs a copy of it from a spool directory. So each begins
# with the same command, which takes the folder from NQ_JOBS or from scontrol, and asks a busy controller again.
set -euo pipefail

source "$(dirname "${BASH_SOURCE[0]}")/find-program.sh"
[[ -n ${SLURM_JOB_ID:-} ]] || die "this is a batch script: submit it with sbatch"
source "$jobs/slurm-allocation.sh" # the time and the nodes that the job has left
source "$jobs/slurm-launcher.sh"   # srun or mpirun, and its options
source "$jobs/slurm-relaunch.sh"   # launching again after a fault, within this job
source "$jobs/slurm-resume.sh"     # going on in a later job

# A job that was submitted from the shell of `srun --pty` inherits these, which would make the script look like a task.
unset PMIX_RANK PMI_RANK PMI_SIZE PMI_FD PALS_RANKID SLURM_STEP_NUM_TASKS SLURM_PTY_PORT

# describe FIELDS ARGUMENT...: those fields of `nqueens-mpi describe`. Opening the input again rewinds a --board -.
describe() { "$program" describe --fields "$1" "${@:2}" </dev/stdin; }

# run_directory ARGUMENT...: the directory that a count with these arguments is kept in.
run_directory() { describe directory "$@"; }

# choose_part ARGUMENT...: sets $part to the I/K that this job of an array counts. Indices may begin at 0 or at 1.
choose_part() {
    local state range parts offset=$((SLURM_ARRAY_TASK_MIN == 0))
    state=$(describe range,parts "$@") || exit
    read -r range parts <<<"$state"
    [[ $range == false ]] || die "an array of parts counts one N, not a range"
    NQ_PARTS=${NQ_PARTS:-$((parts > 0 ? parts : SLURM_ARRAY_TASK_MAX + offset))}
    part=$((SLURM_ARRAY_TASK_ID + offset))/$NQ_PARTS
    resubmit_options=--array=${part%/*}
}
