# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: starts the program on the job's tasks, and starts it again if it ends without a result, as when a
# rank or a node has died. Each launch resumes from the run directory.
#
# A launcher's exit code does not tell how a launch went, so the program says that itself, with --events. Launching ends
# when it has finished, when the job's time is up, or when three launches in a row were fruitless: they saved nothing.

MOST_FRUITLESS=3 # in a row, over all requeues of the job
STOPPED=75       # the program's exit code for a count that can be resumed

fruitless=0
output= # of the last launch

# had EVENT: whether the last launch has printed that: saved, stopped or finished. A launcher may tag the lines.
had() { [[ $output == *"event: $1"* ]]; }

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

# launch_all ARGUMENT...: one launch on all tasks that are left, which stops before the job's time is up. Sets $output.
# A limit is used in place of --signal, which Slurm may send a minute early, even before the ranks can catch it.
launch_all() {
    local left limit file status=0
    output=
    find_launcher || return $((restarts ? 1 : 2)) # one worked before the requeue, so try again
    left=$(seconds_left)
    [[ -z $told_to_stop ]] || return $STOPPED
    limit=${left:+$((left > 20 ? left - 10 : 10))}
    file=$(mktemp) || return 1
    prepare_launch "$tasks"
    "${command[@]}" ${limit:+--time-limit "$limit"} --events "$@" </dev/stdin >"$file" &
    running=$!
    await_launch "${limit:+$((limit + 6))}" || status=$?
    running=
    output=$(<"$file")
    rm -f "$file"
    return "$status"
}

may_launch_again() {
    local left
    ! had stopped && [[ -z $told_to_stop ]] && left=$(seconds_left) && ((${left:-60} > 20))
}

# give_up STATUS: says why no further launch is worth it.
give_up() {
    local advice="The messages above name the cause; remove it"
    ! had stopped || advice="The last was stopped before it had finished a unit; ask for more time"
    say "giving up, as $MOST_FRUITLESS launches in a row saved nothing (the last with exit $1). $advice," \
        "then run: $(resubmit_command)"
}

# launch_until_done ARGUMENT...: gives 0 once the program has finished, or else the job's exit code.
launch_until_done() {
    local launches status
    for ((launches = 1; ; launches++)); do
        launch_all "$@" && status=0 || status=$?
        ! had finished || return 0
        had saved && fruitless=0 || fruitless=$((fruitless + 1))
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
