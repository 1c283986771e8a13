#!/usr/bin/env bats
# Steps, shells and task farms under srun, and the choice of a launcher. It holds for every MPI.
# shellcheck disable=SC2016,SC2030,SC2031 # tasks expand their own variables, and a helper runs in the subshell of its test
# shellcheck source=tests/cli/slurm.bash
source "$BATS_TEST_DIRNAME/slurm.bash"

# The plugin of Slurm that this build's MPI speaks.
plugin() { [[ $("$nq" --version) == *MPICH* ]] && echo pmi2 || echo pmix; }
step() { timeout -k 5 60 srun --quiet "$@"; }

@test "copies of one whole count are refused, in every task" {
    run -2 --separate-stderr step -n 3 "$nq" 12
    [[ -z $output && $(grep -c "without an MPI that connects them" <<<"$stderr") == 1 ]]
    run -0 --separate-stderr step -n 3 sh -c '"$0" 12; echo $?' "$nq"
    [[ ${lines[*]} == "2 2 2" ]]
    gives 14200 step -n 1 "$nq" 12
}

@test "a task farm does the work of every task, whether or not MPI joins them" {
    for type in none "$(plugin)"; do
        step --mpi="$type" -n 4 sh -c '"$0" 14 -o "$1" --part $((SLURM_PROCID + 1))/4' "$nq" "$type"
        run -0 "$nq" status "$type" --json
        holds '.count == "365596" and .missing_parts == [] and [.per_rank[] | [.part, .rank]] == [[1, 0], [2, 0], [3, 0], [4, 0]]'
        run -0 --separate-stderr step --mpi="$type" -n 2 \
            sh -c '[ "$SLURM_PROCID" = 0 ] || set nonexistent; "$0" verify -q "$1"; echo "$SLURM_PROCID:$?"' "$nq" "$type"
        [[ $(sort <<<"$output" | xargs) == "0:0 1:2" && $stderr == *"'nonexistent' is not a directory"* ]]
    done
}

@test "tasks that MPI joins are one job, and the command that they print continues it" {
    gives $'1 3 0 2\n2 0 3 1' step --mpi="$(plugin)" -n 2 "$nq" list 4
    NQ_RIG=stall NQ_RIG_UNIT=100 run -75 step --mpi="$(plugin)" -n 3 "$rigged" 12 -o run --time-limit 2
    command=$(sed -n 's/.*to continue, run: //p' <<<"$output")
    gives 14200 timeout 60 bash -c "$command --time-limit 1m"
    holds '.ranks == 3' run/result.json
}

@test "no message is lost between ranks on one node and ranks on another" {
    for _ in 1 2 3; do
        gives 365596 step --mpi="$(plugin)" -N 2 -n 4 "$nq" 14 --silence-limit 10
    done
}

# in_shell SRUN_OPTION COMMAND: types the command into the shell of a step of four tasks.
in_shell() {
    needs script command -v script
    printf '%s </dev/null; echo "exit $?"; exit\n' "$2" >typed
    run timeout 60 script -qec "srun $1 -n 4 --pty bash --norc" /dev/null <typed
}

@test "the shell of srun --pty is one process, and a step that it starts is not" {
    for type in none "$(plugin)"; do
        in_shell --mpi="$type" "$nq 8 -o $type"
        [[ $output == *"92"$'\r\n'*"exit 0"* && -e $type/result.json ]]
    done
    in_shell --mpi=none "srun --overlap -n 2 sh -c '$nq 8; exit \$?'"
    [[ $output == *"without an MPI that connects them"*"exit 2"* ]]
}

@test "a job finds the plugin that its MPI speaks, or takes the user's" {
    completes -N 2 -n 4 "$scripts/count.sbatch" 14
    holds '.count == "365596" and .ranks == 4' runs/n-14/result.json
    grep -qE "launching with srun --mpi=$(plugin)(,|$)" log
    SLURM_MPI_TYPE=none completes -n 1 "$scripts/count.sbatch" 8
    grep -qx ".*launching with srun --mpi=none" log
    SLURM_MPI_TYPE=none completes -n 2 "$scripts/count.sbatch" 9
    grep -q "^  srun --mpi=none: exit 2: " log
    holds '.count == "352" and .ranks == 2' runs/n-09/result.json
}

@test "any launcher is taken with its options, and one that fails, hangs or starts one rank is named" {
    stand_in site-run 'echo "$*" >>calls; exec srun --mpi="$1" "${@:2}"'
    NQ_LAUNCHER="site-run $(plugin)" completes -n 3 "$scripts/count.sbatch" 12
    holds '.count == "14200" and .ranks == 3' runs/n-12/result.json
    [[ $(tail -n 1 calls) == "$(plugin) -n 3 "* ]]
    stand_in srun '[[ $* != *--mpi=list* ]] || exec "$real" "$@"; echo "plugin does not load" >&2; exit 1'
    stand_in mpirun 'exec sleep 60'
    stand_in mpiexec 'exec "${@:3}"'
    NQ_TRIAL_SECONDS=2 run -2 completes -n 2 "$scripts/count.sbatch" 13
    [[ $(<log) == *"no launcher starts"*"srun --mpi=pmix: exit 1: plugin does not load"*"mpirun: no answer in 2 s"* ]]
    [[ $(<log) == *"mpiexec: it did not start 2 ranks"*"set NQ_LAUNCHER"* && ! -e runs/n-13 ]]
}
