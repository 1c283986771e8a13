#!/usr/bin/env bats
# A job uses what Slurm gave it, however it was submitted. The nodes here have SMT and differ in size, memory is a
# resource, and no array index is above 3.
# shellcheck disable=SC2016,SC2030,SC2031 # tasks expand their own variables, and a helper runs in the subshell of its test
# shellcheck source=tests/cli/slurm.bash
source "$BATS_TEST_DIRNAME/slurm.bash"

export SLURM_SANDBOX_N1="Sockets=1 CoresPerSocket=3 ThreadsPerCore=2"
export SLURM_SANDBOX_N2="Sockets=1 CoresPerSocket=2 ThreadsPerCore=2"
export SLURM_SANDBOX_SETTINGS="SelectTypeParameters=CR_Core_Memory DefMemPerCPU=100 MaxArraySize=4"

# spy PROGRAM: makes bin/spy, which runs it. Each task of a launch first notes its node, its arguments and its binding.
spy() { stand_in spy "[[ \$1 == describe ]] || echo \"\$SLURMD_NODENAME \$* \${SLURM_CPU_BIND:-}\" >>tasks; exec '$1' \"\$@\""; }

# nodes_of WORDS: those of the tasks whose arguments had the words.
nodes_of() { grep -e "$1" tasks | cut -d ' ' -f 1 | sort | xargs; }

# allocation_of JOB
allocation_of() { scontrol --details show job "$1" | grep -oE '(TRES|CPU_IDs|CPUs/Task|ReqB:S:C:T|OverSubscribe)=\S*'; }

