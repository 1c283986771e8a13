#!/usr/bin/env bats
# Bad input gets one clear message and exit 2.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "wrong usage names its cause" {
    while IFS='|' read -r arguments words; do
        # shellcheck disable=SC2086 # several words
        fails 2 "$words" "$nq" $arguments </dev/null
    done <<'CASES'
|N is missing
-1|not '-1'
33|not '33'
8x|not '8x'
99999999999999999999999999999999999999999|0..32
9..3|runs backwards
3..|not '3..'
8 9|unexpected argument '9'
lsit 8|did you mean 'list'?
chekc boards.txt --one-based|did you mean 'check'?
8 list|the command comes first
boards.txt|a file goes after --board or check
help me|neither N nor
8 --format board|use 'nqueens-mpi list 8 --format board'
8 --cores 4|it is an option of estimate
8 --thraeds=2|did you mean --threads?
8 --schedule guided|dynamic or static
8 --chunk 0|--chunk takes
8 --cells Q.|needs --board
--board x --cells QQ.|different characters
check|needs a file
check a b|takes one file
check 4..5 a|takes one N
lsit|neither N nor
8 --frobnicate|unknown option '--frobnicate'
8 -Z|unknown option '-Z'
8 --json=yes|--json takes no value
8 -k|-k needs a value
8 -k -1|--depth takes
22 -k 20|too deep
8 --threads 0|--threads takes
8 --method magic|auto, prefix or split
8 --kernel sse|--kernel takes
16 --method split -k 3|cannot take a depth
8 --time-limit soon|--time-limit takes
8 --part 0/4|--part takes
8 --part 5/4|--part takes
8 --part 1,3-5/4|--part takes
8 --part 3-2/4|--part takes
8 --section 1,|--section takes
8 --section 2,90-99|there is no section 90
merge|merge needs a run directory
merge nowhere|is not a directory
merge new nowhere|is not a directory
8 --solutions|needs -o
8 -o x --solutions bytes|--solutions=FORMAT
8 --prefix 8|outside 0..7
8 --prefix 1,,2|--prefix takes
2..8 --prefix 0,1,2|does not fit N=2
8 --unique --prefix 1|need not fit
8 --dark-rows 0,8|dark row 8 is not on a board of N=8
8 --dark-rows 0,1,1|dark row 1 is given twice
8 --dark-rows 0,x|--dark-rows takes
8 --dark-rows=|--dark-rows takes
8 --unique --dark-rows 0,1|need not fit
-o x --dark-rows 0,1|--dark-rows needs N
8 --method split --prefix 1 --solutions -o x|cannot list solutions
8 --unique --part 1/2|no whole number
8 --board missing.txt|cannot read the board
-o nowhere|holds no run to resume
-o x --prefix 1|--prefix needs N
26 --fields count,nonsense|not 'nonsense'
describe|N is missing
estimate 8 --memory-per-node lots|--memory-per-node takes
estimate 8 --memory-per-node 4X|--memory-per-node takes
estimate 8 --nodes 0|--nodes takes
estimate 8 --nodes 2 --cores 8|--cores cannot go with
estimate 30 --memory-per-node 1G|but --memory-per-node gives
8 --limit 1|does not apply to count
list 33|not '33'
list 8x|neither a number
list 4..5|not a range
status|needs a run directory
status nowhere|not a directory
verify .|no run.json
verify x --sample some|--sample takes
verify x --independent|needs --sample
verify x --dry-run|needs --sample
verify x --time-limit 9|needs --sample
verify x --against=|needs a name
8 --independent|does not apply to count
8 --section 0|--section takes
8 --section 99|there is no section 99
8 --section 1 --unique|no whole number
4..8 --section 1|cannot go with a range
report|needs a run directory
report nowhere|not a directory
describe verify|needs a run directory
8 --prefix 0 --prefix 4|--prefix is given twice, as '0' and as '4'
--board a --board b|--board is given twice
8 --dark-rows 0,1 --dark-rows 2,3|--dark-rows is given twice
8 --part 1/2 --part 2/2|--part is given twice
8 --section 1 --section 2|--section is given twice
8 -k 1 --depth 2|--depth is given twice
8 -o x --solutions=text --solutions --solutions=bytes|--solutions is given twice
verify x --against a --against b|--against is given twice
list 4 --format columns --json|cannot go with --format columns
list 4 --json --format svg|cannot go with --format svg
--grid ../.. --board x|--grid cannot go with --board
--grid ../.|--grid takes
check - --board -|cannot be both
check 1000001 a|0..1000000
list . --prefix 1|takes no --prefix
CASES
}

@test "an option may come again with the same value, and of those that choose no work the last one wins" {
    gives 4 "$nq" 8 --prefix 0 --prefix ' 0' --method prefix --method PREFIX
    gives '[]' "$nq" list 3 --json --format json
    run -0 "$nq" 8 -o first --threads 2 --time-limit 0.001 -o last --threads 1 --time-limit 1h --json -q
    holds '.threads == 1 and .count == "92"'
    [[ -e last/result.json && ! -e first ]]
}

@test "an option may be abbreviated, and an ambiguous abbreviation names the candidates" {
    gives 92 "$nq" 8 --no-s --meth prefix
    gives '1 3 0 2' "$nq" list 4 --fo columns --limit 1
    fails 2 "--no is ambiguous; it could be --no-symmetry or --nodes" "$nq" 8 --no
    fails 2 "--core is ambiguous; it could be --cores or --cores-per-node" "$nq" estimate 4 --core=7
}

