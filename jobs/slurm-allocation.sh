# shellcheck shell=bash
# shellcheck disable=SC2034 # the other parts of slurm.sh use these variables
# A part of slurm.sh: finds out how much time this job has left, and which of its nodes still answer.

job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}

# all_* is what Slurm gave the job. $tasks is the number of tasks on the nodes that are not lost.
all_nodes=$SLURM_JOB_NODELIST
all_tasks_per_node=$SLURM_TASKS_PER_NODE
all_node_count=$SLURM_JOB_NUM_NODES
all_tasks=${SLURM_NTASKS:-$((SLURM_JOB_NUM_NODES * ${SLURM_NTASKS_PER_NODE:-1}))}
tasks=$all_tasks
lost_nodes=

# retry COMMAND...: a busy controller fails a request now and then, so this tries for about a minute.
retry() {
    local pause
    for pause in 1 2 4 8 15 30; do
        "$@" && return
        sleep "$pause"
    done
    "$@"
}

# One try of seconds_left. It asks squeue, then SLURM_JOB_END_TIME (from Slurm 23.02), then scontrol.
ask_seconds_left() {
    local left end
    left=$(squeue -h -j "$job" -o %L) || left=
    if [[ $left =~ ^((([0-9]+)-)?([0-9]+):)?([0-9]+):([0-9]+)$ ]]; then
        local days=${BASH_REMATCH[3]:-0} hours=${BASH_REMATCH[4]:-0} minutes=${BASH_REMATCH[5]} seconds=${BASH_REMATCH[6]}
        echo $((((10#$days * 24 + 10#$hours) * 60 + 10#$minutes) * 60 + 10#$seconds))
        return
    fi
    [[ $left != UNLIMITED ]] || return 0
    end=${SLURM_JOB_END_TIME:-$(SLURM_TIME_FORMAT=%s scontrol show job "$job" | sed -n 's/.* EndTime=\([^ ]*\).*/\1/p')}
    [[ $end == Unknown ]] || { [[ $end =~ ^[0-9]+$ ]] && echo $((end - $(date +%s))); }
}

# Prints the seconds until Slurm ends this job, or nothing if it has no limit. Fails if Slurm does not say.
seconds_left() { retry ask_seconds_left; }

# Prints each of the job's nodes with its number of tasks, which Slurm writes as 64(x3),32.
nodes_with_tasks() {
    local group i
    for group in ${all_tasks_per_node//,/ }; do
        [[ $group =~ ^([0-9]+)(\(x([0-9]+)\))?$ ]]
        for ((i = 0; i < ${BASH_REMATCH[3]:-1}; i++)); do echo "${BASH_REMATCH[1]}"; done
    done | paste <(scontrol show hostnames "$all_nodes") -
}

# Slurm takes minutes to mark a dead node as down, so each node is asked to run a task.
answering_nodes() {
    scontrol show hostnames "$all_nodes" |
        xargs -P 32 -I NODE timeout -k 2 30 srun --mpi=none --nodes=1 --ntasks=1 --nodelist=NODE echo NODE 2>/dev/null || true
}

# Narrows the allocation to the nodes that answer, for srun and for the launchers that read it from Slurm's variables.
leave_out_lost_nodes() {
    local answering node count nodes=() per_node=() lost=() total=0 IFS=$' \t\n'
    export SLURM_OVERLAP=1 # a step on a dead node never ends, and would keep the CPUs of all its nodes
    answering=$'\n'$(answering_nodes)$'\n'
    while read -r node count; do
        if [[ $answering == *$'\n'$node$'\n'* ]]; then
            nodes+=("$node") per_node+=("$count") total=$((total + count))
        else
            lost+=("$node")
        fi
    done < <(nodes_with_tasks)
    ((${#nodes[@]})) || return 0 # not even this one, so it is the controller that does not answer
    [[ -n ${SLURM_NTASKS:-} ]] && tasks=$total || tasks=$((all_tasks * ${#nodes[@]} / all_node_count))
    IFS=,
    [[ ${lost[*]:-} != "$lost_nodes" ]] || return 0
    lost_nodes=${lost[*]:-}
    say "going on with ${#nodes[@]} of $all_node_count nodes${lost_nodes:+; no answer from $lost_nodes}"
    export SLURM_JOB_NODELIST="${nodes[*]}" SLURM_NODELIST="${nodes[*]}" SLURM_TASKS_PER_NODE="${per_node[*]}" \
        SLURM_JOB_NUM_NODES=${#nodes[@]} SLURM_NNODES=${#nodes[@]}
    [[ -z ${SLURM_NTASKS:-} ]] || export SLURM_NTASKS=$tasks SLURM_NPROCS=$tasks
}
