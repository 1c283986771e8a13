#!/usr/bin/env bats
# Mishaps that befall a finished run, which is then given the command that made it. Nothing good may be lost.
# shellcheck disable=SC2030,SC2031 # a helper runs in the subshell of its test
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

count() { "$nq" 12 -o d --solutions --threads 1; }

# first_count [COMMAND...]: makes the run, by default with `count`, and sets $counts and $shard to its files.
first_count() {
    "${@:-count}"
    counts=$(only d/counts/*) shard=$(only d/solutions/*) || true
}

# refused STATUS WORDS
refused() { untouched d fails "$1" "$2" count; }

is_whole() {
    gives 14200 count
    lists d 12
    run -0 "$nq" verify d
}

@test "shards without their records are refused, in a finished run and in a stopped one" {
    first_count
    mv d/counts away
    refused 3 "$counts is missing; put that file back"
    mkdir d/counts
    touch "$counts"
    refused 3 "has none of their records"
    rm -r d/counts d/result.json d/lock
    refused 3 "$counts is missing"
    mv away d/counts
    is_whole
}

@test "records without their shards are refused" {
    first_count
    mv d/solutions away
    refused 3 "put the directory of the shards back"
    mkdir d/solutions
    head -c 100000 away/* >"$shard"
    refused 3 "points beyond the end of $shard"
    ln -sf /nowhere "$shard"
    refused 3 "points beyond the end of $shard"
    mv away/* d/solutions
    is_whole
}

@test "a file that cannot be examined is not taken for absent" {
    first_count
    for name in "$counts" "$shard" d/counts d/solutions d/run.json d/result.json; do
        mv "$name" away
        ln -s "${name##*/}" "$name"
        refused 1 "cannot read $name: Too many levels of symbolic links"
        fails 1 "cannot read $name" "$nq" status d
        fails 1 "cannot read $name" "$nq" verify d
        rm "$name"
        mv away "$name"
    done
    is_whole
}

@test "shards whose bytes fail are refused, and CRLF is named" {
    first_count
    sed -i 's/$/\r/' "$shard" "$counts" d/*.json
    refused 3 "its lines end in CRLF"
    sed -i 's/\r$//' "$shard"
    is_whole
    printf x | dd of="$shard" bs=1 seek=200000 conv=notrunc status=none
    refused 3 "fail their checksum; restore it, or delete it"
    rm "$shard"
    is_whole
}

@test "files of another run of the same problem are refused" {
    first_count
    "$nq" 12 -o other --solutions --threads 3
    untouched d fails 3 "repeats units of another record" "$nq" merge d other
    cp other/counts/* "${counts/0000/0001}"
    refused 3 "d/counts/rank-000"
    cp other/solutions/* "${shard/0000/0001}"
    refused 3 "${counts/0000/0001} point into another rank's shard"
    rm "${counts/0000/0001}"
    refused 3 "${shard/0000/0001} has"
    rm "${shard/0000/0001}"
    is_whole
}

@test "a damaged line is refused, and deleting any line has its units counted again" {
    first_count
    sed -i '2s/^/1/' "$counts"
    refused 3 "line 2 fails its checksum; restore that file, or delete the line"
    cp "$shard" before
    sed -i '2d; $d' "$counts"
    gives 14200 count
    [[ $stderr == *"warning: the run had finished, but"*"must be counted again"* ]]
    cmp -n "$(wc -c <before)" before "$shard"
    grep -q '"count": "14200"' d/result.withdrawn-*.json
    is_whole
}

@test "a torn line stays, and the job that finishes cuts off the solutions that have no record" {
    first_count
    rm d/result.json
    last=$(tail -n 1 "$counts")
    truncate -s -20 "$counts"
    printf '0 2 4' >>"$shard"
    touch d/solutions/.beacon-17
    cp "$counts" torn
    gives 14200 count
    [[ $stderr == *"is cut short, and does not count"* ]]
    [[ $stderr == *"removed $(($(cut -f 13 <<<"$last") + 5)) bytes that have no record from the end of 1 shard"* ]]
    cmp torn "$counts"
    [[ $(ls -A d/solutions) != *beacon* ]]
    "$nq" list 12 | cmp - <(sort -V d/solutions/*)
    run -0 "$nq" verify d
}

@test "a damaged part keeps the others from being touched" {
    "$nq" 12 -o d --solutions --part 3/3
    counts=$(only d/part-*/counts/*)
    rm -r d/run.json d/lock d/part-*/counts
    refused 3 "$counts is missing"
}

@test "a run without shards counts again whatever records it lacks" {
    "$nq" 12 -o d
    rm -r d/counts
    gives 14200 "$nq" 12 -o d --quiet
    [[ $stderr == *"warning: the run had finished"* ]]
    rm -r d/counts d/result.json
    gives 14200 "$nq" 12 -o d --quiet
    [[ $stderr == *"warning: d/counts is missing"* ]]
    "$nq" 12 -o parts --part 1/3
    rm -r parts/part-*/{counts,result.json}
    gives 14200 "$nq" -o parts --quiet
    [[ $stderr == "nqueens-mpi: warning: parts/part-0001-of-0003/counts is missing"* && $stderr != *$'\n'* ]]
}

