# shellcheck shell=bash
# shellcheck disable=SC2034 # the tests use these variables
# Gives a file of tests a real Slurm of its own: two nodes of two CPUs, unless it describes others (tools/slurm-sandbox).
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

sandbox=$tests/tools/slurm-sandbox
scripts=$tests/../jobs
has_slurm() { PATH=$PATH:/usr/sbin command -v slurmctld munged; }

setup_file() {
    has_slurm >/dev/null || return 0
    NQ_SANDBOX=$(mktemp -d /tmp/nqueens-slurm.XXXXXX) # its sockets need a short path
    export NQ_SANDBOX
    "$sandbox" start "$NQ_SANDBOX" 3>&-
}

teardown_file() {
    [[ -n ${NQ_SANDBOX:-} ]] || return 0
    "$sandbox" stop "$NQ_SANDBOX"
    rm -rf "$NQ_SANDBOX"
}

setup() {
    needs "slurm-wlm and munge" has_slurm
    cd "$BATS_TEST_TMPDIR" || return
    eval "$("$sandbox" env "$NQ_SANDBOX")"
    [[ $build -ef $tests/../build ]] || export NQ_PROGRAM=$nq
}

teardown() {
    [[ -n ${NQ_SANDBOX:-} ]] || return 0
    cat log* 2>/dev/null || true
    kill_job
    "$sandbox" revive "$NQ_SANDBOX" 3>&-
    scancel --partition=debug
    await 60 queue_is_empty
}

queue_is_empty() { [[ -z $(squeue -h) ]]; }
submit() { sbatch --quiet --output log "$@"; }

# completes SBATCH_ARGUMENT...: submits a job and gives its exit code, or 128 plus the signal that killed it. For an
# array it gives the largest. sbatch --wait would sleep for up to 32 s.
completes() {
    local id
    id=$(sbatch --parsable --output log "$@") || return
    await 200 queue_is_empty || return 124
    return "$(scontrol show job "$id" | grep -oP ' ExitCode=\K\d+:\d+' |
        awk -F : '{ print $2 ? 128 + $2 : $1 }' | sort -n | tail -n 1)"
}

# stand_in NAME SCRIPT: puts a command of that name first on the PATH. $real in the script is the one that it hides.
stand_in() {
    mkdir -p bin
    printf '#!/bin/bash\nreal=%q\n%s\n' "$(command -v "$1")" "$2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

# times_in_log WORDS
times_in_log() { grep -cF -- "$1" log || true; }
