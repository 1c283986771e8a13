#!/usr/bin/env bats
# Boards in and out: notations, --one-based and pictures.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

notations=$tests/data/notations

@test "the published notations give the naive solver's counts, also as Windows saves them" {
    while IFS='|' read -r file options count; do
        read -ra options <<<"$options"
        gives "$count" "$nq" --board "$notations/$file" "${options[@]}" --quiet
        [[ -z $stderr ]]
        sed 's/$/\r/' "$notations/$file" | iconv -t UTF-16 >saved
        gives "$count" "$nq" --board saved "${options[@]}"
    done < <(tr '\t' '|' <"$notations/expected.tsv" | grep -E '\|[0-9]+$')
}

@test "what is ambiguous names the cause and the cure" {
    fails 2 "'*'; if it is a cell, name the characters" "$nq" --board "$notations/star-blocked.txt"
    fails 2 "# begins a comment; if it is a cell here, say so with --cells" "$nq" --board "$notations/hash-blocked.txt"
    fails 2 "bare pairs of numbers are ambiguous" "$nq" --board "$notations/holes.txt"
    fails 2 "give N" "$nq" --board "$notations/squares.txt"
    fails 2 "add --one-based" with '2 4 1 3' "$nq" --board -
    fails 2 "leave out --one-based" with '1 3 0 2' "$nq" --board - --one-based
    fails 2 "use --prefix" with '0 4 7' "$nq" 8 --board -
    gives 1 with '#Q##\n###Q\nQ###\n##Q#' "$nq" --board -
    [[ $stderr == *"# begins a comment"* ]]
}

@test "an empty field is a free cell, whatever parts the fields and stands around them" {
    for separator in ',' ';' '\t' '|'; do
        sed "s/,/$separator/g" "$tests/data/outputs/csv-partial.txt" >plain
        { printf 'sep=%s\nMy puzzle\n' "$separator" && cat plain; } | sed 's/$/\r/' >saved
        for file in plain saved; do
            gives 6 "$nq" --board "$file" --quiet
            [[ -z $stderr ]]
        done
        fails 2 "every field is a cell" with "$(sed 1d plain)" "$nq" --board -
    done
    gives 6 "$nq" --board saved
    [[ $stderr == *"1 line of text is passed over, from line 2 on"* ]]
}

@test "what could be a cell or a queen is never dropped in silence" {
    walled='.....#\n.....#\n.....#\n.....#\n.....#\n######'
    fails 2 "N=5 if # begins a comment, or as one of N=6 if # is a cell" with "$walled" "$nq" --board -
    fails 2 "in two ways" with "######\n${walled%\\n*}" "$nq" --board -
    gives 0 with "$walled" "$nq" --board - --cells 'Q.#'
    gives 10 with "$walled" "$nq" 5 --board - --quiet
    [[ $stderr == *"warning: "*"line 1: # begins a comment here"* ]]
    fails 2 "second board" with '8/6Q1/8/8/8/Q7/8/8 w - - 0 1 8/8/8/8/8/8/8/Q7 w - - 0 1' "$nq" --board -
    fails 2 "'and' stands where a square" with 'g7 and a3' "$nq" 8 --board -
    fails 2 "'3' stands where a square" with 'g7\n3' "$nq" 8 --board -
    for text in '.Q..\n...\n....\n....' '.Q.x\n..*.\n....\n....' '.Q.. #\n....\n....'; do
        run -2 with "$text" "$nq" --board -
        [[ $output != *--cells* ]]
    done
}

@test "--grid is a board without a file" {
    gives 1 "$nq" --grid .Q../..../..../....
    gives '2 0 3 1' "$nq" list 4 --grid .x../..../..../....
    fails 2 "--grid has 2 rows, but N=4" "$nq" 4 --grid ../..
}

@test "a board that is 0 for a plain reason gets a note, and an empty list says so" {
    gives 0 "$nq" --board "$notations/x-is-empty.txt"
    [[ $stderr == *"row 0 (from 0) is forbidden"*"--cells Qx"* ]]
    gives 0 with '.x..\n.x..\n.x..\n.x..' "$nq" --board - --one-based
    [[ $stderr == *"column 2 (from 1) is forbidden"* ]]
    gives 0 "$nq" 4 --prefix 0,2
    [[ $stderr == *"row 2 (from 0) is attacked"* ]]
    gives 0 with 'letting n = 4 letting init = [[0, 1]] letting blocks = [[1, 2]]' "$nq" --board -
    [[ $stderr == *"stands on a forbidden cell"* ]]
    gives '' "$nq" list 3
    [[ $stderr == "nqueens-mpi: N=3 has no solution" ]]
    gives '[]' "$nq" list 4 --prefix 0 --json
    [[ $stderr == "nqueens-mpi: N=4 has no solution that fits" ]]
    gives '' "$nq" list 8 --limit 0
    [[ -z $stderr ]]
}

@test "--one-based counts from 1, in and out" {
    gives $'2 4 1 3\n3 1 4 2' "$nq" list 4 --one-based
    gives '1 5 8 6 3 7 2 4' "$nq" list 8 --one-based --prefix 1,5
    gives '2 4 1 3' with '[2, -1, -1, -1]' "$nq" list --board - --one-based
    fails 2 "outside 1..8" "$nq" 8 --one-based --prefix 0
    last=$(echo {2..32..2} 3 1 {7..31..2} 5)
    gives "$last" with "$last" "$nq" list --board - --one-based
    "$nq" 6 --solutions -o run --one-based
    gives '2 4 6 1 3 5' "$nq" list run --one-based --limit 1
    gives '1 3 5 0 2 4' "$nq" list run --limit 1
}

@test "a picture is XML, and one of too many boards is refused before anything is printed" {
    needs xmllint command -v xmllint
    "$nq" list 10 --format svg >picture.svg
    gives 7240 xmllint --xpath 'count(//*[local-name() = "use"][@x])' picture.svg
    for n in 0 2; do "$nq" list "$n" --format svg | xmllint --noout -; done
    fails 2 "add --limit 1000" "$nq" list 11 --format svg
    fails 2 "add --limit 1000" timeout 60 "$nq" list 32 --format svg
    "$nq" list 12 --format svg --limit 1000 >picture.svg
    grep -q '<title>1000 solutions for N=12</title>' picture.svg
    full() { "$@" >/dev/full; }
    fails 1 "No space left" full "$nq" list 4 --format svg
}
