# shellcheck shell=bash
# shellcheck disable=SC2034 # the scripts that source this use the variables
# Sourced by slurm.sh and speedup.sh: sets $program to the path of nqueens-mpi, and $jobs to this folder. `say` prints a
# message on stderr, and `die` also exits with 2.

say() { echo "${SLURM_JOB_NAME:-${0##*/}}: $*" >&2; }

die() {
    say "$@"
    exit 2
}

# In the checkout's build, in the installation that this folder belongs to, or on the PATH.
find_program() {
    local candidate
    for candidate in "$jobs/../build/nqueens-mpi" "$jobs/../../../bin/nqueens-mpi" nqueens-mpi; do
        command -v "$candidate" && return
    done
}

jobs=$(dirname "${BASH_SOURCE[0]}")
program=${NQ_PROGRAM:-$(find_program)} || die "nqueens-mpi is not built and not on the PATH; build it or set NQ_PROGRAM"
