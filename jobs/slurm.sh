# shellcheck shell=bash
# Sourced by the batch scripts beside it, which docs/cluster.md describes. It loads these:
#
#   find-program.sh      where the program is
#   slurm-allocation.sh   the nodes and the time that the job has left
#   slurm-launcher.sh     how ranks are started here
#   slurm-relaunch.sh        launching and requeueing until the result is there

# shellcheck source=jobs/find-program.sh
source "$(dirname "${BASH_SOURCE[0]}")/find-program.sh"
[[ -n ${SLURM_JOB_ID:-} ]] || die "this is a batch script: submit it with sbatch"

# A job that was submitted from the shell of `srun --pty` inherits these, which would make the script look like a task.
unset PMIX_RANK PMI_RANK PMI_SIZE PMI_FD PALS_RANKID SLURM_STEP_NUM_TASKS SLURM_PTY_PORT

# describe FIELDS ARGUMENT...: those fields of `nqueens-mpi describe`. Opening the input again rewinds a --board -.
describe() { "$program" describe --fields "$1" "${@:2}" </dev/stdin; }

# run_directory ARGUMENT...: the directory that a count with these arguments is kept in.
run_directory() { describe directory "$@"; }

# shellcheck source=jobs/slurm-allocation.sh
source "$jobs/slurm-allocation.sh"
# shellcheck source=jobs/slurm-launcher.sh
source "$jobs/slurm-launcher.sh"
# shellcheck source=jobs/slurm-relaunch.sh
source "$jobs/slurm-relaunch.sh"