@test "a job that is submitted from a step of an array's job takes nothing from it" {
    spy "$nq"
    export NQ_PROGRAM=$PWD/bin/spy
    completes --array=2 -n 1 -c 2 --mem=3G --wrap "srun --mpi=pmix -c 2 --label --cpu-bind=map_cpu:0 \
        sbatch --output log -N 2 --ntasks-per-node=2 '$scripts/count.sbatch' 12"
    holds '.count == "14200" and .ranks == 4 and .threads == 1' runs/n-12/result.json
    [[ $(tail -n 1 log) == 14200 && $(<tasks) != *map_cpu* && $(<log) != *"these failed"* ]]
    [[ $(cat runs/n-12/jobs/*) != *_2\"* ]]
}

@test "whole nodes are filled, under srun and under mpirun, whose trial spans both" {
    spy "$nq"
    for launcher in srun mpirun; do
        rm -f tasks
        NQ_PROGRAM=$PWD/bin/spy NQ_LAUNCHER=$launcher completes -N 2 --exclusive "$scripts/count.sbatch" 12 -o $launcher
        holds '.count == "14200" and .ranks == 5 and .threads == 2' $launcher/result.json
        [[ $(nodes_of --events) == "n1 n1 n1 n2 n2" && $(nodes_of version,ranks) == "n1 n2" ]]
    done
    completes -w n1 --exclusive --hint=nomultithread "$scripts/count.sbatch" 12 -o cores
    holds '.ranks == 1 and .threads == 3' cores/result.json
}

@test "without its environment a job still knows a planned stop, and the printed command has its settings and its allocation" {
    stand_in stalled "NQ_RIG=stall NQ_RIG_UNIT=100 exec '$rigged' \"\$@\""
    export SBATCH_EXPORT=NONE
    for shape in "-N 2 --exclusive" "-N 2 --ntasks-per-node=1 -c 2 --threads-per-core=1 --mem=1536M"; do
        rm -rf run log
        ln -sf bin/stalled program
        # shellcheck disable=SC2086 # several options
        first=$(sbatch --parsable --output log $shape "$scripts/count.sbatch" NQ_PROGRAM="$PWD/program" 12 -o run --time-limit 2)
        await 60 queue_is_empty
        [[ $(scontrol show job "$first") == *ExitCode=75:0* && $(<log) != *"launching again"* ]]
        command=$(sed -n 's/.*to continue, run: //p' log)
        spy "$nq"
        ln -sf bin/spy program
        second=$(SBATCH_OUTPUT=log bash -c "$command --time-limit 1m")
        await 60 queue_is_empty
        [[ $(tail -n 1 log) == 14200 && $(allocation_of "$first") == "$(allocation_of "${second##* }")" ]]
        rm tasks
    done
}

@test "and it finds the libraries and the mpirun of the module that built the program" {
    mkdir -p module/{bin,lib}
    stand_in mpirun 'touch launched; exec "$real" "$@"'
    mv bin/mpirun module/bin
    ln -s "$(command -v mpicc)" module/bin
    LD_LIBRARY_PATH=$PWD/module/lib cmake -S "$tests/.." -B built -DMPI_C_COMPILER="$PWD/module/bin/mpicc" >/dev/null
    # This copy of the program wants the MPI library by a name that only the module has.
    ln -s "$(ldd "$nq" | awk '$1 ~ /^libmpi\.so/ { print $3 }')" "module/lib/$(ldd "$nq" | grep -om 1 'libmpi\.so\S*' | sed 's/mpi/MPI/; q')"
    LC_ALL=C sed 's/libmpi\.so/libMPI.so/' "$nq" >built/nqueens-mpi
    chmod +x built/nqueens-mpi
    run ! built/nqueens-mpi 8
    NQ_LAUNCHER=mpirun completes --export=NQ_LAUNCHER -N 2 -n 2 "$scripts/count.sbatch" NQ_PROGRAM="$PWD/built/nqueens-mpi" 8
    [[ -e launched && $(tail -n 1 log) == 92 ]]
}

@test "the line of estimate gets whole cores" {
    command=$("$nq" estimate 12 --nodes 2 --cores-per-node 2 --memory-per-node 4G --time-limit 0.1 | grep -o 'sbatch .*')
    id=$(SBATCH_OUTPUT=log bash -c "$command")
    await 60 queue_is_empty
    [[ $(scontrol show job "${id##* }") == *" NumCPUs=8 "* ]]
    holds '.ranks == 2 and .threads == 2' runs/n-12/result.json
}

@test "a job requeues without reading the run" {
    # Here the run is so large that only a count, which heeds its time limit, ever gets through its records.
    stand_in program "[[ \$1 != describe || ! \$3 =~ units_done|counted|finished ]] || exec sleep 600
        NQ_RIG=stall NQ_RIG_UNIT=100 exec '$rigged' \"\$@\""
    stand_in scontrol '[[ $1 != requeue ]] && exec "$real" "$@"; touch requeued'
    NQ_PROGRAM=$PWD/bin/program submit -n 1 "$scripts/requeue.sbatch" 12 -o run --time-limit 2
    await 30 test -e requeued
    [[ -z $(find run -name '.job-*') ]] # it knows that it has saved something
}

@test "an array of three counts any parts, from the list that status prints" {
    run ! sbatch --array=4 "$scripts/array.sbatch" 12
    "$nq" 12 -o run --part 1-3,5-9,13-17/20
    missing=$("$nq" status run | grep -oP 'missing: \K\S+')
    [[ $missing == 4,10-12,18-20 ]]
    completes --array=1-3 -n 1 "$scripts/array.sbatch" NQ_PARTS="$missing/20" 12 -o run
    holds '.count == "14200"' run/result.json
    [[ $(grep -c ^subtotal log) == 3 ]]
    completes --array=0-2 -n 1 "$scripts/verify.sbatch" NQ_PARTS=1001,1003/1500 run --sample all
    [[ $(echo run-audit/part-*) == "run-audit/part-1001-of-1500 run-audit/part-1003-of-1500" && $(<log) == *"gets none"* ]]
}

@test "idle cores get a warning, unless they are plainly meant" {
    # All count at once, for long enough to be warned, in one allocation of ten CPUs.
    cat >launches <<'END'
#!/bin/bash
try() { NQ_RIG=stall NQ_RIG_UNIT=0 "${@:2}" --time-limit 9 2>"$1" & }
count=("$1" 12)
try srun srun --overlap --mpi=pmix -N 2 -n 2 "${count[@]}"
try mpirun env SLURM_OVERLAP=1 mpirun -np 1 "${count[@]}"
try chosen srun --overlap --mpi=pmix -N 2 -n 2 "${count[@]}" --threads 1
try farm srun --overlap --mpi=none -N 2 -n 2 "${count[@]}" --part 1/2
try step srun --overlap --mpi=pmix -N 1 -n 1 "${count[@]}"
wait
END
    completes -N 2 --exclusive launches "$rigged"
    for launch in srun mpirun chosen farm step; do grep -q "stopped by" $launch; done
    [[ $(grep -c "cores that Slurm gave it.*--ntasks-per-node" srun mpirun chosen farm step | xargs) == "srun:1 mpirun:1 chosen:0 farm:0 step:0" ]]
    run ! grep "Slurm gave" chosen farm step
}
