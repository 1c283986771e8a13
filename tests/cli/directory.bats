#!/usr/bin/env bats
# A directory that is not ours to write is refused untouched, and a damaged one is counted again where it has to be.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# refused WORDS ARGUMENT...: with -o run, it is exit 2 and changes nothing.
refused() { untouched run fails 2 "$1" "$nq" "${@:2}" -o run; }

@test "another problem is refused" {
    "$nq" 12 -o run
    refused "it counts N=12, not N=13" 13
    refused "its depth is 2, not 3" 12 -k 3
    refused "its method is prefix, not split" 12 --method split
    refused "without --no-symmetry" 12 --no-symmetry
    refused "no --prefix or --board" 12 --prefix 1
    refused "its --solutions is none" 12 --solutions
    refused "not a range" 11..12
}

@test "unrelated files, a newer format and an edited run.json are refused" {
    mkdir run
    echo keep >run/thesis.tex
    refused "thesis.tex" 12
    refused "thesis.tex" 11..12
    rm run/thesis.tex
    "$nq" 12 -o run
    sed -i 's/"format": 3/"format": 4/' run/run.json
    refused "newer than this release" 12
    sed -i 's/"format": 4/"format": 3/; s/"n": 12/"n": 13/' run/run.json
    refused "is damaged" 13
}

@test "another run's count file is refused" {
    "$nq" 12 -o run
    "$nq" 11 -o other
    cp other/counts/* run/counts
    refused "belongs to another run" 12
}

@test "parts that were renamed, or are of another problem, are refused" {
    "$nq" 12 --part 1/2 -o run
    "$nq" 13 --part 2/2 -o other
    cp -r run/part-0001-of-0002 run/part-0002-of-0002
    refused "holds part 1 of 2; give it its own name back" 12
    rm -r run/part-0002-of-0002
    cp -r other/part-0002-of-0002 run
    refused "run/part-0002-of-0002 holds another run: it counts N=13, not N=12" 12
}

@test "a part that has to be counted again takes the result of the whole away" {
    "$nq" 12 --part 1/2 -o run
    "$nq" 12 --part 2/2 -o run
    "$nq" -o run
    sed -i 1d run/part-0002-of-0002/counts/*
    "$nq" -o run --part 2/2
    [[ ! -e run/result.json && -e run/part-0002-of-0002/result.json ]]
    gives 14200 "$nq" -o run
}

@test "a count file that is cut, changed, deleted or there twice resumes to the exact total" {
    for method in prefix split; do
        rm -rf whole
        ranks 2 "$nq" 13 --method "$method" -o whole
        file=run/counts/$(basename whole/counts/rank-0001.*)
        for damage in "truncate -s -20 $file" "sed -i 1s/[0-9]/99/3 $file" "rm $file" "cp $file run/counts/copy.tsv" \
            "cat whole/counts/* >>$file" "rm run/result.json" "sed -i s/73712/73720/ run/result.json"; do
            rm -rf run
            cp -r whole run
            eval "$damage"
            gives 73712 "$nq" 13 -o run
            [[ $damage == @(rm|cp|cat)* || $stderr == *warning* ]]
            run -0 "$nq" verify run
        done
    done
}

@test "a directory or a file that cannot be created fails before any counting" {
    touch file
    fails 1 "file/run" ranks 2 "$nq" 26 -o file/run
    fails 75 "time limit" "$nq" 22 --method prefix -o run --time-limit 0.01
    rm -rf run/counts
    ln -s /proc/sys run/counts
    fails 1 "cannot create run/counts/rank-0000." ranks 3 "$nq" 22 -o run
}

@test "there may be more ranks than the master may open files" {
    needs "Open MPI" bash -c 'mpirun --version | grep -q "Open MPI"'
    # shellcheck disable=SC2016 # expanded by each rank
    gives 14200 ranks 36 sh -c '[ "$OMPI_COMM_WORLD_RANK" != 0 ] || ulimit -n 32; exec "$0" 12 -o run' "$nq"
    only run/counts/rank-0035.*
}

@test "a disk that fills ends the job, which resumes once there is room" {
    needs "mount namespaces" on_small_disk 1m true
    # shellcheck disable=SC2016 # expanded in the namespace
    run -0 on_small_disk 64k '
        "$nq" 17 -o disk/run --time-limit 0.001 || true
        cat /dev/zero >disk/filler || true
        "$nq" 17 -o disk/run || echo "exit $?"
        cp -r disk/run run'
    [[ $output == *"cannot write disk/run/counts/rank-0000."*": No space left"*"exit 1" ]]
    gives 95815104 "$nq" 17 -o run
}

@test "a large job makes at most 64 count files, and status keeps to one screen" {
    gives 2680 ranks 66 "$nq" 11 -k 3 --solutions -o run
    (($(find run/counts -type f | wc -l) == 33 && $(find run/solutions -type f | wc -l) == 66))
    lists run 11
    rm run/result.json
    sed -i '/\t65\t0\t/d' run/counts/rank-0064.* # as a crash leaves it
    gives 2680 "$nq" -o run
    "$nq" list 11 | cmp - <(sort -V run/solutions/*)
    run -0 "$nq" status run
    ((${#lines[@]} < 10))
    run -0 "$nq" status run --ranks
    ((${#lines[@]} > 60))
    "$build/fabricate" campaign 9000 3 3000
    gives 0 "$nq" merge campaign
    holds '(.per_rank | length) == 141 and ([.per_rank[].units] | add) == .units and .ranks == 3000' campaign/result.json
    run -0 "$nq" status campaign --ranks --json
    holds '(.per_rank | length) == 9000'
}
