# shellcheck shell=bash
# shellcheck disable=SC2154 # the other parts of slurm.sh set these variables
# A part of slurm.sh: sees that a count can go on in a later job when this one's time is up. `count` has the program
# print the sbatch command that resumes it, and `count_or_requeue` puts the job back in the queue.

submitted=("$@")

# Prints sbatch's options for an allocation like this one, one on each line.
allocation_options() {
    local limit input
    limit=$(squeue -h -j "$job" -o %l 2>/dev/null) || limit=
    [[ -f /dev/stdin ]] && input=$(readlink -f /dev/stdin) || input= # of sbatch --input, for a --board -
    printf '%s\n' "--chdir=$PWD" "--partition=$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+"--account=$SLURM_JOB_ACCOUNT"} \
        ${SLURM_JOB_QOS:+"--qos=$SLURM_JOB_QOS"} "--nodes=$all_node_count" "--ntasks=$all_tasks" \
        ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} ${SLURM_MEM_PER_NODE:+"--mem=$SLURM_MEM_PER_NODE"} \
        ${SLURM_MEM_PER_CPU:+"--mem-per-cpu=$SLURM_MEM_PER_CPU"} ${limit:+"--time=$limit"} ${input:+"--input=$input"}
}

# Prints the command that submits this job again.
resubmit_command() {
    local name options
    mapfile -t options < <(allocation_options)
    for name in NQ_PROGRAM NQ_LAUNCHER NQ_PARTS SLURM_MPI_TYPE; do
        [[ -z ${!name:-} ]] || printf '%s=%q ' "$name" "${!name}"
    done
    printf sbatch
    printf ' %q' "${options[@]}" ${resubmit_options:+"$resubmit_options"} "$jobs/${script:-count.sbatch}" ${submitted[0]+"${submitted[@]}"}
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
    if ((${SLURM_RESTART_COUNT:-0} >= ${NQ_MAX_RESTARTS:-1000})); then
        say "not requeueing, as NQ_MAX_RESTARTS is ${NQ_MAX_RESTARTS:-1000}; to continue, run: $NQ_RESUME_COMMAND"
    elif ((fruitless)) && ! { mkdir -p "$(dirname "$tally")" && echo "$fruitless" >"$tally"; }; then
        say "not requeueing, as the launch saved nothing and $tally cannot be written"
    else
        echo "requeueing job $job" >&2
        retry scontrol requeue "$job" || say "Slurm does not requeue this job; to continue, run: $NQ_RESUME_COMMAND"
    fi
    exit "$STOPPED"
}
