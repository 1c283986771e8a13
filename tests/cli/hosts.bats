#!/usr/bin/env bats
# Three hosts over TCP, in network namespaces.
# shellcheck disable=SC2030,SC2031 # a helper runs in the subshell of its test
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

cluster=$tests/tools/netns-cluster

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    unset OMPI_MCA_oob_tcp_if_include OMPI_MCA_btl_tcp_if_include
    export NETNS_CLUSTER_DIR=$BATS_TEST_TMPDIR/cluster
    needs "root and iproute2" "$cluster" up 3
    read -ra arguments <<<"$("$cluster" mpirun-args)"
    mpirun=("$cluster" exec head mpirun "${arguments[@]}" -np 6)
}

teardown() {
    kill_job
    ((EUID != 0)) || "$cluster" down
}

@test "three hosts share a count and its shards" {
    gives 73712 timeout 120 "${mpirun[@]}" "$nq" 13 --solutions=bytes -o run
    holds '[.per_rank[] | select(.units > 0).host] | unique == ["host1", "host2", "host3"]' run/result.json
    lists run 13
    run -0 "$nq" report run --json
    holds '[.jobs[0].hosts[] | [.host, .ranks]] == [["host1", 2], ["host2", 2], ["host3", 2]]'
}

@test "counting needs no shared file system, and shards say that they do" {
    mkdir private
    "$cluster" exec host2 mount -t tmpfs private private
    gives 14772512 timeout 120 "${mpirun[@]}" "$nq" 16 -o private/count
    fails 1 "a file system that all ranks share" timeout 120 "${mpirun[@]}" "$nq" 12 --solutions -o private/list
    [[ $stderr == *"on host host2"* ]]
}

# falls_silent HOST MPIRUN...: the job names the host and ends, and what it had done resumes.
falls_silent() {
    start "${@:2}" -x NQ_RIG=slow -x NQ_RIG_PAUSE_US=50000 "$rigged" 17 -o run --silence-limit 3
    await 60 has_more run 0
    "$cluster" exec "$1" ip link set eth0 down
    finish
    [[ $status != 0 && ! -s out ]]
    grep -E "host $1 (has been silent for 3|for 6) s" err
    await 30 "$nq" 17 -o run
    gives 95815104 "$nq" 17 -o run
}

@test "a worker's host that goes silent is named and ends the job" {
    sed -i '1i head slots=1' "$NETNS_CLUSTER_DIR/hostfile"
    falls_silent host2 "${mpirun[@]}"
}

@test "so is the master's, with mpirun on a host that has no rank" {
    falls_silent host1 "$cluster" exec head "$tests/../jobs/mpirun.sh" "${arguments[@]}" -np 6
}
