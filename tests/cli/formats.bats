#!/usr/bin/env bats
# Runs of every format and numbering open, resume and merge. Those in tests/stored were written by the program of their
# time, and must never be made again by a later one.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# finishes FORMAT NAME TOTAL ARGUMENT...: the stored run is unfinished and undamaged, resumes, and agrees with a recount.
finishes() {
    cp -r "$tests/stored/format-$1/$2" .
    run -0 "$nq" status "$2" --json
    holds '.units_done > 0 and .units_done < .units and .dropped_records == 0'
    gives "$3" ranks 2 "$nq" "${@:4}" -o "$2"
    holds ".format == 3 and contains($(jq 'del(.format)' "$tests/stored/format-$1/$2/run.json"))" "$2/run.json"
    (cd "$tests/stored/format-$1/$2" && find . -name 'rank-*' -exec cmp {} "$BATS_TEST_TMPDIR/$2/{}" \;) >differences
    [[ ! -s differences ]]
    run -0 "$nq" verify "$2" --sample all
}

@test "the stored runs of format 1 resume" {
    board=$tests/data/boards/diag-n08-id1-m2.txt
    finishes 1 prefix 73712 13
    finishes 1 split 14772512 16
    finishes 1 split-odd 95815104 17
    finishes 1 plain-split 201164 15 --prefix 5
    finishes 1 board-parts 72 --board "$board" --solutions
    lists board-parts --board "$board"
    lists "$tests/stored/format-1/bytes" 8
    lists "$tests/stored/format-1/zstd-unique" 8 --unique
}

# resumes_cleanly NAME TOTAL: three ranks take the run of format 1 up where it was, and find nothing to mend.
resumes_cleanly() {
    cp -r "$tests/stored/format-1/$1" .
    gives "$2" ranks 3 "$nq" -o "$1"
    [[ $stderr == *"resuming at"* && $stderr != *warning* ]]
    run -0 "$nq" verify "$1" --sample all
}

@test "stopped runs of format 1 resume without arguments and without a warning" {
    resumes_cleanly prefix 73712
    resumes_cleanly split 14772512
    resumes_cleanly split-odd 95815104
    resumes_cleanly stopped-shards 724
    lists stopped-shards 10
}

@test "a killed run of format 1 keeps its solutions" {
    cp -r "$tests/stored/format-1/killed-shards" run
    gives 724 "$nq" -o run
    lists run 10
}

@test "a run keeps its method, though auto now takes another" {
    cp -r "$tests/stored/format-1/auto-prefix" run
    gives "$("$nq" 18 --prefix 0 --method split -q)" ranks 2 "$nq" 18 --prefix 0 -o run
    [[ $stderr == *"resuming at"*"method prefix"* ]]
    [[ $("$nq" 18 --prefix 0 --fields method -q) == split ]]
}

@test "a finished part of format 1 is left as it is, and its run can be finished and audited" {
    cp -r "$tests/stored/format-1/split-parts" run
    untouched run "$nq" 16 --part 1/3 -o run
    gives 14772512 "$nq" 16 -o run
    "$nq" verify run --sample 3 -o audit
}

@test "the stored runs of format 2 resume" {
    finishes 2 prefix 73712 13
    finishes 2 split 14772512 16
    finishes 2 split-odd 95815104 17
    finishes 2 plain-split 201164 15 --prefix 5
    finishes 2 shard-parts 724 10 --solutions
    lists shard-parts 10
}

@test "the stored runs of format 3 resume" {
    finishes 3 shared 14772512 16
    finishes 3 prefix 73712 13
    finishes 3 shard-parts 724 10 --solutions
    lists shard-parts 10
    cp -r "$tests/stored/format-3/audit" .
    run -0 "$nq" report "$tests/stored/format-3/shared" audit --json
    holds '.repeated_work.units > 0 and .unlogged_work.units == 0 and any(.jobs[]; .ending == "killed")
           and (.audits[0] | .ok and .recounted_records > 0)'
    run -0 --separate-stderr "$nq" verify shared -o audit --json
    holds '.ok and .seed == 1850'
}

