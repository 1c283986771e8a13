#!/usr/bin/env bats
# check: what it reads, and what it says.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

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
3|1 3 0 2\n2 0 three 1|line 2, column 5: this is nearly a board, but 'three'
3|2 0 ? 1\n1 3 0 2|line 1, column 5: this is nearly a board
3|#Q##\n###Q\nQ###\n#Q##|attack each other
3|.Q..\n...Q\nQ...\n..Q.\n\n#Q##\n###Q\n#Q##\n##Q#|line 8: in board 2
3|.Q..\n...Q\nQ...\n..Q.\n\n#Q..\n#..Q\n#Q..\n#.Q.|line 6, column 1: unknown character '#'
3|.Q..\n...Q\nQ...\n..Q.\n\n#Q..|the board ends after 1 row
3|.Q..\n...Q\nQ...\n..Q.\n\n####\n####\n####\n####|line 6
3|a2 b4 c1 d3\na2 b4 c1 d3|board 2 repeats board 1
3|1Q2/3Q/Q3/2Q1 1Q2/3Q/Q3/2Q1|board 2 repeats board 1
3|1302\n2x31|line 2, column 2: unknown character 'x'
3|queen(0,1) queen(1,3) queen(2,0) queen(3,2)\nqueen(0,2) queen(1,0)|this board has 2 queens
3|v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14|cut short
2|v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 17 0|give N
2|4\n1\n3\n0\n2|N=4 if this line gives N, or as one of N=5
2|Solving...\nUNSATISFIABLE\nModels: 0\n0|there is no board in its 4 lines
2|.*..\n...*\n*...\n..*.|--cells '*.'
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

@test "the output of solvers is taken as it is" {
    while IFS=$'\t' read -r file arguments code count; do
        read -ra arguments <<<"${arguments/FILE/$file}"
        cp "$tests/data/outputs/$file" .
        run "-$code" --separate-stderr "$nq" "${arguments[@]}" --json
        case ${arguments[0]}$code in
            check0) holds ".boards == $count" ;;
            check3) holds ".fault | test(\"in board $count, .*attack\")" ;;
            *) holds ".count == \"$count\"" ;;
        esac
    done < <(grep -v '^#' "$tests/data/outputs/expected.tsv")
    run -0 "$nq" check minizinc-a.txt --one-based
    [[ ${lines[2]} == "5 other lines were passed over, the first being line 2" ]]
    fails 2 "no board" with 'UNSATISFIABLE' "$nq" check 3 -
}

@test "both solutions for N=4 are found in other spellings, and among other numbers" {
    while IFS=@ read -r others text; do
        run -0 with "$text" "$nq" check 4 - --json
        holds ".complete and .boards == 2 and .other_lines == $others"
    done <<'CASES'
0@a2 b4 c1 d3\na3 b1 c4 d2
0@Solution #1: 1 3 0 2\n#2: [2, 0, 3, 1] after 12 steps
0@1. 1-3-0-2\n2) 0,2 1,0 2,3 3,1
0@10:22:01 {'x1': 1, 'x2': 3, 'x3': 0, 'x4': 2}\n10:22:02 [np.int64(2), np.int64(0), np.int64(3), np.int64(1)]
1@4\n1\n3\n0\n2\nand\n2\n0\n3\n1
0@[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]
0@[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n  Q \nQ   \n   Q\n Q  \n
2@SAT\n-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 17 -18 0\nSAT\nv 3 5 12 14 0
0@q = array2d(1..4, 1..4, [0,1,0,0, 0,0,0,1, 1,0,0,0, 0,0,1,0]);\n[| false, false, true, false\n | true, false, false, false\n | false, false, false, true\n | false, true, false, false |]
3@Solution 1 of 2 for N=4\n1302\nTime: 0 min 0 s 3 ms\n2031\n2
CASES
    run -0 with '[1, 3, 0, 2]\n..Q.\nQ...\n...Q\n.Q..\n[2, 0, 3, 1]\n.Q..\n...Q\nQ...\n..Q.' "$nq" check - --json
    holds '.complete and .shown_twice == 2'
}

# A solution for an even N that is not 2 more than a multiple of 6.
staircase() { seq 1 2 $(($1 - 1)) && seq 0 2 $(($1 - 2)); }

@test "a list of columns may have up to a million queens" {
    staircase 1000000 >lines
    paste -sd , lines | sed 's/.*/q = [&];/' >list
    paste -d ' ' - - - - - - - - - - <lines >wrapped
    for file in lines list wrapped; do
        gives $'this is a solution for N=1000000\nas a list it is incomplete' "$nq" check "$file"
    done
    sed '2s/3/2/' lines >wrong
    fails 3 "row 0, column 1 and row 1, column 2" "$nq" check 1000000 wrong
    staircase 1000 | paste -sd ' ' >one
    staircase 1000 | tac | paste -sd ' ' >mirrored
    cat one mirrored >two
    gives $'2 solutions for N=1000, and none repeats\nthe list is incomplete' "$nq" check two
    fails 3 "board 2 repeats board 1" "$nq" check two --unique
    cat one >>two
    fails 3 "board 3 repeats board 1" "$nq" check two
    staircase 1000002 >lines
    paste -sd ' ' lines >list
    fails 2 "the largest N is 1000000" "$nq" check lines
    fails 2 "the largest N is 1000000" "$nq" check list
    fails 2 "too long" timeout 60 "$nq" check /dev/zero
}

@test "with --board or --prefix each board must fit, and the list is complete with all that do" {
    "$nq" list 8 --prefix 0 >first
    gives $'4 solutions for N=8, and none repeats\nthe list is complete' "$nq" check first --prefix 0
    fails 3 "line 2: in board 2, the queen at row 1, column 5 (from 0) does not fit --prefix" "$nq" check first --prefix 0,4
    board=$tests/data/notations/hash-blocked.txt
    "$nq" list --board "$board" --cells 'Q.#' >fitting
    run -0 with "$(sed 2d fitting)" "$nq" check - --board "$board" --cells 'Q.#' --json
    holds "(.complete | not) and .total == \"42\" and .first_missing == \"$(sed -n 2p fitting)\""
    "$nq" list 8 >all
    fails 3 "does not fit --board" "$nq" check all --board "$board" --cells 'Q.#'
    fails 3 "does not fit --dark-rows" "$nq" check all --dark-rows 0,1,2,3
    fails 3 "but N=4" "$nq" check all --grid ..../..../..../....
    gives $'0 solutions for N=4, and none repeats\nthe list is complete' "$nq" check 4 /dev/null --prefix 0
    "$nq" list 24 --prefix 0 --limit 2 >some
    run -0 timeout 60 "$nq" check some --prefix 0 --json
    holds '.ok and (.complete | not) and .total == null and .first_missing != null'
}
