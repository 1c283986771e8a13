#!/usr/bin/env bats
# Boards in and out: notations, check, --one-based and pictures.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

notations=$tests/data/notations

# with TEXT COMMAND...: gives it the text, with its backslash escapes, on standard input.
with() { printf %b "$1" | "${@:2}"; }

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

@test "check takes all that list prints" {
    for format in columns board json svg; do
        for options in 1 5 '9 --one-based' '8 --unique'; do
            read -ra options <<<"$options"
            "$nq" list "${options[@]}" --format "$format" >boards
            run -0 "$nq" check boards "${options[@]:1}" --json
            holds ".ok and .complete and .n == ${options[0]} and .boards == $("$nq" "${options[@]}" -q)"
        done
        "$nq" list 3 --format "$format" >boards
        gives $'0 solutions for N=3, and none repeats\nthe list is complete' "$nq" check 3 boards
    done
    fails 2 "give its N" "$nq" check /dev/null
}

@test "check reads a list of several blocks in any spacing and encoding" {
    complete=$'14200 solutions for N=12, and none repeats\nthe list is complete'
    "$nq" list 12 --format board | sed 's/./& /g; s/Q/♛/; s|$|// note\r|' >spaced
    gives "$complete" "$nq" check spaced
    "$nq" list 12 | sort -r | sed 's/ /,\t/g; s/.*/[&]\n/' | iconv -f UTF-8 -t UTF-16 >printed
    gives "$complete" "$nq" check - <printed
    "$nq" list 12 --format board | tr Q. 10 | grep . >digits
    gives "$complete" "$nq" check digits
    "$nq" list 12 --json | jq 'map(map(split("")))' >cells
    gives "$complete" "$nq" check cells
}

@test "check names the first fault with its line, and what a list lacks" {
    while IFS='|' read -r code text words; do
        fails "$code" "$words" with "$text" "$nq" check -
    done <<'CASES'
3|.Q..\n...Q\n....\n..Q.|line 3: in board 1, a queen is missing: row 2
3|1 3 0 2\n\n2 0 1 3|line 3: in board 2, the queens at row 1, column 0 and row 2, column 1 (from 0) attack
3|.Q.Q\n...Q\nQ...\n..Q.|line 1: in board 1, the queens at row 0, column 1 and row 0, column 3
3|1 3 0 2\n2 0 3 1\n1 3 0 2\n0 0 0 0|line 3: board 3 repeats board 1 of line 1
3|1 3 0 2\n2 0 3|line 2, column 1: this board has 3 queens, but the first has 4: a queen is missing
3|1 3 0|a queen may be missing
3|2 4 1 3|add --one-based
3|.Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..|line 9, column 1: the board ends after 3 rows
3|.Q..\n...Q\nQ...\n\nQ...\n..Q.|a row may be missing, as there is a gap after line 3
3|4\nb4 d3 a2|a queen is missing: row 3
3|1Q2/3Q/Q3/3Q|attack each other
2|[[".Q..","...Q","Q...","..Q."],|before its brackets are closed
2|1 3 0 2\n2 0 three 1|line 2, column 5: unknown character 't'
CASES
    endless() { yes '1 3 0 2' | timeout 60 "$@"; }
    fails 3 "board 2 repeats board 1" endless "$nq" check -
    fails 2 "cannot read" "$nq" check .
    "$nq" list 8 | sed 5d >boards
    run -0 "$nq" check boards
    [[ $output == *"incomplete: it has 91 of the 92"*"missing is $("$nq" list 8 | sed -n 5p)" ]]
    fails 3 "up to turning and mirroring" "$nq" check boards --unique
    run -3 --separate-stderr with '0 1 2 3' "$nq" check - --json
    holds '(.ok or .complete | not) and (.fault | contains("attack"))'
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
