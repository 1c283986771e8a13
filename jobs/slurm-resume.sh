# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: sees that a count can go on in a later job when this one's time is up. `count` prints the
# sbatch command that resumes it, and `count_or_requeue` puts the job back in the queue.

submitted=("$@")

# Prints sbatch's options for an allocation like this one, one on each line. Those that end in = do not apply.
allocation_options() {
    megabytes() { field "$1" | LC_ALL=C numfmt --from=iec --to-unit=1048576; } # Slurm shows 1.50G, but does not take it
    printf '%s\n' "--chdir=$PWD" "--partition=$(field Partition)" "--account=$(field Account)" "--qos=$(field QOS)" \
        "--constraint=$(field Features)" "--time=$(field TimeLimit)" "--nodes=${#node_names[@]}" \
        "--ntasks-per-node=${SLURM_NTASKS_PER_NODE:-}" "--ntasks-per-core=${SLURM_NTASKS_PER_CORE:-}" \
        "--threads-per-core=${SLURM_THREADS_PER_CORE:-}" "--mem=$(megabytes MinMemoryNode)" \
        "--mem-per-cpu=$(megabytes MinMemoryCPU)"
    ((asked_tasks != all_tasks)) || echo "--ntasks=$all_tasks" # otherwise their number follows from the nodes' CPUs
    (($(field CPUs/Task) == 1)) || echo "--cpus-per-task=$cpus_per_task"
    [[ $(field OverSubscribe) != NO ]] || echo --exclusive
    [[ ! -f /dev/stdin ]] || echo "--input=$(readlink -f /dev/stdin)" # for a --board -
}

# Prints the command that submits this job again.
resubmit_command() {
    local name options settings=()
    mapfile -t options < <(allocation_options | grep -v '^[^=]*=$')
    for name in NQ_PROGRAM NQ_LAUNCHER NQ_TRIAL_SECONDS NQ_PARTS NQ_MAX_RESTARTS SLURM_MPI_TYPE; do
        [[ -z ${!name:-} ]] || settings+=("$name=${!name}")
    done
    printf sbatch
    printf ' %q' "${options[@]}" ${resubmit_options:+"$resubmit_options"} "$jobs/${script:-count.sbatch}" \
        ${settings[0]+"${settings[@]}"} ${submitted[0]+"${submitted[@]}"}
}

# count N [OPTION...]: counts on all tasks into a run directory. Prints the result, and sets $result to it. Gives 75 if
# the time ran out.
count() {
    local directory status=0
    directory=$(run_directory "$@") || exit
    launch_until_done -o "$directory" "$@" || status=$?
    result=$(sed -E '/event: (saved|stopped|finished)\r?$/d' <<<"$output")
    [[ -z $result ]] || printf '%s\n' "$result"
    ((status != STOPPED)) || say "to continue, run: $(resubmit_command)"
    return "$status"
}

# count_or_requeue N [OPTION...]: like count, but if the time ran out it puts this job back in the queue and does not
# return. A file in the run directory carries $fruitless over to the job's next start.
count_or_requeue() {
    local tally status=0
    tally=$(run_directory "$@")/.job-$job || exit
    if [[ -e $tally ]]; then
        read -r fruitless <"$tally"
        rm -f "$tally"
    fi
    count "$@" || status=$?
    ((status == STOPPED)) || return "$status"
    if ((restarts >= ${NQ_MAX_RESTARTS:-1000})); then
        say "not requeueing, as NQ_MAX_RESTARTS is ${NQ_MAX_RESTARTS:-1000}"
    elif ((fruitless)) && ! { mkdir -p "$(dirname "$tally")" && echo "$fruitless" >"$tally"; }; then
        say "not requeueing, as the launch saved nothing and $tally cannot be written"
    else
        echo "requeueing job $job" >&2
        retry scontrol requeue "$job" || say "Slurm does not requeue this job"
    fi
    exit "$STOPPED"
}
