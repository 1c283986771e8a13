# shellcheck shell=bash
# shellcheck disable=SC2154 # the sourcing script sets $pid_dir
# Sourced by netns-cluster and slurm-sandbox: keeps track of the background processes that they start, by name, so that
# a later call can end exactly those. Each has a file NAME.pid in $pid_dir.

die() { echo "${0##*/}: $*" >&2; exit 1; }

# await SECONDS COMMAND...: polls until COMMAND succeeds.
await() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < end)) || return 1
        sleep 0.1
    done
}

# birth PID: the start time of a live process. It is kept in the pid file, so that a stale file never matches an
# unrelated process that was given the same pid.
birth() {
    local stat fields
    stat=$(cat "/proc/$1/stat" 2>/dev/null) || return 1
    read -ra fields <<<"${stat##*) }"
    [[ ${fields[0]} != Z ]] && echo "$(</proc/sys/kernel/random/boot_id)/${fields[19]}"
}

# record NAME PID
record() { echo "$2 $(birth "$2")" >"$pid_dir/$1.pid"; }

# pid_of NAME: prints it if that process is running.
pid_of() {
    local pid born
    [[ -f $pid_dir/$1.pid ]] && read -r pid born <"$pid_dir/$1.pid" &&
        [[ -n $born && $(birth "$pid") == "$born" ]] && echo "$pid"
}

gone() { ! pid_of "$1" >/dev/null; }

# end_process NAME SIGNAL SECONDS: sends the signal, and SIGKILL if the process is still there after so long.
end_process() {
    local pid
    pid=$(pid_of "$1") || return 0
    kill "-$2" "$pid" 2>/dev/null || true
    await "$3" gone "$1" || kill -KILL "$pid" 2>/dev/null || true
}
