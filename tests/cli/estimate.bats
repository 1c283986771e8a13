#!/usr/bin/env bats
# Planning an allocation. slurm.bats submits the line that it prints.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "estimate answers for either method" {
    for method in prefix split; do
        run -0 --separate-stderr "$nq" estimate 17 --method "$method" --cores 4 --time-limit 0.3 --json
        holds '.cpu_seconds > .wall_seconds and .wall_seconds > .cpu_seconds / 4 and .bytes_per_rank > 0 and .samples >= 8'
    done
    run -0 "$nq" estimate 2
    [[ $output == *"CPU time"*"wall time"*"memory"* ]]
}

@test "it shows progress, and says how to narrow the margin" {
    [[ -z ${NQ_SANITIZE:-} ]] || skip "a sanitizer takes minutes over the fewest samples of a large board"
    run -0 --separate-stderr "$nq" estimate 26 --time-limit 3
    [[ $stderr =~ N=26:\ [0-9]+\ samples?\ in && $output == *"margin     about halves with --time-limit"* ]]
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

@test "an N that does not fit here is answered from smaller ones" {
    [[ -z ${NQ_SANITIZE:-} ]] || skip "a sanitizer needs more address space"
    limited() { (ulimit -v 300000 && "$@"); }
    run -0 --separate-stderr limited "$nq" estimate 30 --time-limit 1 --cores-per-node 128 --memory-per-node 64G --json
    holds '.sampled_n == 22 and .units > 4e6 and .cpu_seconds > 0 and .threads < 128 and .bytes_per_rank < 64 * pow(2; 30)'
    run -0 --separate-stderr limited "$nq" estimate 30 --time-limit 1
    [[ $output == *"extrapolated from N=20 and 22"*"GB of memory is free"* && $output =~ \([0-9]+\ core-hours ]]
}
