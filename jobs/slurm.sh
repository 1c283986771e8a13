# shellcheck shell=bash
# shellcheck disable=SC2034 # the other parts use these variables
# What the batch scripts beside it share; docs/cluster.md describes them. Each sources this file, and then calls `count`
# or `count_or_requeue` with the arguments for the program. Before that, it may set:
#
#   script             its own file name, for the command that submits it again (count.sbatch)
#   resubmit_options   one more option of sbatch for that command
#
# A batch script cannot find this file beside itself, as Slurm runs a copy of it from a spool directory. So each begins
# with the same command, which takes the folder from NQ_JOBS or from scontrol, and asks a busy controller again.
set -euo pipefail

# Settings may come before the program's arguments, as NQ_PARTS=100, since sbatch may not pass the environment on.
while [[ ${1:-} =~ ^(NQ_[A-Z_]+|SLURM_MPI_TYPE)= ]]; do
    export "${1?}"
    shift
done

source "$(dirname "${BASH_SOURCE[0]}")/find-program.sh"
[[ -n ${SLURM_JOB_ID:-} ]] || die "this is a batch script: submit it with sbatch"
source "$jobs/slurm-record.sh"      # what Slurm says of the job
source "$jobs/slurm-environment.sh" # what the launcher inherits
source "$jobs/slurm-allocation.sh"  # the tasks, on the nodes that are left
source "$jobs/slurm-launcher.sh"    # srun or mpirun, and its options
source "$jobs/slurm-relaunch.sh"    # launching again after a fault, within this job
source "$jobs/slurm-resume.sh"      # going on in a later job

# describe FIELDS ARGUMENT...: those fields of `nqueens-mpi describe`. Opening the input again rewinds a --board -.
describe() { "$program" describe --fields "$1" "${@:2}" </dev/stdin; }

# run_directory ARGUMENT...: the directory that a count with these arguments is kept in.
run_directory() { describe directory "$@"; }

# share_of LIST: prints this job's share of a list such as 7,1001-2500, when the jobs of its array divide it evenly.
share_of() {
    [[ $1 =~ ^[0-9]{1,7}(-[0-9]{1,7})?(,[0-9]{1,7}(-[0-9]{1,7})?)*$ ]] ||
        die "NQ_PARTS takes K or a list as in 7,1001-2500/4000"
    ((SLURM_ARRAY_TASK_COUNT == SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1)) ||
        die "with a list in NQ_PARTS, give --array one range, such as 1-100"
    awk -F - -v job=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN)) -v jobs="$SLURM_ARRAY_TASK_COUNT" '
        { for (part = $1 + 0; part <= $NF; part++) parts[count++] = part }
        END {
            begin = int(count * job / jobs); end = int(count * (job + 1) / jobs)
            for (i = begin; i < end; i++) {
                if (i == begin || parts[i] != parts[i - 1] + 1) printf "%s%d", (i > begin ? "," : ""), parts[i]
                else if (i + 1 == end || parts[i + 1] != parts[i] + 1) printf "-%d", parts[i]
            }
        }' <<<"${1//,/$'\n'}"
}

# choose_part ARGUMENT...: sets $part to what this job of an array gives to --part. That is its share of the list in
# NQ_PARTS, or else its index, which may begin at 0 or at 1.
choose_part() {
    local state range parts own offset=$((SLURM_ARRAY_TASK_MIN == 0))
    state=$(describe range,parts "$@") || exit
    read -r range parts <<<"$state"
    [[ $range == false ]] || die "an array of parts counts one N, not a range"
    NQ_PARTS=${NQ_PARTS:-$((parts > 0 ? parts : SLURM_ARRAY_TASK_MAX + offset))}
    own=$((SLURM_ARRAY_TASK_ID + offset))
    [[ $NQ_PARTS != */* ]] || own=$(share_of "${NQ_PARTS%/*}") || exit
    [[ -n $own ]] || { say "the array has more jobs than parts, and this one gets none" && exit 0; }
    part=$own/${NQ_PARTS#*/}
    NQ_PARTS=$part resubmit_options=--array=1
}