@test "under mpirun the message comes once" {
    fails 2 "not '33'" ranks 3 "$nq" 33
    fails 2 "cannot read the board" ranks 3 "$nq" --board missing.txt
    [[ $(uname -m) == aarch64 ]] && lacking=avx2 || lacking=neon
    fails 2 "this CPU lacks kernel $lacking" ranks 3 "$nq" 8 --kernel "$lacking"
}

@test "help, man page and completion know the same options" {
    run -0 ranks 2 "$nq" --help
    [[ $(grep -c '^Exit codes' <<<"$output") == 1 ]]
    options=$(grep -oP '^    \{"\K[a-z-]+' "$tests/../src/cli/option_table.c")
    # shellcheck source=src/cli/completion.bash
    source "$tests/../src/cli/completion.bash"
    COMP_WORDS=("$nq" --) COMP_CWORD=1
    _nqueens_mpi "$nq"
    for option in $options; do
        [[ " ${COMPREPLY[*]} " == *" --$option "* ]]
        grep -qF -- "*--$option*" "$tests/../docs/nqueens-mpi.1.scd"
    done
    [[ $options == *silence-limit* ]]
    mkdir -p here/folder
    touch here/file
    cd here
    for case in '--method|auto prefix split' '--kernel|auto portable avx2 avx512 neon' '--format|columns board json svg' \
        '--schedule|dynamic static' '--sample|all' '--board|file folder' '-o|folder' '--threads|' \
        'check|file folder' 'status|folder' 'help|count list check estimate status merge verify report describe'; do
        COMP_WORDS=("$nq" "${case%|*}" '') COMP_CWORD=2
        _nqueens_mpi "$nq"
        [[ $(tr ' ' '\n' <<<"${COMPREPLY[*]}" | sort) == "$(tr ' ' '\n' <<<"${case#*|}" | sort)" ]]
    done
    COMP_WORDS=("$nq" '') COMP_CWORD=1
    _nqueens_mpi "$nq"
    [[ ${COMPREPLY[*]} == "count list "*" describe help" ]]
    run -0 "$nq" --version
    [[ ${lines[0]} =~ ^nqueens-mpi\ [0-9]+\.[0-9]+\.[0-9]+$ && ${lines[2]} =~ ^commit\ ([0-9a-f]{40}|unknown) ]]
}

@test "the man page explains each word of the glossary that the help uses" {
    docs=$tests/../docs
    help=$(for command in '' count list check estimate status merge verify report describe; do "$nq" help $command; done)
    used=0
    while read -r word; do
        [[ $word != repeat ]] || continue # the help has it only as the everyday verb
        grep -qiE "\<${word}s?\>" <<<"$help" || continue
        used=$((used + 1))
        # It is in bold where it is explained, as a term, a command or an option.
        grep -qiE -- "\*(--)?${word}s?\*" "$docs/nqueens-mpi.1.scd" || { echo "not explained: $word" && false; }
    done < <(sed -n '/^## Words/,/^## /p' "$docs/development.md" | grep -oP '^\| \K[a-z ]+(?= \|)')
    ((used >= 10))
}

@test "each command has help of its own, with examples of its options, in 80 columns" {
    for command in count list check estimate status merge verify report describe; do
        gives "$("$nq" help "$command")" "$nq" "$command" --help
        [[ ${lines[0]} == "nqueens-mpi "*"$command"* && $output == *Examples:* ]]
        (($(wc -L <<<"$output") <= 80))
        used=$(sed -n '/^Examples:/,/^$/p' <<<"$output" | grep -oE -- ' --[a-z-]+') || true
        for option in $used; do
            grep -qE -- "^ (| -.,) $option\>" <<<"$output"
        done
    done
    run -0 "$nq" list --help
    [[ $output == *--format* && $output != *--sample* ]]
    gives "$("$nq" --help)" "$nq" help
    (($(wc -L <<<"$output") <= 80))
}

@test "the README's console shows what its commands print" {
    # shellcheck disable=SC2016 # these are Markdown's backquotes
    sed -n '/^```console/,/^```$/{/^```/!p}' "$tests/../README.md" >shown
    grep -q '^\$ ' shown
    grep '^\$ ' shown | while read -r line; do
        echo "$line"
        PATH=$build:$PATH bash -c "${line#$ }" </dev/null
    done | diff shown -
}

@test "a result that cannot be printed is exit 1" {
    full() { "$@" >/dev/full; }
    fails 1 "cannot write to standard output" full "$nq" 8
}

@test "a small count and a list fit under a small ulimit -v" {
    [[ -z ${NQ_SANITIZE:-} ]] || skip "a sanitizer needs more address space"
    # shellcheck disable=SC2317 # `gives` calls it
    limited() { (ulimit -v "$1" && "${@:2}"); }
    for kilobytes in 130000 160000 200000 300000; do
        gives "$(published A000170 17)" limited "$kilobytes" "$nq" 17 --threads 4 -o "run-$kilobytes"
        limited "$kilobytes" "$nq" list 14 --threads 128 | cmp - <("$nq" list 14)
    done
}

@test "a run that would not fit in memory is refused with the figure" {
    limited() { (ulimit -v 3000000 && "$@"); }
    fails 1 "GB of memory" limited "$nq" 31 --threads 1
    fails 1 "for each of 4096 threads" "$nq" 32 --threads 4096
}
