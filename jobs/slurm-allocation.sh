# shellcheck shell=bash
# shellcheck disable=SC2034 # the other parts of slurm.sh use these variables
# A part of slurm.sh: lays the tasks out on the job's nodes, and leaves out nodes that no longer answer.

# Prints a number for each node, from Slurm's 64(x3),32.
expand() {
    local group i
    for group in ${1//,/ }; do
        [[ $group =~ ^([0-9]+)(\(x([0-9]+)\))?$ ]]
        for ((i = 0; i < ${BASH_REMATCH[3]:-1}; i++)); do echo "${BASH_REMATCH[1]}"; done
    done
}

# What Slurm gave the job. The arrays have an entry for each node.
mapfile -t node_names < <(scontrol show hostnames "$SLURM_JOB_NODELIST")
mapfile -t node_cpus < <(expand "$SLURM_JOB_CPUS_PER_NODE")
mapfile -t node_tasks < <(expand "$SLURM_TASKS_PER_NODE")
cpus_per_task=$(field CPUs/Task)
[[ $(field NumTasks) =~ ^[1-9][0-9]*$ ]] && asked_tasks=${BASH_REMATCH[0]} || asked_tasks=${#node_names[@]}
IFS=: read -r tasks_per_node _ _ tasks_per_core <<<"$(field NtasksPerN:B:S:C)" # 0 or * if not asked for, like the next
IFS=: read -r _ _ _ threads_per_core <<<"$(field ReqB:S:C:T)"

# A job that names only its nodes, as with `-N 4 --exclusive`, has one task of one CPU on each. It gets the largest tasks
# that fill every node: one on each, or with nodes of 96 and 64 CPUs, three and two of 32.
fill_nodes() {
    local i other rest
    cpus_per_task=0 tasks_per_node=0
    for other in "${node_cpus[@]}"; do # Euclid's greatest common divisor
        while ((other)); do rest=$((cpus_per_task % other)) cpus_per_task=$other other=$rest; done
    done
    for i in "${!node_cpus[@]}"; do node_tasks[i]=$((node_cpus[i] / cpus_per_task)); done
}

# use_nodes INDEX...: sets $tasks to those on these nodes, and the variables from which launchers read the allocation.
use_nodes() {
    local i names=() counts=() cpus=() IFS=,
    tasks=0
    for i; do
        names+=("${node_names[i]}") counts+=("${node_tasks[i]}") cpus+=("${node_cpus[i]}")
        tasks=$((tasks + node_tasks[i]))
        ((node_tasks[i] * cpus_per_task <= node_cpus[i])) || export SLURM_OVERCOMMIT=1
    done
    SLURM_NODELIST=$(scontrol show hostlist "${names[*]}")
    export SLURM_NODELIST SLURM_JOB_NODELIST=$SLURM_NODELIST SLURM_JOB_NUM_NODES=$# SLURM_NNODES=$# \
        SLURM_TASKS_PER_NODE="${counts[*]}" SLURM_JOB_CPUS_PER_NODE="${cpus[*]}" SLURM_NTASKS=$tasks SLURM_NPROCS=$tasks
}

# Slurm takes minutes to mark a dead node as down, so each node is asked to run a task.
answering_nodes() {
    printf '%s\n' "${node_names[@]}" |
        xargs -P 32 -I NODE timeout -k 2 30 srun --mpi=none --nodes=1 --ntasks=1 --nodelist=NODE echo NODE 2>/dev/null || true
}

leave_out_lost_nodes() {
    local answering i kept=() lost=
    export SLURM_OVERLAP=1 # a step on a dead node never ends, and would keep the CPUs of all its nodes
    answering=$'\n'$(answering_nodes)$'\n'
    for i in "${!node_names[@]}"; do
        [[ $answering == *$'\n'${node_names[i]}$'\n'* ]] && kept+=("$i") || lost+=${lost:+,}${node_names[i]}
    done
    ((${#kept[@]})) || return 0 # not even this one, so it is the controller that does not answer
    [[ $lost != "$lost_nodes" ]] || return 0
    lost_nodes=$lost
    say "going on with ${#kept[@]} of ${#node_names[@]} nodes${lost:+; no answer from $lost}"
    use_nodes "${kept[@]}"
}

lost_nodes=
((asked_tasks * cpus_per_task > ${#node_names[@]})) || fill_nodes
use_nodes "${!node_names[@]}"
all_tasks=$tasks
((cpus_per_task == 1)) || export SLURM_CPUS_PER_TASK=$cpus_per_task
[[ $tasks_per_node != [1-9]* ]] || export SLURM_NTASKS_PER_NODE=$tasks_per_node
[[ $tasks_per_core != [1-9]* ]] || export SLURM_NTASKS_PER_CORE=$tasks_per_core
[[ $threads_per_core != [1-9]* ]] || export SLURM_THREADS_PER_CORE=$threads_per_core
