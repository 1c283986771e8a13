# shellcheck shell=bash
# shellcheck disable=SC2034 # the sourcing scripts use the variables
# Sourced by benchmark.sh and results/regenerate.sh. It builds the program as $nq, and defines the functions that time a
# command, measure its memory and pin it to a core.

# shellcheck source=jobs/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../jobs/setup.sh"
# shellcheck source=tests/tools/mpi-env.sh
source "$root/tests/tools/mpi-env.sh"
export LC_ALL=C

install_for_build libcunit1-dev bats=bats jq=jq strace=strace time python3-numpy
build "$root/build" -DNQ_TESTS=ON
nq=$root/build/nqueens-mpi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The CPUs that this process may use. The first two should be cores of their own.
mapfile -t cpus < <(taskset -cp $$ | awk -F '[:,]' '{
    for (i = 2; i <= NF; i++) { n = split($i, r, "-"); for (c = +r[1]; c <= +r[n]; c++) print c } }')

# An awk function that rounds to so many digits. Adding 0 turns 1.234e+04 into 12340.
rounding='function rounded(x, digits) { return sprintf("%." digits "g", x) + 0 }'

calc() { awk "$rounding BEGIN { print rounded($1, 4) }"; }

mean() { awk "$rounding"' { sum += $1 } END { print rounded(sum / NR, 4) }'; }
mean_of() { printf '%s\n' "$@" | mean; }

# Each runs a command and prints one figure in place of its output.
cpu_s() { timed '%3U %3S' "$@" | awk '{ print $1 + $2 }'; }
wall_s() { timed %3R "$@"; }
timed() {
    local TIMEFORMAT=$1
    { time "${@:2}" >/dev/null 2>&3 </dev/null; } 3>&2 2>&1
}
field() { "${@:2}" --json --quiet </dev/null | jq "$1"; }

# peak_mb RANKS ARGUMENT...: the largest resident size of a rank; 0 ranks is no launcher.
peak_mb() {
    local log launcher=()
    log=$(mktemp -p "$scratch")
    (($1 == 0)) || launcher=(mpirun -np "$1")
    "${launcher[@]}" /usr/bin/time -q -a -o "$log" -f %M "$nq" "${@:2}" >/dev/null 2>&1 </dev/null || (($? == 75))
    calc "$(sort -n "$log" | tail -n 1) * 1024 / 1e6"
}

# repeat TIMES COMMAND...: the mean of the figures.
repeat() { for ((round = 0; round < $1; round++)); do "${@:2}"; done | mean; }

# race COMMAND... -- COMMAND...: runs both at once and prints their figures. In a shell that is pinned to one core
# they take turns every few milliseconds, so whatever else disturbs the machine disturbs both alike.
race() {
    local first=() file pid second
    while [[ $1 != -- ]]; do
        first+=("$1")
        shift
    done
    file=$(mktemp -p "$scratch")
    "${first[@]}" >"$file" &
    pid=$!
    second=$("${@:2}")
    wait "$pid"
    echo "$(<"$file") $second"
}

# on_cpu INDEX COMMAND...: in a subshell that is pinned to that one of the allowed CPUs.
on_cpu() (
    taskset -pc "${cpus[$1]:-${cpus[0]}}" "$BASHPID" >/dev/null
    "${@:2}"
)

# A comment line that says what was measured on.
provenance() {
    printf '# %s (family %s, model %s), %s cores; kernel %s; %s; commit %s; %s\n' \
        "$(cpu_fact 'model name')" "$(cpu_fact 'cpu family')" "$(cpu_fact model)" "$(nproc)" \
        "$(field .kernel "$nq" 4 | tr -d '"')" "gcc $(cc -dumpfullversion)" "$(commit)" "$(date +%F)"
}
cpu_fact() { sed -n "s/^$1\s*: //p" /proc/cpuinfo | sort -u; }
commit() { git -C "$root" rev-parse --short HEAD; }
