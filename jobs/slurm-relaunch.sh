# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: starts the program on the job's tasks, and starts it again if it ends without a result, as when a
# rank or a node has died. Each launch resumes from the run directory.
#
# A launcher's exit code does not tell how a launch went: Open MPI 5 gives 0 when a node dies, and srun may give 75
# ("stopped") when a rank does. So after each launch, the program is asked what the run directory holds.
#
# Launching ends when the result is there, when the job's time is up, or when three launches in a row were fruitless:
# they added no finished unit to the directory.

MOST_FRUITLESS=3 # in a row, over all requeues of the job
STOPPED=75       # the program's exit code for a count that can be resumed

fruitless=0
result=       # what the last launch printed
planned_stop= # set if the time limit or SIGUSR1 ended it, and not a fault

# With --signal=B:USR1@..., or scancel --batch, only this shell gets the signal, so it passes it on.
told_to_stop=
running= # the launcher's process id
trap 'told_to_stop=1; [[ -z $running ]] || kill -USR1 "$running" 2>/dev/null || true' USR1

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
# and $planned_stop. A limit is used in place of --signal, which Slurm may send a minute early, even before the ranks can
# catch it.
launch_all() {
    local left limit scratch status=0
    result='' planned_stop=''
    find_launcher || return $((${SLURM_RESTART_COUNT:-0} ? 1 : 2)) # one worked before the requeue, so try again
    left=$(seconds_left) || { say "Slurm does not say when this job ends, so nothing is launched" && planned_stop=1; }
    [[ -z $planned_stop$told_to_stop ]] || return $STOPPED
    limit=${left:+$((left > 20 ? left - 10 : 10))}
    scratch=$(mktemp -d) || return 1
    prepare_launch "$tasks"
    NQ_STOP_MARK=$scratch/planned_stop "${command[@]}" ${limit:+--time-limit "$limit"} "$@" </dev/stdin >"$scratch/out" &
    running=$!
    await_launch "${limit:+$((limit + 6))}" || status=$?
    running=
    result=$(<"$scratch/out")
    [[ ! -e $scratch/planned_stop ]] || planned_stop=1
    rm -rf "$scratch"
    return "$status"
}

may_launch_again() {
    local left
    [[ -z $planned_stop$told_to_stop ]] && left=$(seconds_left) && ((${left:-60} > 20))
}

# give_up STATUS: says why no further launch is worth it.
give_up() {
    local advice="The messages above name the cause; remove it"
    [[ -z $planned_stop ]] || advice="The last was stopped before it had finished a unit; ask for more time"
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
        # A finished directory is not enough; the result must have been printed too. With --unique, each launch
        # computes it anew from the directory's total, and may be stopped or fail while it does.
        lines=${lines_of_result:-$sizes}
        if [[ $finished == true && -z $planned_stop ]] &&
            ((status != STOPPED && status != 3 && $(grep -c . <<<"$result") >= lines)); then
            return 0
        fi
        fruitless=$((after > before ? 0 : fruitless + 1)) before=$after
        # Launching again does not cure a failed check (3) or a refusal (2). But a later launch may be refused only
        # because the ranks of an earlier one still hold the lock of a run with solutions.
        ((status != 3 && (status != 2 || launches > 1))) || return "$status"
        ((fruitless < MOST_FRUITLESS)) || { give_up "$status" && return 1; }
        may_launch_again || return $STOPPED
        say "the launch ended without a result (exit $status); launching again"
        sleep $((2 * fruitless))
        leave_out_lost_nodes
    done
}