# gives_no_total NUMBER: no command prints it, or calls the run in d complete.
gives_no_total() {
    for command in '-o' status verify; do
        untouched d run -3 --separate-stderr "$nq" "$command" d
        [[ $output != *"$1"* ]]
        untouched d run -3 --separate-stderr "$nq" "$command" d --json
        holds '.count == null and .complete == false and all(.per_rank[]; .count == null)'
    done
}

@test "a total that fails a check is given nowhere" {
    first_count "$nq" 10 -o d --solutions
    add_to_record "$counts" 8
    fails 3 "does not match OEIS A000170" "$nq" list d
    rm -r d
    first_count "$nq" 10 -o d
    add_to_record "$counts" 8
    gives_no_total 732
    holds '.count == "724"' d/result.json
    sed -i s/724/732/ d/result.json
    fails 3 "does not match OEIS A000170" "$nq" 10 -o d
    [[ ! -e d/result.json ]]
    gives_no_total 732
    sed -i 1d "$counts"
    gives 724 "$nq" 10 -o d

    NQ_RIG=big NQ_RIG_UNIT=99 run -3 --separate-stderr "$rigged" 8 -k 1 --no-symmetry -o fresh --json
    holds '.count == null and .complete == false and .matches_oeis == false'
    [[ ! -e fresh/result.json ]]
}

@test "where nothing is published, records that contradict their result give no total either" {
    for part in 1 2; do "$nq" 12 --prefix 5 -o d --part "$part/2"; done
    add_to_record d/part-0002-of-0002/counts/* 8
    gives_no_total 1647
    fails 3 "but the records add up to" "$nq" -o d --part 2/2
}

@test "a finished run gives its total on read-only storage, and an unfinished one says why not" {
    needs "mount namespaces" on_small_disk 1m true
    first_count
    for part in 1 2; do "$nq" 12 -o parts --part "$part/2"; done
    "$nq" 12 -o half --part 1/2
    rm parts/run.json
    # shellcheck disable=SC2016 # expanded in the namespace
    run -0 --separate-stderr on_small_disk 2m 'cp -r d parts half disk && mount -o remount,ro disk
        "$nq" 12 -o disk/d --solutions
        "$nq" -o disk/parts --unique
        "$nq" verify disk/d --sample 3 -q
        "$nq" 2 -o disk/new || echo "exit $?"
        "$nq" 12 -o disk/half || echo "exit $?"'
    [[ $output == $'14200\n1787\nexit 1\nexit 1' && $stderr == *"cannot create directory disk/half/counts: Read-only file system" ]]
}

@test "an N that is missing from a range is named" {
    "$nq" 6..9 -o d
    rm -r d/n-07
    run -3 --separate-stderr "$nq" verify d --json
    [[ ${#lines[@]} == 3 && $stderr == *"N=7 is missing from the range 6..9"* ]]
    mkdir d/n-07
    fails 3 "N=7 is missing" "$nq" verify d --quiet
    run -0 --separate-stderr "$nq" status d
    [[ $stderr == *"warning: N=7 is missing"* ]]
}

@test "a link that leads nowhere is named, and nothing is counted in its place" {
    "$nq" 10 -o d --part 1/2
    "$nq" 10 -o d
    part=d/part-0001-of-0002
    for name in "$part"/counts/* "$part/counts" "$part/result.json" "$part" d/run.json d; do
        mv "$name" away
        ln -s /not/mounted "$name"
        for command in status verify report '10 -o'; do
            # shellcheck disable=SC2086 # several words
            fails 1 "$name: it is a link to /not/mounted, which is not there" "$nq" $command d
        done
        rm "$name"
        mv away "$name"
    done
    run -0 "$nq" verify d
}

@test "status does not call a run complete beside a result.json that is damaged or wrong" {
    first_count
    "$nq" verify d --sample 1 -o audit --quiet
    for case in 'd|20q' 'd|s/14200/14208/' 'audit|3q'; do
        sed -i "${case#*|}" "${case%|*}/result.json"
        run -3 --separate-stderr "$nq" status "${case%|*}"
        [[ ${lines[0]} == *"fails a check" && $stderr == *"${case%|*}/result.json"* ]]
        run -3 --separate-stderr "$nq" status "${case%|*}" --json
        holds '.complete == false'
        count
        "$nq" verify d -o audit --quiet
        run -0 "$nq" status "${case%|*}"
    done
}

@test "a result.json that does not fit in memory is not taken for a damaged one" {
    [[ -z ${NQ_SANITIZE:-} ]] || skip "a sanitizer needs more address space"
    first_count
    { printf '{"count": "14200", "more": [' && yes '{},' | head -n 2000000 && echo '{}]}'; } >d/result.json
    limited() { (ulimit -v 250000 && "$@"); }
    untouched d fails 1 "cannot read d/result.json: out of memory" limited count
}

@test "no control character of a file, or of its name, reaches the terminal" {
    first_count
    forge "$counts" 1 9 $'a\033[2Jb'
    echo damaged >d/counts/$'\033]0;title\a\302\2332J.tsv'
    sed -i 's/"mpi": "/&\\u001b[2J\\u009b2J/' d/jobs/*
    for command in status verify report; do
        run "$nq" "$command" d
        [[ $output == *'?'* && $output != *[$'\033\a']* && $output != *$'\302\233'* ]]
    done
}
