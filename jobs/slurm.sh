# shellcheck shell=bash
# Sourced by the batch scripts beside it. docs/cluster.md describes them and these variables:
#
#   NQ_PROGRAM    the program, if it is not in this checkout's build/, this installation's bin/ or on the PATH
#   NQ_LAUNCHER   srun or mpirun; by default srun, if it speaks PMIx

die() {
    echo "${SLURM_JOB_NAME:-job}: $*" >&2
    exit 2
}

find_program() {
    local here candidate
    here=$(dirname "${BASH_SOURCE[0]}")
    for candidate in "$here/../build/nqueens-mpi" "$here/../../../bin/nqueens-mpi" nqueens-mpi; do
        command -v "$candidate" && return
    done
}

program=${NQ_PROGRAM:-$(find_program)} || die "nqueens-mpi is not built and not on the PATH; build it or set NQ_PROGRAM"
job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}
tasks=${SLURM_NTASKS:-$((SLURM_JOB_NUM_NODES * ${SLURM_NTASKS_PER_NODE:-1}))}
launcher=${NQ_LAUNCHER:-$([[ $(srun --mpi=list 2>&1) == *pmix* ]] && echo srun || echo mpirun)}

# launch RANKS ARGUMENT...: runs the program on that many of the job's tasks.
launch() {
    local ranks=$1
    shift
    if [[ $launcher == srun ]]; then
        srun --mpi=pmix --kill-on-bad-exit --quiet --ntasks="$ranks" \
            --nodes=$(((ranks * SLURM_JOB_NUM_NODES + tasks - 1) / tasks)) \
            ${SLURM_CPUS_PER_TASK:+--cpus-per-task="$SLURM_CPUS_PER_TASK"} "$program" "$@"
    else
        mpirun -np "$ranks" ${SLURM_CPUS_PER_TASK:+--bind-to none} "$program" "$@"
    fi
}

# run_directory N [OPTION...]: the last -o among the options, or else runs/n-NN; for a range, runs.
run_directory() {
    local directory=runs
    [[ ${1:-} =~ ^[0-9]+(\.\.[0-9]+)?$ ]] || die "the first argument must be N, as in: sbatch SCRIPT 22 [options]"
    [[ $1 == *..* ]] || printf -v directory 'runs/n-%02d' "$((10#$1))"
    while (($#)); do
        case $1 in
            -o | --out) directory=${2:-} ;;
            --out=*) directory=${1#*=} ;;
            -o*) directory=${1#-o} ;;
        esac
        shift
    done
    printf '%s\n' "$directory"
}

# Seconds until Slurm ends this job, or nothing if it has no limit.
seconds_left() {
    [[ $(squeue -h -j "$job" -o %L) =~ ^((([0-9]+)-)?([0-9]+):)?([0-9]+):([0-9]+)$ ]] || return 0
    local days=${BASH_REMATCH[3]:-0} hours=${BASH_REMATCH[4]:-0} minutes=${BASH_REMATCH[5]} seconds=${BASH_REMATCH[6]}
    echo $((((10#$days * 24 + 10#$hours) * 60 + 10#$minutes) * 60 + 10#$seconds))
}

# count N [OPTION...]: counts on all tasks into a run directory, and stops with 75 before the job's time is up.
# A limit is used in place of --signal, which Slurm may send a minute early, even before the ranks can catch it.
count() {
    local directory left
    directory=$(run_directory "$@") || exit
    left=$(seconds_left)
    launch "$tasks" -o "$directory" ${left:+--time-limit $((left > 20 ? left - 10 : 10))} "$@"
}

# Like count, but if time ran out it puts this job back in the queue and does not return.
count_or_requeue() {
    local status=0
    count "$@" || status=$?
    if ((status == 75 && ${SLURM_RESTART_COUNT:-0} < ${NQ_MAX_RESTARTS:-1000})); then
        echo "requeueing job $job" >&2
        scontrol requeue "$job"
        exit 75
    fi
    return "$status"
}

# json_number KEY: its first value in the JSON on stdin.
json_number() { grep -o "\"$1\": *[0-9.e+-]*" | sed -n '1s/.*: *//p'; }
