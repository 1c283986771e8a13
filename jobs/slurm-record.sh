# shellcheck shell=bash
# shellcheck disable=SC2034 # the other parts of slurm.sh use these variables
# A part of slurm.sh: reads Slurm's record of this job. Unlike the environment, it holds nothing of other jobs.

# retry COMMAND...: a busy controller fails a request now and then, so this tries for about a minute.
retry() {
    local pause
    for pause in 1 2 4 8 15 30; do
        "$@" && return
        sleep "$pause"
    done
    "$@"
}

# Sets $record, or leaves it as it was. One job of an array has the number of the whole, for which Slurm shows them all.
read_record() {
    local line
    line=$(SLURM_TIME_FORMAT=%s scontrol --oneliner show job "$SLURM_JOB_ID" | grep "^JobId=$SLURM_JOB_ID ") && record=$line
}

# field NAME: prints its value in the record, or nothing if it has none.
field() { [[ ! $record =~ \ $1=([^ ]*) || ${BASH_REMATCH[1]} == '(null)' ]] || echo "${BASH_REMATCH[1]}"; }

# Prints the seconds until Slurm ends this job, or nothing if it has no limit. The limit may have been changed.
seconds_left() {
    read_record || true
    [[ ! $(field EndTime) =~ ^[0-9]+$ ]] || echo $((BASH_REMATCH[0] - $(date +%s)))
}

# Nothing can be launched or requeued without the controller, so this waits long enough for it to restart.
retry retry read_record || { say "Slurm does not answer about job $SLURM_JOB_ID" && exit 75; }
job=$SLURM_JOB_ID
[[ -z $(field ArrayJobId) ]] || job=$(field ArrayJobId)_$(field ArrayTaskId)
restarts=$(field Restarts)
