#!/usr/bin/env bats
# The plain split: method split with a prefix, a board, dark rows or --no-symmetry.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# One unit of about half a second, from data/dark_rows.tsv.
one_unit=(26 --dark-rows "0,2,3,7,12,13,14,15,16,17,19,20,22,25")
one_unit_count=3773980053

@test "whole boards without symmetry, the first queen's columns, and board files" {
    gives "$(for n in {0..15}; do echo "$n $(published A000170 "$n")"; done)" ranks 3 "$nq" 0..15 --method split --no-symmetry
    gives 1787 "$nq" 12 --method split --no-symmetry --unique
    while read -r n column count; do
        gives "$count" "$nq" "$n" --prefix "$column" --method split
    done < <(grep -P '^15\t' "$tests/data/prefix_counts.tsv")
    for board in "$tests"/data/boards/*.txt; do
        gives "$("$nq" list --board "$board" | wc -l)" "$nq" --board "$board" --method split
    done
}

@test "a record is the number of solutions whose dark rows are its units' sets" {
    sets=()
    for ((set = 0; set < 512; set++)); do
        lead=0
        for row in {0..8}; do lead=$((lead + (set >> row & 1) * (1 - row % 2 * 2))); done
        ((lead != 1)) || sets+=("$set")
    done
    "$nq" list 9 | awk '{ set = 0; for (i = 1; i <= NF; i++) set += (i - 1 + $i) % 2 ? 0 : 2 ^ (i - 1); print set }' >dark
    gives 352 ranks 2 "$nq" 9 --method split --no-symmetry -o run
    holds ".units == ${#sets[@]} and .symmetry == false" run/run.json
    while read -r begin end count _; do
        [[ $(awk -v least="${sets[begin]}" -v most="${sets[end - 1]}" '$1 >= least && $1 <= most' dark | wc -l) == "$count" ]]
    done < <(cat run/counts/*.tsv)
}

@test "--dark-rows is the board that says so" {
    for row in {0..9}; do
        [[ " 2 3 5 8 " == *" $row "* ]] && dark=1 || dark=0
        (((row + dark) % 2)) && echo .x.x.x.x.x || echo x.x.x.x.x.
    done >board
    "$nq" list --board board >listed
    [[ -s listed ]]
    gives "$(<listed)" "$nq" list 10 --dark-rows 5,2,8,3
    gives "$(wc -l <listed)" "$nq" 10 --dark-rows 2,3,5,8 --method split -o run
    gives "$(wc -l <listed)" "$nq" --board board -o run
    [[ $stderr == *"finished earlier, by method split"* ]]
    untouched run fails 2 "another --prefix or --board or --dark-rows" "$nq" 10 --dark-rows 0,1,4,7 -o run
    gives "$(grep -c "^$(head -c 1 listed)" listed)" "$nq" 10 --dark-rows 2,3,5,8 --prefix "$(head -c 1 listed)" --method split
    gives 0 "$nq" 28 --dark-rows 0,2,4,5
    [[ $stderr == *"3 of the dark rows (from 0) are even and 1 odd, so there is no solution"* ]]
}

@test "one unit keeps every rank busy, and gives one record" {
    run -0 --separate-stderr ranks 3 "$nq" "${one_unit[@]}" -o run --json
    holds ".count == \"$one_unit_count\" and .method == \"split\" and .units == 1 and all(.per_rank[]; .busy_seconds > 0)"
    [[ $(cat run/counts/*.tsv | cut -f 1-3) == $'0\t1\t'"$one_unit_count" ]]
    run -0 ranks 2 "$nq" verify run --sample all
    rm run/result.json
    add_to_record "$(grep -l . run/counts/*.tsv)" 1
    run -3 "$nq" verify run --sample all --threads 2
    [[ $output == *"a recount gives $one_unit_count"* ]]
}

@test "a stop keeps no portion of a unit" {
    NQ_RIG=stall NQ_RIG_UNIT=0 start mpirun -np 1 "$rigged" "${one_unit[@]}" -o run --time-limit 3 : -np 1 \
        env NQ_RIG=slow "$rigged" "${one_unit[@]}" -o run
    finish
    [[ $status == 75 && -z $(cat run/counts/*.tsv) ]]
    NQ_RIG=stall NQ_RIG_UNIT=0 fails 75 "time limit" "$rigged" "${one_unit[@]}" --time-limit 3
    [[ $stderr == *"0.0%, "* && $stderr != *"long run"* ]]
    gives "$one_unit_count" "$nq" -o run --threads 3
}

@test "a run stops, resumes and divides into parts, and keeps its method" {
    total=$(awk '$1 == 16 && $2 == 7 { print $3 }' "$tests/data/prefix_counts.tsv")
    stop_midway 2 run 16 --prefix 7 --method split
    gives "$total" ranks 3 "$nq" 16 --prefix 7 -o run --kernel portable
    holds '.method == "split"' run/result.json
    run -0 "$nq" verify run --sample all
    sum=0
    for part in 1 2; do sum=$((sum + $("$nq" 16 --prefix 7 --method split --part "$part/3" -o parts -q))); done
    gives $((total - sum)) "$nq" 16 --prefix 7 --part 3/3 -o parts
    gives "$total" "$nq" -o parts
    untouched parts fails 2 "its method is split, not prefix" "$nq" 16 --prefix 7 -k 3 -o parts
}

@test "auto takes it where it wins, but not for --no-symmetry alone" {
    while read -r method arguments; do
        # shellcheck disable=SC2086 # several words
        run -0 --separate-stderr "$nq" estimate $arguments --time-limit 1 --json
        holds ".method == \"$method\" and .cpu_seconds > 0"
    done <<CASES
split 20 --prefix 7
split 22 --dark-rows 1,2,3,4,7,8,9,14,15,17,18,20
prefix 20 --prefix 7 --no-symmetry
prefix 20 --prefix 7 -k 3
prefix 20 --prefix 1,3,5,7,9,11,13
CASES
    run -0 --separate-stderr "$nq" estimate 12 --dark-rows 0,1,4,5 --nodes 1 --json
    holds '.sbatch | endswith(" 12 --dark-rows 0,1,4,5")'
}
