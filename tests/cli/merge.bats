#!/usr/bin/env bats
# Directories of one run are brought together, by merge or by any tool that copies files.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "merge gives the total or says how far the run is, and never counts" {
    "$nq" 16 -o a --section 1-4
    ranks 2 "$nq" 16 -o b --section 4-9
    "$nq" 16 -o c --part 1-2/2 --section 10
    untouched a fails 75 "unfinished, at " "$nq" merge a
    untouched b run -75 --separate-stderr "$nq" merge new a b --json
    holds ".complete == false and .count == null and .units_done == $("$nq" 16 --section 1-9 --fields units -q)"
    untouched new fails 75 "units are missing" "$nq" merge new b a new
    untouched a untouched c gives 14772512 "$nq" merge new c a
    [[ $stderr == *"only read what was counted up to $(date -u +%Y)"*"matches OEIS"* ]]
    holds '.count == "14772512" and now - (.counted_at | fromdate) < 600' new/result.json
    untouched new gives 14772512 "$nq" merge new a b c --fields count
    gives 14772512 "$nq" merge other c/part-0002-of-0002 b c/part-0001-of-0002 a
    diff -r -x result.json new other
    run -0 "$nq" verify new --sample all
}

@test "cp and git lose nothing either" {
    "$nq" 16 -o a --section 1-6
    "$nq" 16 -o b --section 6-10 --part 1/2
    "$nq" 16 -o b --section 6-10
    cp -r a copied
    cp -r b/. copied
    gives 14772512 "$nq" merge copied
    needs git command -v git
    commit() { git -C "$1" init -q && git -C "$1" add . && git -C "$1" commit -qm counted; }
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@localhost
    commit a
    commit b
    git -C a pull -q --no-rebase --no-edit --allow-unrelated-histories ../b
    gives 14772512 "$nq" merge a
}

@test "another problem, and records that contradict each other, are refused before anything is copied" {
    "$nq" 13 --prefix 3 -o run --section 1-8 --chunk 4 --threads 1
    "$nq" 13 --prefix 3 -o good --section 9
    "$nq" 13 -o other
    untouched run fails 2 "other holds another run" "$nq" merge run good other
    "$nq" verify run --so-far --sample 1 -o audit
    untouched run fails 2 "it is an audit" "$nq" merge run good audit
    for chunk in 4 7; do
        "$nq" 13 --prefix 3 -o "bad$chunk" --section 1 --chunk "$chunk" --threads 1
        add_to_record "bad$chunk"/counts/* 8
        untouched run fails 3 "$(only run/counts/*), line" "$nq" merge run good "bad$chunk"
        [[ $stderr == *"$(only "bad$chunk"/counts/*), line"* ]]
        fails 3 line "$nq" merge new run "bad$chunk"
        [[ ! -e new ]]
    done
    cp -r bad7/. run
    for command in -o status merge verify; do fails 3 "delete all lines that begin in" "$nq" "$command" run; done
}

@test "a running count can be merged, again and again, and into" {
    NQ_RIG=slow NQ_RIG_PAUSE_US=8000 start "$rigged" 16 -o run --threads 1
    for _ in 1 2; do
        await 60 has_more run "$(units_done copy)"
        run -75 "$nq" merge copy run
    done
    "$nq" -o copy
    gives 14772512 "$nq" merge run copy
    finish
    [[ $status == 0 && $(<out) == 14772512 ]]
    gives 14772512 "$nq" merge copy run
    diff -r -x result.json run copy
}

@test "runs with shards merge to each solution once" {
    "$nq" 12 --solutions -o a --part 1/3
    NQ_RIG=stall NQ_RIG_UNIT=100 start "$rigged" 12 --solutions -o b --part 2/3 --threads 2
    await 60 has_more b 0
    kill_job
    echo "left by the killed job" >>"$(only b/part-*/solutions/*)"
    cp -r b/part-* a
    "$nq" -o b --part 2-3/3
    gives 14200 "$nq" merge a b
    "$nq" list 12 | cmp - <(sort -V a/*/solutions/*)
    lists a 12
    untouched a gives 14200 "$nq" merge a b
}

@test "ranges and audits merge" {
    "$nq" 6..8 -o a
    "$nq" 8..9 -o b
    gives $'6 4\n7 40\n8 92\n9 352' "$nq" merge a b
    fails 2 "holds a range of N" "$nq" merge a b/n-09
    "$nq" 15 --method split -o run
    for part in 1 2; do "$nq" verify run --sample 9 -o "audit$part" --part "$part/2"; done
    fails 75 "not all parts have drawn" "$nq" merge audit audit1
    gives "" "$nq" merge audit audit2
    run -0 "$nq" report run audit --json
    holds '.audits[0] | .ok and .recounted_records == 9'
}
