#!/usr/bin/env bats
# verify catches what a CRC and a congruence let through.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "a sound run passes, and says how much was recounted" {
    for method in prefix split; do
        ranks 2 "$nq" 13 --method "$method" -o "$method"
        run -0 --separate-stderr ranks 3 "$nq" verify "$method" --sample all --json
        holds '.ok and .matches_oeis and .recounted_records == .records and .recounted_share == 1'
        run -0 --separate-stderr "$nq" verify "$method" --sample 2 --seed 7 --json
        [[ $stderr == *"2 records to count again"* ]]
        holds '.recounted_records == 2 and .recounted_share < 1 and .seed == 7'
        gives "$output" "$nq" verify "$method" --sample 2 --seed 7 --json
    done
}

@test "a record altered by a multiple of 8 is caught where nothing is published" {
    ranks 2 "$nq" 13 --prefix 3 -o run
    add_to_record run/counts/rank-0001.*.tsv $((182 << 32))
    run -3 "$nq" verify run
    [[ $output == *"result.json says"* ]]
    rm run/result.json
    run -0 "$nq" verify run
    run -3 --separate-stderr ranks 2 "$nq" verify run --sample all
    [[ $stderr == *"units $(head -n 1 run/counts/rank-0001.*.tsv | cut -f 1).."*" of rank 1 on host $HOSTNAME"*"a recount gives"* ]]
}

@test "the same in a split run fails both the recount and the published total" {
    "$nq" 15 --method split -o run
    add_to_record run/counts/rank-0000.*.tsv 8
    run -3 --separate-stderr "$nq" verify run --sample all --json
    holds '.ok == false and .matches_oeis == false and any(.problems[]; contains("a recount gives"))'
    fails 3 "does not match OEIS A000170" "$nq" 15 -o run
}

@test "beyond the OEIS, a total that differs from a claim is not called wrong, but the congruence still holds" {
    NQ_RIG=big "$rigged" 29 -k 1 --no-symmetry -o run --threads 1
    rm run/result.json
    forge run/counts/rank-0000.*.tsv 1 3 28898919823569074020
    run -0 "$nq" verify run
    [[ $output == *"does not agree with a published claim"* ]]
    forge run/counts/rank-0000.*.tsv 1 3 28898919823569074021
    run -3 "$nq" verify run
    [[ $output == *"fails the symmetry congruence"* ]]
}

@test "missing and damaged records fail, but not once they are counted again" {
    "$nq" 12 -o whole
    for case in '1d|units are missing' '1s/./7&/|fails its checksum'; do
        rm -rf run
        cp -r whole run
        sed -i "${case%|*}" run/counts/rank-0000.*.tsv
        before=$(snapshot run)
        run -3 "$nq" verify run
        [[ $output == *"${case#*|}"* && $(snapshot run) == "$before" ]]
        "$nq" -o run
        run -0 "$nq" verify run
    done
}

@test "solutions that are invalid, out of order or missing fail, even under a fresh CRC" {
    "$nq" 8 -k 0 --solutions -o whole
    shard=$(only whole/solutions/*)
    shard=run/${shard#*/}
    for case in '1s/0 4/4 4/|not a valid solution' '1{h;d};2G|out of order' '1h;2g|repeated' '5d|not the solutions that'; do
        rm -rf run
        cp -r whole run
        sed -i "${case%|*}" "$shard"
        forge run/counts/rank-0000.*.tsv 1 13 "$(wc -c <"$shard")"
        forge run/counts/rank-0000.*.tsv 1 14 "$(crc32 <"$shard")"
        run -3 "$nq" verify run
        [[ $output == *"${case#*|}"* ]]
    done
}

@test "solutions of other units, and those that are not the least of their class, fail" {
    "$nq" 8 -k 1 --solutions -o run --threads 1
    "$nq" 8 -k 0 --solutions --unique -o unique
    for case in 'run|belongs to other units' 'unique|is not the least of its class'; do
        directory=${case%|*}
        shard=$(only "$directory"/solutions/*) counts=$(only "$directory"/counts/*)
        sed -i '1c 7 3 0 2 5 1 6 4' "$shard"
        forge "$counts" 1 14 "$(head -c "$(head -n 1 "$counts" | cut -f 13)" "$shard" | crc32)"
        run -3 "$nq" verify "$directory"
        [[ $output == *"${case#*|}"* ]]
    done
}

@test "a run.json whose units are not its problem's fails, even under a fresh id" {
    "$nq" 8 -k 1 --no-symmetry -o run
    rm -r run/counts run/result.json
    jq --arg id "$(printf '8 prefix 1 0 0 none 7 1' | crc32)" '.units = 7 | .id = $id' run/run.json >forged
    mv forged run/run.json
    fails 3 "gives 7 units, but its problem has 8" "$nq" verify run
    untouched run fails 2 "it has 7 units" "$nq" -o run
}
