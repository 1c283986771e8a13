#!/usr/bin/env bats
# Listing, boards and shards.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "the formats" {
    gives $'1 3 0 2\n2 0 3 1' "$nq" list 4
    gives $'0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4' "$nq" list 8 --limit 2
    gives '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]' "$nq" list 4 --format json
    gives '[]' "$nq" list 2 --format json
    gives '[]' "$nq" list 8 --format json --limit 0
    gives '[[]]' "$nq" list 0 --format json
    gives $'.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..' "$nq" list 4 --format board
    gives $'1 3 0 2\n2 0 3 1' ranks 3 "$nq" list 4
}

@test "odd boards list each solution once, in order" {
    "$nq" list 9 >solutions
    LC_ALL=C sort -cu solutions
    (($(wc -l <solutions) == 352 && $("$nq" list 12 --unique | wc -l) == 1787))
}

@test "any number of threads prints the same bytes, also to a reader who comes late" {
    for arguments in 13 '13 --unique --format json' '12 --format board' '21 --one-based --limit 9999' '13 --format svg --limit 99'; do
        read -ra words <<<"$arguments"
        "$nq" list "${words[@]}" --threads 1 >expected
        "$nq" list "${words[@]}" --threads 5 | { sleep 0.1 && cmp - expected; }
    done
    "$nq" list 13 --threads 3 >solutions
    run -0 "$nq" check solutions --json
    holds '.boards == 73712 and .complete'
}

@test "list starts a thread for each core" {
    mkfifo pipe
    # shellcheck disable=SC2016 # the inner shell expands it
    start sh -c 'exec "$0" list 20 1<>pipe' "$nq"
    head -n 1 pipe
    threads=("/proc/$job/task"/*)
    ((${#threads[@]} >= $("$nq" 14 --quiet --fields threads))) # a sanitizer has one more
}

@test "large boards stream, a closed pipe is quiet, and a failed write is exit 1" {
    gives '0 2 4 1 3 8 10 12 14 16 22 24 21 27 25 23 26 6 11 15 17 7 9 13 19 5 20 18' timeout 60 "$nq" list 28 --limit 1
    first_line() { set -o pipefail && timeout 60 "$nq" list 20 | head -n 1; }
    gives '0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10' first_line
    [[ -z $stderr ]]
    full() { timeout 60 "$@" >/dev/full; }
    fails 1 "No space left" full "$nq" list 20
    fails 1 "No space left" full "$nq" list 4
}

@test "the reference boards and prefixes" {
    while read -r file count; do
        gives "$count" ranks 2 "$nq" --board "$tests/data/boards/$file" </dev/null
        (($("$nq" list --board - <"$tests/data/boards/$file" | wc -l) == count))
    done < <(grep -v '^#' "$tests/data/boards/expected.tsv")
    while read -r n column count; do
        gives "$count" "$nq" "$n" --prefix "$column"
    done < <(grep -v '^#' "$tests/data/prefix_counts.tsv" | sed -n "1~${NQ_SANITIZE:+1}1p")
    gives 2 ranks 3 "$nq" 8 --board - <"$tests/data/boards/nauck-1850.txt"
}

@test "what list prints is a board, and faults in a board have a place" {
    for format in board json; do
        "$nq" list 8 --limit 1 --format "$format" >board
        gives '0 4 7 5 2 6 1 3' "$nq" list --board board
    done
    fails 2 "board, line 1, column 12: this row has 8 cells, but N=9" "$nq" 9 --board board
    fails 2 "far too large" "$nq" --board /dev/zero
    gives 0 "$nq" --board - <<<$'Q...\n....\n..q.\n....'
    [[ $stderr == *"row 0, column 0 and row 2, column 2"* ]]
}

@test "shards of every format merge into the bytes of list, across stops, parts and threads" {
    "$nq" list 12 >expected
    for format in text bytes zstd; do
        pause_us=20000 stop_midway 2 "$format" 12 --solutions="$format" --part 2/2
        grep -q "will write about" err
        fails 3 "unfinished" "$nq" list "$format"
        gives 14200 ranks 3 "$nq" 12 --solutions -o "$format" --threads 2
        "$nq" list "$format" | cmp - expected
        gives "$("$nq" list 12 --unique --format json --limit 99)" "$nq" list "$format" --unique --format json --limit 99
    done
}

@test "shards of tiny boards, unique solutions and huge units" {
    for n in 0 1 2; do
        for format in text bytes; do
            "$nq" "$n" --solutions="$format" -o "$n-$format"
            lists "$n-$format" "$n"
        done
    done
    gives 1787 ranks 2 "$nq" 12 --unique --solutions -o unique
    lists unique 12 --unique
    run -0 "$nq" verify unique --sample all
    gives 365596 "$nq" 14 -k 0 --solutions -o huge --threads 2
    cmp huge/solutions/rank-0000.*.txt <("$nq" list 14)
}

@test "a damaged shard is reported, and mended by deleting it" {
    ranks 2 "$nq" 11 --solutions -o run
    printf 7 | dd of="$(only run/solutions/rank-0001.*)" bs=1 seek=1 conv=notrunc status=none
    run -3 --separate-stderr "$nq" list run --format json
    [[ $stderr == *rank-0001.*".txt is damaged"* && $output != *']]' ]]
    rm run/solutions/rank-0001.*.txt
    fails 3 "unfinished or damaged" "$nq" list run
    echo 'left by a killed job' >>"$(only run/solutions/rank-0000.*)"
    gives 2680 "$nq" 11 --solutions -o run
    lists run 11
    (($(cat run/solutions/* | wc -l) == 2680))
}

@test "one rank's failing shard ends the job with its name, and the run resumes" {
    NQ_RIG_FILE=solutions/rank-0001 NQ_RIG_ERRNO=28 fails 1 "solutions/rank-0001." ranks 3 "$rigged" 14 --solutions -o run
    gives 365596 ranks 2 "$nq" 14 --solutions -o run
    lists run 14
}

@test "a disk that cannot hold the solutions is refused, and one that fills is named" {
    fails 1 "but the disk of run has only" "$nq" 26 --solutions -o run
    [[ ! -e run ]]
    needs "mount namespaces" on_small_disk 1m true
    # shellcheck disable=SC2016 # expanded in the namespace
    run -0 on_small_disk 10m '"$nq" 14 --solutions -o disk/run || echo "exit $?"; cp -r disk/run run'
    [[ $output == *"rank-0000."*": No space left"*"exit 1" ]]
    gives 365596 "$nq" 14 --solutions -o run
    lists run 14
}
