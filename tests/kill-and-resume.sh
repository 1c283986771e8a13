#!/usr/bin/env bash
# Kills runs at random moments and resumes them, each to the exact total and a clean audit.
#
#   tests/kill-and-resume.sh ROUNDS [SEED]
#
# A round is one run, by one of the methods or with shards. It is killed twice, on 1 to 4 ranks, with SIGKILL to a
# worker, the master or everything, at any moment from start-up to just after its end. NQ_BUILD is the build directory.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
build=${NQ_BUILD:-$tests/../build}
# shellcheck source=tests/tools/mpi-env.sh
source "$tests/tools/mpi-env.sh"
rounds=${1:?usage: kill-and-resume.sh ROUNDS [SEED]} seed=${2:-1}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TMPDIR=$scratch # for what a killed mpirun leaves behind
export OMPI_MCA_btl_vader_backing_directory=$scratch

descendants() {
    local child
    for child in $(pgrep -P "$1"); do
        descendants "$child"
        echo "$child"
    done
}

# kill_once PAUSE_US ARGUMENT...: the pause for each unit makes a whole run last about three seconds.
kill_once() {
    local ranks=$((1 + RANDOM % 4)) moment=$((RANDOM % 3000)) choice=$RANDOM job pids
    NQ_RIG=slow NQ_RIG_PAUSE_US=$(($1 * ranks)) timeout -k 1 60 mpirun -np "$ranks" "$build/nqueens-rigged" "${@:2}" \
        >"$scratch/out" 2>"$scratch/err" </dev/null &
    job=$!
    sleep "$((moment / 1000)).$(printf %03d $((moment % 1000)))"
    mapfile -t pids < <(descendants "$job") # the ranks come first
    if ((choice % 3 && ${#pids[@]} > ranks)); then
        pids=("${pids[choice % ranks]}")
    fi
    ((${#pids[@]} == 0)) || kill -KILL "${pids[@]}" 2>/dev/null || true
    wait "$job" 2>/dev/null || (($? != 124)) || fail "the job hung after the kill"
    ! grep -x '[0-9]\+' "$scratch/out" | grep -qvx "$total" || fail "a killed job printed a wrong number"
}

fail() {
    echo "round $round of seed $seed: $*" >&2
    cat "$scratch/err" >&2
    exit 1
}

RANDOM=$seed
midway=0
for ((round = 1; round <= rounds; round++)); do
    run=$scratch/run
    rm -rf "$run"
    case $((round % 3)) in
        0) total=14200 pause=600 options=(12 --method prefix) ;;
        1) total=2279184 pause=600 options=(15 --method split) ;;
        2) total=14200 pause=3000 options=(12 --solutions) ;;
    esac
    for _ in 1 2; do
        kill_once "$pause" "${options[@]}" -o "$run"
    done
    answer=$(timeout 60 "$build/nqueens-mpi" "${options[@]}" -o "$run" 2>"$scratch/err") || fail "the resume failed"
    [[ $answer == "$total" ]] || fail "the resume gave $answer, not $total"
    ! grep -q "resuming at" "$scratch/err" || midway=$((midway + 1))
    "$build/nqueens-mpi" verify "$run" --quiet 2>"$scratch/err" || fail "the run fails verification"
    [[ ${options[1]} != --solutions ]] || cmp <("$build/nqueens-mpi" list "$run") <("$build/nqueens-mpi" list 12) ||
        fail "the shards differ from the list"
done
echo "seed $seed: all $rounds rounds gave the exact total; $midway of the last resumes began midway"
