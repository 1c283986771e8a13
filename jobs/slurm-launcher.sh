# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: chooses the launcher, such as `srun --mpi=pmix` or `mpirun`, and makes its command line.
#
# Which launcher works depends on the site and on the MPI. A wrong one may hang, or start ranks that each believe they
# are alone. So the candidates are tried in turn on a tiny count, and the first that passes is taken.

launcher=    # with its options, once a trial has passed
command=()

# The ways to call this srun. That Slurm lists a plugin does not mean that it loads, or that the MPI speaks it.
srun_candidates() {
    local type listed
    listed=$(srun --mpi=list 2>&1) || true
    [[ -z ${SLURM_MPI_TYPE:-} ]] || echo "$1 --mpi=$SLURM_MPI_TYPE"
    for type in pmix pmi2 cray_shasta; do
        [[ $listed != *"$type"* || $type == "${SLURM_MPI_TYPE:-}" ]] || echo "$1 --mpi=$type"
    done
    [[ -n ${SLURM_MPI_TYPE:-} ]] || echo "$1"
}

# An mpirun may bind each rank to one core, which its threads would share. Not every one has the option against that.
mpirun_candidates() {
    [[ -z ${SLURM_CPUS_PER_TASK:-} ]] || echo "$1 --bind-to none"
    echo "$1"
}

# Prints the launchers to try, in order.
candidates() {
    local words
    read -ra words <<<"${NQ_LAUNCHER:-}"
    if ((${#words[@]} == 0)); then
        srun_candidates srun
        mpirun_candidates mpirun
        mpirun_candidates mpiexec
    elif [[ ${words[0]##*/} == srun && $NQ_LAUNCHER != *--mpi* ]]; then
        srun_candidates "${words[*]}"
    elif [[ ${words[0]##*/} =~ ^mpi(run|exec) && ! $NQ_LAUNCHER =~ bind|map ]]; then
        mpirun_candidates "${words[*]}"
    else
        echo "${words[*]}"
    fi
}

# set_command LAUNCHER RANKS NODES: sets $command to what starts the program on so many ranks.
set_command() {
    read -ra command <<<"$1"
    case ${command[0]##*/} in
        srun)
            command=("${command[0]}" --kill-on-bad-exit --quiet --export=ALL --ntasks="$2" --nodes="$3"
                ${lost_nodes:+"--exclude=$lost_nodes"} ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$cpus_per_task"}
                "${command[@]:1}")
            ;;
        mpirun*) command+=(-np "$2") ;;
        *) command+=(-n "$2") ;;
    esac
    command+=("$program")
}

# try_launcher LAUNCHER: has two ranks, on two nodes if there are two, count a board without solutions. They must
# report as one job. If they do not, it prints why. An mpirun fills a node before it takes the next, so it is told
# that each has room for one.
try_launcher() {
    ((SLURM_JOB_NUM_NODES == 1)) || local -x SLURM_TASKS_PER_NODE="1(x$SLURM_JOB_NUM_NODES)"
    local ranks=$((tasks > 1 ? 2 : 1)) limit=${NQ_TRIAL_SECONDS:-30} status=0 output
    set_command "$1" "$ranks" $((ranks < SLURM_JOB_NUM_NODES ? ranks : SLURM_JOB_NUM_NODES))
    output=$(timeout -k 2 "$limit" "${command[@]}" 2 --quiet --threads 1 --fields version,ranks </dev/null 2>&1) || status=$?
    ((status != 0)) || [[ $(grep -c $'[0-9]\t'"$ranks"$'\r\\?$' <<<"$output") != 1 ]] || return 0
    case $status in
        0) echo "it did not start $ranks ranks of one job" ;;
        124) echo "no answer in $limit s; NQ_TRIAL_SECONDS allows more" ;;
        *) echo "exit $status: $(grep -m 2 '[[:alpha:]]' <<<"$output" | cut -c 1-200 | paste -sd ' ')" ;;
    esac
    return 1
}

# Sets $launcher to the first candidate that passes, and $tried to a line for each that does not.
try_candidates() {
    local list candidate why
    mapfile -t list < <(candidates)
    tried=
    for candidate in "${list[@]}"; do
        why=$(try_launcher "$candidate") && launcher=$candidate && return
        tried+=$'\n'"  $candidate: $why"
    done
    return 1
}

# Sets $launcher, or says why it cannot and gives 2.
find_launcher() {
    local tried
    [[ -z $launcher ]] || return 0
    if try_candidates || { leave_out_lost_nodes && [[ -n $lost_nodes ]] && try_candidates; }; then
        say "launching with $launcher${tried:+, as these failed:$tried}"
        return
    fi
    say "no launcher starts $program here. These were tried:$tried"
    say "load the MPI that built the program and submit with --export=ALL, or set NQ_LAUNCHER to your site's" \
        "launcher with its options"
    return 2
}

# prepare_launch RANKS: sets $command for that many of the job's tasks, on their share of its nodes.
prepare_launch() {
    set_command "$launcher" "$1" $((($1 * SLURM_JOB_NUM_NODES + tasks - 1) / tasks))
}

# launch RANKS ARGUMENT...: runs the program once. With --threads, it takes the idle cores to be meant.
launch() {
    find_launcher || return
    prepare_launch "$1"
    "${command[@]}" --threads "$cpus_per_task" "${@:2}"
}
