#!/usr/bin/env bash
# Strong scaling: times one count on more and more ranks, by the dynamic and the static schedule, and prints the table.
# It launches with mpirun, or inside a Slurm job as the batch scripts do. The launcher's start-up is left out.
#
#   jobs/speedup.sh N [--ranks 1,2,4] [--repeats 3] [-o DIR] [options of a count]
#
#   --ranks LIST   by default 1, 2, 4, ... and all cores, or all tasks of the job
#   --repeats R    launches for each figure, which is their median
#   -o DIR         receives speedup.tsv, speedup.png and launches.tsv; by default a new folder in runs/
set -euo pipefail
export LC_ALL=C
source "$(dirname "$0")/find-program.sh"

rank_counts='' repeats=3 directory='' arguments=()

# Takes this script's own options, and leaves the count's in $arguments.
read_options() {
    while (($#)); do
        case $1 in
            -h | --help) sed -n '2,/^set/s/^# \?//p' "$0" && exit ;;
            --ranks=* | --repeats=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
            --ranks) rank_counts=${2:?--ranks needs a value} && shift ;;
            --repeats) repeats=${2:?--repeats needs a value} && shift ;;
            -o) directory=${2:?-o needs a value} && shift ;;
            --sc*) die "both schedules are timed, so leave out --schedule" ;;
            *) arguments+=("$1") ;;
        esac
        shift
    done
    ((${#arguments[@]})) || arguments=(20)
    [[ $repeats =~ ^[1-9][0-9]{0,3}$ ]] || die "--repeats takes a whole number from 1 to 9999, not '$repeats'"
    [[ $rank_counts =~ ^([1-9][0-9]{0,6}(,[1-9][0-9]{0,6})*)?$ ]] || die "--ranks takes a list such as 1,2,4, not '$rank_counts'"
}

# Sets $tasks to the ranks that there is room for, and defines `launch RANKS ARGUMENT...`.
prepare_launches() {
    if [[ -n ${SLURM_JOB_ID:-} ]]; then
        source "$jobs/slurm.sh"
        find_launcher
        return
    fi
    read -ra mpirun <<<"${NQ_LAUNCHER:-mpirun}"
    command -v "${mpirun[0]}" >/dev/null || die "${mpirun[0]} is not on the PATH; load the MPI, or set NQ_LAUNCHER"
    tasks=$("$program" 0 --fields threads --quiet)
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    launch() { "${mpirun[@]}" -n "$1" "$program" "${@:2}"; }
}

choose_rank_counts() {
    local ranks
    if [[ -z $rank_counts ]]; then
        for ((ranks = 1; ranks < tasks; ranks *= 2)); do rank_counts+=$ranks,; done
        rank_counts+=$tasks
    fi
    rank_counts=$(tr , '\n' <<<"$rank_counts" | sort -nu)
    ranks=${rank_counts##*$'\n'}
    ((ranks > tasks)) || return 0
    [[ -z ${SLURM_JOB_ID:-} ]] || die "--ranks asks for $ranks, but the job has $tasks tasks"
    [[ -n ${NQ_LAUNCHER:-} ]] || say "this machine has $tasks cores, so more ranks than that share them and gain nothing"
}

# A timed count must have no directory, or its second launch would find the run finished. The last -o wins, so if the
# program reports another directory than the one given here, the count's arguments name one.
check_count_arguments() {
    local unused state
    unused=$(mktemp -u)
    state=$("$program" describe --fields solutions,directory -o "$unused" "${arguments[@]}" </dev/null) || exit
    [[ $state == false* ]] || die "a timed count keeps nothing, so leave out --solutions"
    [[ $state == *$'\t'"$unused" ]] || die "a timed count keeps nothing; give the folder for the table as -o DIR"
}

# time_launch RANKS SCHEDULE: adds a line to launches.tsv. Of a range of N, the last one counts.
time_launch() {
    local output ranks seconds utilisation slow_hosts
    output=$(launch "$1" --quiet --schedule "$2" --fields ranks,seconds,utilisation,slow_hosts "${arguments[@]}" </dev/null) || exit
    read -r ranks seconds utilisation slow_hosts < <(sed -n '$s/^[^[:space:]]*: *//; $p' <<<"$output") # a launcher may tag it
    [[ $ranks == "$1" ]] || die "the launch on $1 ranks ended without a result"
    printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$seconds" "$utilisation" "${slow_hosts%$'\r'}" >>"$directory/launches.tsv"
}

# row RANKS: its line of speedup.tsv. Speed-ups are over the dynamic schedule on the fewest ranks, taken as perfect.
row() {
    sort -t $'\t' -k 3,3g "$directory/launches.tsv" | awk -F '\t' -v ranks="$1" -v fewest="${rank_counts%%$'\n'*}" '
        function median(values, key) {
            return (values[key, int((count[key] + 1) / 2)] + values[key, int(count[key] / 2) + 1]) / 2
        }
        function columns(key, speedup) {
            speedup = fewest * median(seconds, fewest " dynamic") / median(seconds, key)
            return sprintf("%.3f\t%.2f\t%.1f%%\t%.1f%%\t%.3f\t%.3f", median(seconds, key), speedup, 100 * speedup / ranks,
                           100 * median(used, key), seconds[key, 1], seconds[key, count[key]])
        }
        { key = $1 " " $2; seconds[key, ++count[key]] = $3; used[key, count[key]] = $4 }
        END { print ranks "\t" columns(ranks " dynamic") "\t" columns(ranks " static") }'
}

# The spread is from the fastest launch to the slowest, over the median.
show_table() {
    printf '%5s  %-35s  %s\n' '' 'dynamic schedule' 'static schedule'
    printf '%5s  %s  %s\n' ranks 'seconds  spread speedup  efficiency'{,}
    awk -F '\t' '
        function columns(i) { return sprintf("%7s %6.0f%% %7s %11s", $i, $i > 0 ? 100 * ($(i + 5) - $(i + 4)) / $i : 0, $(i + 1), $(i + 2)) }
        /^[0-9]/ { printf "%5d  %s  %s\n", $1, columns(2), columns(8) }' "$directory/speedup.tsv"
}

begin_files() {
    local title="nqueens-mpi ${arguments[*]}"
    mkdir -p "$directory"
    cp "$jobs/speedup.gnuplot" "$directory"
    printf 'ranks\tschedule\tseconds\tutilisation\tslow_hosts\n' >"$directory/launches.tsv"
    {
        echo "# ${title//$'\n'/ }, median of $repeats on $(launch 1 0 --fields cpu --quiet </dev/null)"
        printf ranks
        printf '\t%s' {,static_}{seconds,speedup,efficiency,utilisation,fastest,slowest}
        echo
    } >"$directory/speedup.tsv"
}

finish() {
    ! grep -qv -e '\[\]$' -e '^ranks' "$directory/launches.tsv" ||
        say "some launches had a slow or oversubscribed host, which launches.tsv names"
    if (cd "$directory" && gnuplot speedup.gnuplot) 2>/dev/null; then
        say "the table and the plot are speedup.tsv and speedup.png in $directory"
    else
        say "the table is $directory/speedup.tsv. For the plot, install gnuplot and run there: gnuplot speedup.gnuplot"
    fi
}

read_options "$@"
prepare_launches
choose_rank_counts
directory=${directory:-runs/speedup-${SLURM_JOB_ID:-$(date +%Y%m%d-%H%M%S)}}
check_count_arguments
begin_files
for ((repeat = 1; repeat <= repeats; repeat++)); do # the outer loop, so that the machine's drift falls on all figures
    for ranks in $rank_counts; do
        time_launch "$ranks" dynamic
        time_launch "$ranks" static
        say "repeat $repeat of $repeats, on $ranks: $(tail -n 2 "$directory/launches.tsv" | awk '{ printf "%s%s %.3f s", (NR > 1 ? ", " : ""), $2, $3 }')"
    done
done
for ranks in $rank_counts; do row "$ranks"; done >>"$directory/speedup.tsv"
show_table
finish
