#!/usr/bin/env bats
# Planning an allocation. slurm.bats submits the line that it prints.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "estimate answers for either method" {
    for method in prefix split; do
        run -0 --separate-stderr "$nq" estimate 17 --method "$method" --cores 4 --time-limit 2 --json
        holds '.cpu_seconds > .wall_seconds and .wall_seconds > .cpu_seconds / 4 and .bytes_per_rank > 0 and .samples >= 4'
    done
    run -0 "$nq" estimate 2
    [[ $output == *"CPU time"*"wall time"*"memory"* ]]
}

@test "it shows progress, and says how to narrow the margin" {
    run -0 --separate-stderr "$nq" estimate 26 --time-limit 5
    [[ $stderr =~ N=26:\ [0-9]+\ samples?\ in && $output == *"margin     narrows"*"--time-limit"* ]]
}

@test "the options for nodes give a layout that fits, and a line with the problem as it was asked" {
    cp "$tests/data/boards/nauck-1850.txt" "it's"
    run -0 --separate-stderr "$nq" estimate --board "it's" --prefix 4 -k 2 --nodes 3 --cores-per-node 8 --memory-per-node 2gb --threads 2 --json
    holds '.ranks == 12 and .threads == 2 and .cores == 24 and .bytes_per_node < 2 * pow(2; 30)'
    sbatch() { printf '<%s>' "$@"; }
    [[ $(eval "$(jq -r .sbatch <<<"$output")") == "<-N><3><--ntasks-per-node=4><--cpus-per-task=2><--mem="*"/jobs/requeue.sbatch><8><--depth><2><--prefix><4><--board><it's>" ]]
    printf '%s\n' '#-*-' ---- ---- ---- >cells
    run -0 --separate-stderr "$nq" estimate --board cells --cells '*-#' --one-based --prefix 3 --nodes 1 --json
    [[ $(eval "$(jq -r .sbatch <<<"$output")") == *"<4><--prefix><3><--one-based><--board><cells><--cells><*-#>" ]]
    run -0 --separate-stderr "$nq" estimate --board - --cells '*-#' --nodes 1 --json <cells
    [[ $(eval "$(jq -r .sbatch <<<"$output")") == *".sbatch><4><--grid><x.Q./..../..../....>" ]]
}

@test "an N that does not fit here is answered from a smaller one" {
    [[ -z ${NQ_SANITIZE:-} ]] || skip "a sanitizer needs more address space"
    limited() { (ulimit -v 300000 && "$@"); }
    run -0 --separate-stderr limited "$nq" estimate 30 --time-limit 1 --cores-per-node 128 --memory-per-node 64G --json
    holds '.sampled_n <= 22 and .units > 4e6 and .cpu_seconds > 1e7 and .threads < 128 and .bytes_per_rank < 64 * pow(2; 30)'
    fails 1 "N=30 needs" limited "$nq" estimate 30 --prefix 3
}

@test "so is one whose samples would outlast the limit, and the output says so" {
    run -0 --separate-stderr timeout 60 "$nq" estimate 31..32 --time-limit 2
    [[ $output == *"scaled to N=31 by"*"scaled to N=32 by"* && $output =~ \([0-9]+\ core-hours ]]
}

@test "without costs to scale, a limit that is too short ends it all the same" {
    fails 2 "give a longer --time-limit" timeout 60 "$nq" estimate 32 --method prefix -k 8 --time-limit 0.1
    fails 2 "give a longer --time-limit" timeout 60 "$nq" estimate 28 --prefix 3 --kernel portable --time-limit 0.01
}

@test "it estimates parts and sections, and hands them on to the job" {
    run -0 --separate-stderr "$nq" estimate 28 --part 3/100 --nodes 1 --cores-per-node 1 --memory-per-node 4G --time-limit 1 --json
    holds '.units == 311 * 32 and (.sbatch | endswith(" 28 --part 3/100"))'
    local part_s
    part_s=$(jq .cpu_seconds <<<"$output")
    # The first units are thousands of times cheaper than most, which no machine's noise can hide.
    run -0 --separate-stderr "$nq" estimate 28 --section 1 --time-limit 1 --json
    holds ".units == 2048 and .cpu_seconds < $part_s / 50"
    fails 2 "there is no section 4000" "$nq" estimate 16 --section 4000
    run -0 --separate-stderr "$nq" estimate 16 --part 5000/5000 --json
    holds '.units == 0 and .cpu_seconds == 0'
}

@test "it estimates what is left of a run, and its line resumes that" {
    "$nq" 18 -o "a run" --part 1/2 --quiet
    local left
    left=$("$nq" status "a run" --json | jq '.units - .units_done')
    run -0 --separate-stderr "$nq" estimate "a run" --nodes 1 --json
    holds ".n == 18 and .units == $left and .cpu_seconds > 0 and (.sbatch | endswith(\".sbatch -o 'a run'\"))"
    run -0 --separate-stderr "$nq" estimate "a run" --part 1/2 --json
    holds '.units == 0 and .cpu_seconds == 0'
    run -0 "$nq" estimate "a run"
    [[ $output == "what is left of a run: N=18, method split, $left units"* ]]
    fails 2 "takes no --method" "$nq" estimate "a run" --method prefix
    fails 2 "neither a number" "$nq" estimate absent
}

@test "it estimates the rest of runs of every format, and of one with solutions" {
    for stored in format-1/split format-1/killed-shards format-2/plain-split format-3/prefix; do
        left=$("$nq" status "$tests/stored/$stored" --json | jq '.units - .units_done')
        run -0 --separate-stderr "$nq" estimate "$tests/stored/$stored" --json
        holds ".units == $left and .units > 0 and .cpu_seconds > 0"
    done
}

@test "the time left goes by the cores that a run had last, and not by earlier crowding or a pause" {
    "$nq" 12 --method prefix --no-symmetry -k 1 --section 1-3 -o run --threads 1 --quiet
    file=$(only run/counts/*)
    # Each unit took 10 s of CPU. The first was on a crowded host; the others had half a core, with a minute between them.
    for field in '1 4 900' '1 6 1000' '2 4 20' '2 6 2020' '3 4 20' '3 6 2100' {1..3}' 5 10'; do
        read -ra words <<<"$field"
        forge "$file" "${words[@]}"
    done
    run -0 --separate-stderr "$nq" status run --json
    holds '.units - .units_done == 9 and .seconds_left >= 180 and .seconds_left <= 185'
}

@test "the percent of status goes by cost, and not by units" {
    "$nq" 22 -o run --section 1 --quiet # the cheapest tenth
    run -0 --separate-stderr "$nq" status run --json
    holds '.units_done / .units > 0.06 and .percent > 0 and .percent < 3'
    # The rest is dearer in the same measure.
    holds '.seconds_left * 2 > .cpu_seconds * 30'
    "$nq" 22 -o parts --section 1 --part 2/3 --quiet
    run -0 --separate-stderr "$nq" status parts --json
    holds '.per_part[1] | .units_done / .units > 0.06 and .percent > 0 and .percent < 3'
    "$nq" status parts | grep -E '1: +0% +2: +[0-2]% +3: +0%'
}