@test "runs and audits of all formats merge, where their numbering is the same" {
    stored=$tests/stored
    run -75 "$nq" merge run "$stored"/format-{1,2,3}/prefix
    (($(cat run/counts/* | sort -u | wc -l) == $(cat "$stored"/format-{1,2,3}/prefix/counts/* | wc -l)))
    untouched run run -75 "$nq" merge run "$stored"/format-{3,2,1}/prefix
    gives 73712 "$nq" -o run
    run -0 "$nq" verify run --sample all
    fails 2 numbering "$nq" merge new "$stored"/format-{1,2}/split
    [[ ! -e new ]]
    "$nq" --board "$tests/data/boards/diag-n08-id1-m2.txt" --solutions --part 1,3/3 -o shards
    "$nq" merge shards "$stored/format-1/board-parts" || "$nq" -o shards
    lists shards --board "$tests/data/boards/diag-n08-id1-m2.txt"
    run -75 "$nq" merge audit "$stored/format-2/audit"
    run -0 --separate-stderr "$nq" verify "$stored/format-2/audited" -o audit --json
    holds '.ok and .recounted_records == 12'
    untouched audit gives "" "$nq" merge audit "$stored/format-2/audit"
}

@test "the stored audit resumes, and the stored logs are read" {
    cp -r "$tests/stored/format-2"/{audited,audit} .
    run -0 "$nq" report audited audit --json
    holds '[.jobs[].ending] == ["killed", "finished"] and ([.jobs[].units] | add) == .units
           and (.audits[0] | .independent and .complete == false and .recounted_records > 0)'
    run -0 --separate-stderr "$nq" verify audited -o audit --json
    holds '.ok and .independent and .recounted_records == 12 and .seed == 1850'
}

@test "a new part takes the numbering of the parts beside it, or of a copied run.json" {
    cp -r "$tests/stored/format-1/split-parts" old
    mkdir here there
    cp -r old/part-0001-of-0003 here
    cp old/run.json there
    "$nq" 16 --part 2/3 -o here
    "$nq" 16 --part 3/3 -o there
    cp -r there/part-* here
    for manifest in here/run.json here/part-*/run.json; do
        holds '(.numbering // 1) == 1' "$manifest"
    done
    gives 14772512 "$nq" 16 -o here
    [[ $stderr == *"finished earlier"* ]]
}

@test "parts of different numberings are never added up" {
    cp -r "$tests/stored/format-1/split-parts" run
    "$nq" 16 --part 2/3 -o new
    holds '.format == 3 and .numbering == 2' new/run.json
    cp -r new/part-* run
    for _ in "with a run.json on top" without; do
        untouched run fails 2 "numbering" "$nq" 16 -o run
        fails 2 "numbering" "$nq" status run
        fails 2 "numbering" "$nq" verify run
        rm -f run/run.json
    done
}

@test "parts of both formats add up where their numbering is the same" {
    board=$tests/data/boards/diag-n08-id1-m2.txt
    "$nq" --board "$board" --solutions --part 1/3 -o run
    cp -r "$tests/stored/format-1/board-parts"/part-* run
    gives 72 "$nq" -o run
    lists run --board "$board"
}

@test "threads that share their tables count as one thread does, also where memory is short" {
    part=(26 --part 1/9000) # its one block is of the cheapest family
    alone=$("$nq" "${part[@]}" --threads 1 --quiet)
    ((alone > 0))
    gives "$alone" "$nq" "${part[@]}" --threads 5
    gives "$alone" ranks 2 "$nq" "${part[@]}" --threads 2
    [[ -z ${NQ_SANITIZE:-} ]] || return 0 # a sanitizer needs more address space
    limited() { (ulimit -d 600000 && "$@"); }
    gives "$alone" limited "$nq" "${part[@]}" --threads 1
    [[ $stderr == *"of memory for tables that can take"* ]]
}
