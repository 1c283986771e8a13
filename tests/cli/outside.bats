#!/usr/bin/env bats
# The joins of the largest boards, against values from other programs and from an earlier release.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "sets of dark rows at N=22 to 28" {
    checked=0
    while read -r n rows count; do
        gives "$count" "$nq" "$n" --dark-rows "$rows"
        checked=$((checked + 1))
    done < <(grep -v '^#' "$tests/data/dark_rows.tsv")
    ((checked == 8))
}

@test "nine queens in a quarter, by the count and the recount of every kernel" {
    read -r n rows count < <(grep -P '\t423677$' "$tests/data/dark_rows.tsv")
    # The CPU, and not the program under test, says which kernels must work. emulated.bats and SIMDe run the others.
    for case in 'portable:processor' 'avx2:avx2' 'avx512:avx512bw' 'neon:asimd'; do
        kernel=${case%:*}
        if ! grep -qw "${case#*:}" /proc/cpuinfo; then
            fails 2 "this CPU lacks kernel $kernel" "$nq" 4 --kernel "$kernel"
            echo "# this CPU cannot run kernel $kernel" >&3
            continue
        fi
        gives "$count" "$nq" "$n" --dark-rows "$rows" --kernel "$kernel" -o "$kernel"
        run -0 "$nq" verify "$kernel" --sample all --kernel "$kernel"
    done
}

@test "whole units of N=24 to 30 have the counts that release 1.0 gave them" {
    run -0 "$tests/unit-counts.sh"
    [[ $(grep -c 'agrees$' <<<"$output") == 20 ]]
}

@test "ColorSplit's partial sums of Q(25) to Q(28), some with 19 queens of a colour" {
    run -0 "$tests/colorsplit-chunks.sh" 25:4053 25:4074 25:4046 26:2039 26:2005 26:2013 27:4087 28:2047
    [[ $(grep -c 'agrees$' <<<"$output") == 8 && $output == *$'\n25\t4053\t552\t552\t19\t'* ]]
}
