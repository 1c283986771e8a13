# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats sets others
# What the end-to-end tests share. Each test runs in an empty directory of its own.
bats_require_minimum_version 1.5.0

tests=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
build=${NQ_BUILD:-$tests/../build}
nq=$build/nqueens-mpi
rigged=$build/nqueens-rigged # see rigged.c
# shellcheck source=tests/tools/mpi-env.sh
source "$tests/tools/mpi-env.sh"
# hwloc's search for devices, and the plugins that it loads for them, are nearly half of the cost of a launch.
export HWLOC_COMPONENTS=-pci,-linuxio,-gl,-opencl HWLOC_PLUGINS_PATH=/nonexistent

setup() { cd "$BATS_TEST_TMPDIR" || return; }

teardown() { kill_job; }

# ranks COUNT COMMAND...
ranks() { timeout -k 5 120 mpirun -np "$@"; }

# published SEQUENCE N
published() { awk -v n="$2" '$1 == n { print $2 }' "$tests/data/$1.tsv"; }

# gives OUTPUT COMMAND...: it succeeds and prints exactly that.
gives() {
    run -0 --separate-stderr "${@:2}"
    [[ $output == "$1" ]] || { echo "expected '$1'" && return 1; }
}

# fails STATUS WORDS COMMAND...: it exits so, prints no result, and has those words on stderr exactly once.
fails() {
    run "-$1" --separate-stderr "${@:3}"
    [[ -z $output && $(grep -cF -- "$2" <<<"$stderr") == 1 ]] || { echo "expected '$2' once in: $stderr" && return 1; }
}

# with TEXT COMMAND...: gives it the text, with its backslash escapes, on standard input.
with() { printf %b "$1" | "${@:2}"; }

# holds FILTER [FILE]: a jq condition is true of a file, or of the last output. Every value there must meet it, and there
# must be one: jq 1.6 succeeds on empty input, even with -e.
holds() {
    local json=${output:-}
    (($# == 1)) || json=$(<"$2") || return 1
    jq -es "length > 0 and all(.[]; ($1) == true)" <<<"$json" >/dev/null || { echo "'$1' does not hold of: $json" && return 1; }
}

# needs REASON COMMAND...: skips the test unless the command succeeds. In CI nothing may be skipped.
needs() {
    "${@:2}" >/dev/null 2>&1 && return
    [[ -z ${NQ_SKIP_NOTHING:-} ]] || { echo "this test needs $1" && return 1; }
    skip "needs $1"
}

# await SECONDS COMMAND...
await() {
    local end=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < end)) || { echo "gave up waiting for: ${*:2}" && return 1; }
        sleep 0.1
    done
}

# start COMMAND...: runs it in the background as $job, with its output in the files out and err.
start() {
    "$@" >out 2>err </dev/null 3>&- &
    job=$!
}

is_gone() { [[ ! -e /proc/$1 || $(cat "/proc/$1/stat" 2>/dev/null) == *") Z "* ]]; }

# finish: waits for $job and sets $status.
finish() {
    await 60 is_gone "$job"
    wait "$job" && status=0 || status=$?
    job=
}

descendants() {
    local child
    for child in $(pgrep -P "$1"); do
        echo "$child"
        descendants "$child"
    done
}

kill_job() {
    [[ -n ${job:-} ]] || return 0
    # shellcheck disable=SC2046 # a list of pids
    kill -KILL "$job" $(descendants "$job") 2>/dev/null || true
    finish
}

# pid_of_rank RANK: among $job's descendants.
pid_of_rank() {
    local pid
    for pid in $(descendants "$job"); do
        ! grep -qzE "^(OMPI_COMM_WORLD_RANK|PMI_RANK)=$1\$" "/proc/$pid/environ" || echo "$pid"
    done
}

# units_done DIRECTORY: 0 until a run is there.
units_done() { "$nq" status "$1" --json 2>/dev/null | jq -s '.[-1].units_done // 0'; }

# has_more DIRECTORY UNITS
has_more() { (($(units_done "$1") > $2)); }

# lists DIRECTORY ARGUMENT...: `list` prints the same for the directory as for the arguments, and neither fails.
lists() {
    "$nq" list "$1" >listed
    "$nq" list "${@:2}" | cmp - listed
}

# stop_midway RANKS DIRECTORY ARGUMENT...: lets a slowed job record something new, then stops it with SIGUSR1.
stop_midway() {
    local before
    before=$(units_done "$2")
    NQ_RIG=hold NQ_RIG_PAUSE_US=${pause_us:-3000} start mpirun -np "$1" "$rigged" -o "${@:2}"
    await 60 has_more "$2" "$before"
    kill -USR1 "$job"
    finish
    [[ $status == 75 && ! -s out ]] || { cat err && return 1; }
}

# commit_all DIRECTORY: makes it a repository.
commit_all() {
    git -C "$1" init -q -b main
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@localhost commit -qm "The working tree"
}

# copy_sources DIRECTORY: a new repository with all that a build and an installation need.
copy_sources() {
    mkdir "$1"
    cp -r "$tests"/../{CMakeLists.txt,pyproject.toml,cmake,include,src,python,jobs,docs,LICENSE,*.md,*.cff} "$1"
    commit_all "$1"
}

# python_with MODULE,...: prints a Python that has them all. tests/run.sh installs some for the system's Python, and
# some in the build directory.
python_with() {
    local python
    for python in python3 /usr/bin/python3 "$tests/../build/conda/bin/python3"; do
        "$python" -c "import $1" 2>/dev/null && echo "$python" && return
    done
}

# only PATH...: the one file that a pattern has matched. The names of a run's files have their job's in them.
only() { (($# == 1)) && [[ -e $1 ]] && echo "$1"; }

# snapshot DIRECTORY: changes if any name or content does.
snapshot() { (cd "$1" && find . | sort && find . -type f -exec cksum {} + | sort); }

# untouched DIRECTORY COMMAND...: the command succeeds, and leaves the directory as it was.
untouched() {
    local before
    before=$(snapshot "$1")
    "${@:2}"
    diff <(echo "$before") <(snapshot "$1")
}

# seal: adds the CRC to each record on standard input. gzip's trailer supplies it.
seal() {
    local body
    while IFS= read -r body; do printf '%s\t%s\n' "$body" "$(printf %s "$body" | crc32)"; done
}

# forge FILE LINE FIELD VALUE: changes a record and gives it a fresh CRC.
forge() {
    local record
    record=$(awk -F '\t' -v OFS='\t' -v line="$2" -v field="$3" -v value="$4" \
        'NR == line { $field = value; print }' "$1" | cut -f 1-14 | seal)
    sed -i "$2c $record" "$1"
}

# add_to_record FILE AMOUNT: alters the first record, with a fresh CRC.
add_to_record() { forge "$1" 1 3 $(($(head -n 1 "$1" | cut -f 3) + $2)); }

# join_first_records FILE: sorts the records, and makes one of the first two.
join_first_records() {
    local end count
    sort -n -o "$1" "$1"
    read -r _ end count _ < <(sed -n 2p "$1")
    sed -i 2d "$1"
    forge "$1" 1 2 "$end"
    add_to_record "$1" "$count"
}

crc32() { gzip -c | tail -c 8 | od -An -N4 -tx4 | tr -d ' '; }

# on_small_disk SIZE SCRIPT: runs a script in a mount namespace where ./disk is that small.
on_small_disk() {
    mkdir -p disk
    nq=$nq unshare --mount --map-root-user bash -ec "mount -t tmpfs -o size=$1 small disk; $2"
}
