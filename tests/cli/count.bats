#!/usr/bin/env bats
# Counting, alone and through mpirun.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "small boards at every depth, with and without symmetry" {
    expected=$(printf '%s\n' '0 1' '1 1' '2 0' '3 0' '4 2' '5 10' '6 4')
    for depth in 0 1 2 3 4 5 6 7 99; do
        gives "$expected" "$nq" 0..6 -k "$depth"
        gives "$expected" "$nq" 0..6 -k "$depth" --no-symmetry
    done
    gives "$expected" ranks 3 "$nq" 0..6 --method split
}

@test "any number of ranks gives one total, by either method" {
    for count in 1 2 3 7; do
        gives 73712 ranks "$count" "$nq" 13 --method prefix
        gives 73712 ranks "$count" "$nq" 13 --method split --threads 2
    done
}

@test "with more ranks than units every rank still has a file and a share" {
    gives 10 ranks 7 "$nq" 5 -o run
    name=$(basename run/jobs/* .jsonl)
    [[ $(cd run/counts && echo *) == "$(echo rank-000{0..6}."$name".tsv)" ]]
    holds '.count == "10" and .units < 7 and (.per_rank | length) == 7' run/result.json
    gives 0 ranks 2 "$nq" 2 -o none
    only none/counts/rank-0001.*.tsv
    [[ -e none/result.json ]]
}

@test "the JSON adds up, and the summary says what ran" {
    run -0 --separate-stderr ranks 2 "$nq" 16 --json
    holds '.n == 16 and .count == "14772512" and .complete and .matches_oeis and .method == "split" and .ranks == 2
           and .threads == 1 and .seconds > 0 and .cpu_seconds > 0 and (.kernel | type) == "string"
           and ([.per_rank[].count | tonumber] | add) == 14772512 and ([.per_rank[].units] | add) == .units
           and all(.per_rank[]; .units > 0 and .busy_seconds > 0 and .host != "")'
    [[ $stderr == *"method split, kernel "*", 2 ranks of 1 thread, "*"matches OEIS A000170"* ]]
    gives 92 "$nq" 8 --quiet --threads 5
    [[ -z $stderr ]]
}

@test "the summary of a small count leaves out the utilisation" {
    for sizes in 8 4..9; do
        run -0 --separate-stderr "$nq" "$sizes"
        [[ $stderr == *"1 rank of "* && $stderr != *utilisation* ]]
    done
}

@test "auto picks prefix for small boards and for row-by-row options" {
    for options in 15 '16 -k 2' '13 --prefix 0' '13 --no-symmetry'; do
        # shellcheck disable=SC2086 # several words
        run -0 --separate-stderr "$nq" $options --json
        holds '.method == "prefix"'
    done
}

@test "counts beyond 32 and 64 bits survive message, file and JSON" {
    NQ_RIG=big NQ_RIG_UNIT=1 gives 28898919943828158328 ranks 2 "$rigged" 29 -k 1 --no-symmetry -o run
    [[ $stderr == *"agrees with a published claim"* ]]
    grep -qP '^1\t2\t28898919823569074012\t' run/counts/rank-0001.*.tsv
    grep -qP '^0\t1\t4294967297\t' run/counts/rank-0000.*.tsv
    holds '.count == "28898919943828158328" and .matches_oeis == null and .agrees_with_claim' run/result.json
    gives 28898919943828158328 "$nq" 29 --no-symmetry -o run
}

@test "a total that is not the published one is exit 3" {
    NQ_RIG=big NQ_RIG_UNIT=99 fails 3 "does not match OEIS A000170" "$rigged" 8 -k 1 --no-symmetry
    "$nq" 8 -o run
    NQ_RIG=big NQ_RIG_UNIT=99 fails 3 "do not match OEIS A032522" "$rigged" 8 -o run --unique
}

@test "a rank that fails its known-answer test gets no work" {
    NQ_RIG=wrong fails 3 "known-answer test" ranks 3 "$rigged" 12 -o run
    [[ $stderr == *"rank 1 on host"* ]]
    run -0 "$nq" status run --json
    holds '.units > 0 and .units_done == 0'
}

@test "unique counts match A002562 by either method" {
    expected=$(for n in {1..14}; do echo "$n $(published A002562 "$n")"; done)
    gives "$expected" ranks 3 "$nq" 1..14 --unique --method split
    gives "$expected" "$nq" 1..14 --unique --method prefix
    run -0 --separate-stderr "$nq" 12 --unique --json
    holds '.count == "1787" and .all_solutions == "14200" and .unique and .matches_oeis
           and .half_turn == "80" and .quarter_turn == "8"'
}

@test "a long run shows progress, and says that it cannot be resumed" {
    start "$nq" 22 --method prefix
    await 60 grep -qE 'N=22: [0-9.]+%, .* units/s, .* left' err
    grep -q "without -o DIR it cannot be resumed" err
    kill -TERM "$job"
    finish
    [[ $status == 75 && ! -s out && $(<err) != *$'\r'* ]]
}

@test "a terminal gets a bar" {
    needs script command -v script
    TERM=xterm run script -qec "'$nq' 22 --method prefix --time-limit 3" /dev/null
    [[ $output == *$'\r''N=22 ['*'] '*'% '* || $output == *$'\r''N=22 ['*'] '*'%,'* ]]
}

@test "on a terminal a range is one line for each N and a short summary; a log has each verdict" {
    needs script command -v script
    TERM=xterm run -0 script -qec "'$nq' 0..12" /dev/null
    [[ $(tr -d '\r' <<<"$output" | head -n 13) == "$("$nq" 0..12 -q)" && ${#lines[@]} -le 16 ]]
    [[ $output == *"for N=0..12, every count matches OEIS A000170"* ]]
    run -0 --separate-stderr "$nq" 11..12 --unique
    [[ $stderr == *"N=11: method prefix, "*"matches OEIS A002562"*"N=12: "* ]]
    (($(grep -v ': host ' <<<"$stderr" | wc -L) <= 80))
}
