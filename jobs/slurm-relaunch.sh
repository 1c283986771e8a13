# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: launches a count or an audit until its result is there, or the job's time is up, or that is of no use.
#
# A launcher's exit code proves nothing: Open MPI 5 gives 0 when a node dies, and srun may give 75 when a rank does. So
# the run directory is asked after each launch. A launch is fruitless if it leaves no more units done than it found.

MOST_FRUITLESS=3 # in a row, over all requeues of the job
STOPPED=75

submitted=("$@")
fruitless=0
result=  # what the last launch printed
planned= # set if it ended because of the time limit or SIGUSR1

# With --signal=B:USR1@..., or scancel --batch, only this shell gets the signal.
told_to_stop=
running=
trap 'told_to_stop=1; [[ -z $running ]] || kill -USR1 "$running" 2>/dev/null || true' USR1

# Prints the command that submits this job again. A script names itself in $script, and may add $resubmit_options.
resubmit_command() {
    local name options
    mapfile -t options < <(allocation_options)
    for name in NQ_PROGRAM NQ_LAUNCHER NQ_PARTS SLURM_MPI_TYPE; do
        [[ -z ${!name:-} ]] || printf '%s=%q ' "$name" "${!name}"
    done
    printf sbatch
    printf ' %q' "${options[@]}" ${resubmit_options:+"$resubmit_options"} "$jobs/${script:-count.sbatch}" ${submitted[0]+"${submitted[@]}"}
}

# await_launch SECONDS: gives the exit code of the launcher. Unless SECONDS is empty, one that still hangs after so
# long is killed, so that the job has time to requeue itself.
await_launch() {
    local began=$SECONDS
    while kill -0 "$running" 2>/dev/null; do
        [[ -z $1 ]] || ((SECONDS - began < $1)) || kill -KILL "$running"
        if ((SECONDS - began < 5)); then sleep 0.1; else sleep 1; fi
    done
    wait "$running"
}

# launch_all ARGUMENT...: one launch on all tasks that are left, which stops before the job's time is up. Sets $result
# and $planned. A limit is used in place of --signal, which Slurm may send a minute early, even before the ranks can
# catch it.
launch_all() {
    local left limit scratch status=0
    result='' planned=''
    find_launcher || return $((${SLURM_RESTART_COUNT:-0} ? 1 : 2)) # one worked before the requeue, so try again
    left=$(seconds_left) || { say "Slurm does not say when this job ends, so nothing is launched" && planned=1; }
    [[ -z $planned$told_to_stop ]] || return $STOPPED
    limit=${left:+$((left > 20 ? left - 10 : 10))}
    scratch=$(mktemp -d) || return 1
    prepare_launch "$tasks"
    NQ_STOP_MARK=$scratch/planned "${command[@]}" ${limit:+--time-limit "$limit"} "$@" </dev/stdin >"$scratch/out" &
    running=$!
    await_launch "${limit:+$((limit + 6))}" || status=$?
    running=
    result=$(<"$scratch/out")
    [[ ! -e $scratch/planned ]] || planned=1
    rm -rf "$scratch"
    return "$status"
}

may_launch_again() {
    local left
    [[ -z $planned$told_to_stop ]] && left=$(seconds_left) && ((${left:-60} > 20))
}

# give_up STATUS: says why no further launch is worth it.
give_up() {
    local advice="The messages above name the cause; remove it"
    [[ -z $planned ]] || advice="The last was stopped before it had finished a unit; ask for more time"
    say "giving up, as $MOST_FRUITLESS launches in a row saved nothing (the last with exit $1). $advice," \
        "then run: $NQ_RESUME_COMMAND"
}

# launch_until_done ARGUMENT...: gives 0 once the result is there, or else the job's exit code.
launch_until_done() {
    local launches status state before after finished sizes lines
    before=$(describe units_done "$@") || return
    for ((launches = 1; ; launches++)); do
        launch_all "$@" && status=0 || status=$?
        state=$(describe units_done,finished,sizes "$@") || state="$before false 0"
        read -r after finished sizes <<<"$state"
        # A result counts once it is printed too: --unique works its own out afresh, and may be stopped or fail.
        # It has a line for each N, unless the script sets $lines_of_result.
        lines=${lines_of_result:-$sizes}
        if [[ $finished == true && -z $planned ]] &&
            ((status != STOPPED && status != 3 && $(grep -c . <<<"$result") >= lines)); then
            return 0
        fi
        fruitless=$((after > before ? 0 : fruitless + 1)) before=$after
        # No launch mends a failed check, or a refusal. But a later launch may be refused because of an earlier one.
        ((status != 3 && (status != 2 || launches > 1))) || return "$status"
        ((fruitless < MOST_FRUITLESS)) || { give_up "$status" && return 1; }
        may_launch_again || return $STOPPED
        say "the launch ended without a result (exit $status); launching again"
        sleep $((2 * fruitless))
        leave_out_lost_nodes
    done
}

# count N [OPTION...]: counts on all tasks into a run directory, and prints the result. Gives 75 if the time ran out.
count() {
    local directory status=0
    directory=$(run_directory "$@") || exit
    NQ_RESUME_COMMAND=$(resubmit_command)
    export NQ_RESUME_COMMAND
    launch_until_done -o "$directory" "$@" || status=$?
    [[ -z $result ]] || printf '%s\n' "$result"
    return "$status"
}

# Like count, but if the time ran out it puts this job back in the queue and does not return. The number of fruitless
# launches waits for it in the run directory.
count_or_requeue() {
    local memo status=0
    memo=$(run_directory "$@")/.job-$job || exit
    if [[ -e $memo ]]; then
        read -r fruitless <"$memo"
        rm -f "$memo"
    fi
    count "$@" || status=$?
    ((status == STOPPED)) || return "$status"
    if ((${SLURM_RESTART_COUNT:-0} >= ${NQ_MAX_RESTARTS:-1000})); then
        say "not requeueing, as NQ_MAX_RESTARTS is ${NQ_MAX_RESTARTS:-1000}; to continue, run: $NQ_RESUME_COMMAND"
    elif ((fruitless)) && ! { mkdir -p "$(dirname "$memo")" && echo "$fruitless" >"$memo"; }; then
        say "not requeueing, as the launch saved nothing and $memo cannot be written"
    else
        echo "requeueing job $job" >&2
        patiently scontrol requeue "$job" || say "Slurm does not requeue this job; to continue, run: $NQ_RESUME_COMMAND"
    fi
    exit $STOPPED
}

# choose_part ARGUMENT...: sets $part to this array task's I/K.
choose_part() {
    local state range parts offset=$((SLURM_ARRAY_TASK_MIN == 0))
    state=$(describe range,parts "$@") || exit
    read -r range parts <<<"$state"
    [[ $range == false ]] || die "an array of parts counts one N, not a range"
    NQ_PARTS=${NQ_PARTS:-$((parts > 0 ? parts : SLURM_ARRAY_TASK_MAX + offset))}
    part=$((SLURM_ARRAY_TASK_ID + offset))/$NQ_PARTS
    resubmit_options=--array=${part%/*}
}

# merge_if_counted ARGUMENT...: once every part is counted, one rank runs the command for the whole. Exit 2 from that says
# that another task with --solutions is doing so, or is about to.
merge_if_counted() {
    local counted
    counted=$(describe counted "$@") || exit
    [[ $counted == true ]] || return 0
    tasks=1
    count_or_requeue "$@" || (($? == 2))
}
