#!/usr/bin/env bats
# Subtotals by section: in a report, by --section, and between two runs.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# added_up DIRECTORY: a line for each section, from the records. It fails if one crosses from a section to the next.
added_up() {
    find "$1" -name '*.tsv' -exec cat {} + | sort -n | awk -v size="$(jq .section_units "$1/run.json")" '
        int($1 / size) != int(($2 - 1) / size) { exit 1 }
        { sum[last = int($1 / size)] += $3 }
        END { for (i = 0; i <= last; i++) printf "%d %.0f\n", i + 1, sum[i] }'
}

reported() { "$nq" report "$1" --json | jq -r '.subtotals[] | "\(.section) \(.count)"'; }

@test "every method has the same subtotals by section, however it is run" {
    for problem in "13 --method prefix" 17 "14 --prefix 3 --method split"; do
        read -ra arguments <<<"$problem"
        rm -rf whole parts
        "$nq" "${arguments[@]}" --threads 1 -o whole
        "$nq" "${arguments[@]}" --threads 2 --part 2/3 -o parts
        ranks 3 "$nq" "${arguments[@]}" -o parts
        added_up whole >expected
        added_up parts >found
        cmp expected found
        reported parts | cmp expected
        sections=$(wc -l <found)
        ((sections > 10))
        for section in 1 7 "$sections"; do
            gives "$(sed -n "s/^$section //p" found)" "$nq" "${arguments[@]}" --section "$section"
        done
        fails 2 "this problem has $sections sections" "$nq" "${arguments[@]}" --section $((sections + 1)) -o none
        [[ ! -e none ]]
        run -0 "$nq" verify whole --against parts --json
        holds ".ok and .compared_sections == $sections and .differing_sections == []"
    done
}

@test "a section is kept in an ordinary run, which gets no result until all of it is counted" {
    "$nq" 13 -o whole
    subtotal=$(reported whole | sed -n 's/^4 //p')
    run -0 "$nq" 13 -o divided --part 1/3 --section 4
    [[ $output == *"is only what this part has of the section"* && $output != *subtotal* ]]
    run -0 "$nq" verify divided --part 1/3 --section 4
    [[ $output == *"is only what this part has of the section"* && $output != *subtotal* ]]
    for directory in spot divided; do
        pause_us=10000 stop_midway 2 "$directory" 13 --section 4
        run -0 --separate-stderr ranks 2 "$nq" 13 --section 4 -o "$directory" --json
        holds ".count == \"$subtotal\" and .section == 4 and .matches_oeis == null"
        gives true "$nq" describe 13 --section 4 -o "$directory" --fields finished
        untouched "$directory" gives "$subtotal" "$nq" --section 4 -o "$directory"
        [[ $stderr == *"one section's subtotal"* && -z $(find "$directory" -name result.json) ]]
        run -0 "$nq" verify "$directory" --section 4 --sample all --against whole
        run -3 "$nq" verify "$directory" --section 5
        run -0 "$nq" verify whole --against "$directory"
        [[ $output == *"1 of 16 sections compared"* ]]
        gives 73712 "$nq" -o "$directory"
    done
}

@test "--against names the sections that differ, even where the errors cancel, and a recount finds the record" {
    "$nq" 13 --prefix 3 -o good
    "$nq" 13 --prefix 3 -o bad --threads 1
    file=$(only bad/counts/*) size=$(jq .section_units bad/run.json)
    for change in 2:1 9:-1; do
        read -r line count < <(awk -v from=$(((${change%:*} - 1) * size)) -v size="$size" \
            '$1 >= from && $1 < from + size && $3 > 0 { print NR, $3; exit }' "$file")
        forge "$file" "$line" 3 $((count + ${change#*:}))
    done
    run -0 "$nq" verify bad
    run -3 --separate-stderr "$nq" verify good --against bad --json
    holds '.differing_sections == [2, 9] and .count == null and .ok == false'
    run -3 "$nq" verify bad --against good
    [[ $output == *"these differ: 2,9"*"section 2 is "*" in bad, but "* ]]
    run -0 "$nq" verify good --section 9 --sample all
    run -0 "$nq" verify bad --section 8 --sample all
    run -3 "$nq" verify bad --section 9 --sample all -o audit
    [[ $output == *"line $line): the record says"* ]]
}

@test "runs that have nothing to compare are never said to agree" {
    "$nq" 12 -o run --part 1/2
    "$nq" 12 -o run
    "$nq" 12 -o other --part 1/2
    "$nq" 12 --method split -o split
    fails 2 "its method is split, not prefix" "$nq" verify run --against split
    fails 2 "is the run itself" "$nq" verify run --against ./run/
    fails 2 "do not have the same parts" "$nq" verify run --against other/part-0001-of-0002
    run -3 "$nq" verify run --against other
    [[ $output == *"no section has a subtotal in both"* ]]
    run -0 "$nq" verify run --part 1/2 --against other
    "$nq" 16 -o here --part 1/10 # which has units in few sections
    "$nq" 16 -o there --part 2/10
    run -3 "$nq" verify here --part 1/10 --against there
    [[ $output == *"0 of 2 sections compared"* ]]
}

@test "sections that a record of format 1 crosses have a subtotal only together" {
    cp -r "$tests/stored/format-1/split-odd" old
    mkdir new
    cp old/run.json new
    "$nq" -o old
    fails 2 "section 3 has no subtotal" "$nq" -o old --section 3
    third=$("$nq" -o new --section 3) fourth=$("$nq" -o new --section 4)
    run -0 "$nq" report old --json
    holds ".subtotals[2:4] == [{section: 3, count: null, joint: {last_section: 4, count: \"$((third + fourth))\"}},
                               {section: 4, count: null}]
           and ([.subtotals[] | .count // .joint.count // 0 | tonumber] | add) == 95815104"
    run -0 "$nq" verify old --against new --json
    holds '.ok and .compared_sections == 2'
}
