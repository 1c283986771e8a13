#!/usr/bin/env bash
# Checks speed and memory against the project's goals. Most goals are ratios between two commands that are timed side
# by side. It needs two cores to itself.
#
#   tests/bench/benchmark.sh [SECTION...]      all of them take about five hours
#
# One thread, against textbook.c:     textbook
# One thread, against the reference:  small whole sampled sampled_28 sampled_30 part_26 avx2 portable format_1
#                                     list_speed
# One thread:                         plain_split parts checkpoint checking
# Both cores:                         whole_23 scaling many_ranks memory resuming audits stopping shards listing master
#                                     sharing campaign
#
# The reference is this program at the git revision NQ_REFERENCE. The goals are for the default, and for the
# kernel avx512 unless they name another.
# Each line of output is: what, ours, reference, ratio, goal, and whether it was met.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/measure.sh"
revision=${NQ_REFERENCE:-8ff55fa}

# report WHAT UNIT "OURS REFERENCE" GOAL: the goal is ">= X" for reference / ours, or "<= X" for ours / reference.
report() {
    awk -v what="$1" -v unit="$2" -v OFS='\t' "$rounding"' {
        ratio = $3 == ">=" ? $2 / $1 : $1 / $2
        print what, rounded($1, 4) " " unit, rounded($2, 4) " " unit, rounded(ratio, 3), $3 " " $4,
              (($3 == ">=" ? ratio >= $4 : ratio <= $4) ? "met" : "MISSED") }' <<<"$3 $4"
}
figure() { printf '%s\t%s\t\t\t\t\n' "$1" "$2"; }

# reference: prints the path of its build, which is kept for the next time.
reference() {
    local folder
    folder=$root/build/reference-$(git -C "$root" rev-parse --short "$revision^{commit}")
    mkdir -p "$folder"
    (
        flock 9 # both cores may ask at once
        [[ ! -x $folder/build/nqueens-mpi ]] || exit 0
        git -C "$root" archive "$revision" | tar -x -C "$folder"
        cmake -S "$folder" -B "$folder/build" && cmake --build "$folder/build" --target nqueens-mpi
    ) 9>"$folder.lock" >/dev/null
    echo "$folder/build/nqueens-mpi"
}

# reference_units: prints the path of units.c, built against the reference.
reference_units() {
    local folder program
    folder=$(dirname "$(reference)")
    program=$(mktemp -p "$scratch")
    cc -O2 -I"$folder/../src" -I"$folder/../include" "$root/tests/bench/units.c" "$folder/src/core/libnqueens.a" \
        -pthread -lm -o "$program"
    echo "$program"
}

one() { cpu_s "$nq" --threads 1 --quiet "$@"; }

textbook() {
    local program=$scratch/textbook
    cc -O3 -march=native "$root/tests/bench/textbook.c" -o "$program"
    report "N=16, against the textbook search" s "$(race repeat 40 one 16 -- cpu_s "$program" 16)" ">= 20"
    report "N=16 by method prefix, against the textbook search" s \
        "$(race repeat 16 one 16 --method prefix -- cpu_s "$program" 16)" ">= 10"
    report "the same with the portable kernel" s \
        "$(race repeat 4 one 16 --method prefix --kernel portable -- cpu_s "$program" 16)" ">= 2"
    report "list 15 > /dev/null on one thread, against the textbook search's count" s \
        "$(race repeat 6 cpu_s "$nq" list 15 --threads 1 -- repeat 3 cpu_s "$program" 15)" ">= 1"
}

# race_whole N TIMES GOAL [OPTION...]
race_whole() {
    local old
    old=$(reference)
    report "N=$1${4:+ ${*:4}}" s \
        "$(race repeat "$2" one "$1" "${@:4}" -- repeat "$2" cpu_s "$old" "$1" --threads 1 --quiet "${@:4}")" ">= $3"
}

# race_families N KERNEL: times each family on its input with both builds. Its line gets the number of units, and
# the three figures of each build.
race_families() {
    local queens families scale list units old figures
    old=$(reference_units)
    while read -r queens families scale list; do
        read -ra units <<<"$list"
        read -ra figures < <(race "$root/build/units" time "$1" "$2" "${units[@]}" -- "$old" time "$1" "$2" "${units[@]}")
        [[ ${figures[1]} == "${figures[4]}" ]] || { echo "N=$1: the counts of the units $list differ" >&2 && return 1; }
        echo "$queens $families $scale ${#units[@]} ${figures[*]} $list"
    done
}

# race_sampled N FAMILIES UNITS GOAL [KERNEL]: the CPU time of a whole count, tables included, from whole units that are
# drawn by cost from every layer. The programs' own estimates will not do: those join only a part of each unit.
race_sampled() {
    local layer units hours what="N=$1${5:+ --kernel $5}"
    "$root/build/units" draw "$1" "$2" "$3" "${NQ_SEED:-1}" | race_families "$1" "${5:-auto}" | awk '
        function add(to) { units[to] += $4; ours[to] += $2 * $5 + $3 * $7; theirs[to] += $2 * $8 + $3 * $10 }
        { add($1); add("all") }
        END { for (to in ours) if (ours[to] > ours["all"] / 100) print to, units[to], ours[to] / 3600, theirs[to] / 3600 }' |
        sort | while read -r layer units hours; do
        if [[ $layer == all ]]; then
            report "$what, from $units units" h "$hours" ">= $4"
        else
            report "$what, $layer queens in the larger colour, from $units units" h "$hours" ">= 1"
        fi
    done
}

small() {
    race_whole 16 40 1
    race_whole 17 12 1
    race_whole 18 6 1
    race_whole 19 2 1
    race_whole 20 1 1
}

whole() {
    race_whole 21 1 1
    race_whole 22 1 1
}

# This takes so long that each program gets a rank on each core.
whole_23() {
    local old
    old=$(reference)
    report "N=23" s "$(race cpu_s mpirun -np 2 "$nq" 23 --quiet -- cpu_s mpirun -np 2 "$old" 23 --quiet)" ">= 1"
}

sampled() {
    race_sampled 24 60 3 1.15
    race_sampled 25 50 2 1.15
    race_sampled 26 40 1 1.25
    race_sampled 27 30 1 1.25
}

sampled_28() { race_sampled 28 24 1 1.5; }

sampled_30() {
    race_sampled 29 8 1 1.6
    race_sampled 30 5 1 1.6
}

# Each block of a part has tables of its own. This part has the same mix of blocks as one of 100, but fewer.
part_26() { race_whole 26 1 1.25 --part 401/1000; }

avx2() {
    [[ $("$nq" 4 --quiet --fields kernel) == avx512 ]] || return 0 # then the other sections have measured it
    race_whole 21 1 1 --kernel avx2
    race_sampled 24 60 3 1 avx2
    race_sampled 28 24 1 1.5 avx2
}

portable() {
    race_whole 19 1 1 --kernel portable
    race_sampled 24 16 1 1 portable
}

# Here the reference is a revision that writes format 1. It begins two runs, and each program finishes one. The part is a
# few blocks from all over N=24.
format_1() {
    local old problem arguments run revision=a6544c8
    old=$(reference)
    for problem in 20 '24 --part 500/1500'; do
        read -ra arguments <<<"$problem --threads 1 --quiet -o"
        for run in ours theirs; do
            rm -rf "${scratch:?}/$run"
            "$old" "${arguments[@]}" "$scratch/$run" --time-limit 0.2 2>/dev/null || (($? == 75))
        done
        report "finishing the reference's run of N=$problem" s \
            "$(race cpu_s "$nq" "${arguments[@]}" "$scratch/ours" -- cpu_s "$old" "${arguments[@]}" "$scratch/theirs")" ">= 0.5"
    done
}

# The sets of dark rows at N=28 are that of tests/data, and the slowest and the largest of 33 with 14 to 22 rows.
plain_split() {
    local rows column estimate=("$nq" estimate 22 --prefix 10 --time-limit 40)
    report "20 --prefix 7, against method prefix" s \
        "$(race repeat 8 one 20 --prefix 7 -- one 20 --prefix 7 --method prefix)" ">= 3"
    for column in 0 9; do
        report "20 --prefix $column, against the whole board" s "$(race one 20 --prefix "$column" -- repeat 2 one 20)" "<= 2"
    done
    report "22 --prefix 10, against method prefix, sampled" s \
        "$(race field .cpu_seconds "${estimate[@]}" -- field .cpu_seconds "${estimate[@]}" --method prefix)" ">= 5"
    for rows in 1,2,3,5,7,9,10,11,12,13,14,16,18,19,20,21,22,24 0,1,2,3,4,6,7,11,20,21,22,23,24,25,26,27 \
        0,1,2,3,4,5,6,7,8,9,18,19,20,21,22,23,24,25,26,27; do
        figure "N=28, $(tr , '\n' <<<"$rows" | wc -l) dark rows" "$(one 28 --dark-rows "$rows") s"
        report "its memory, against the limit" MB "$(peak_mb 0 28 --dark-rows "$rows" --threads 1) 1500" "<= 1"
    done
}

parts() {
    for case in '18 prefix 8 5' '21 split 5 1'; do
        read -r n method count rounds <<<"$case"
        costs=$( (
            for ((part = 1; part <= count; part++)); do
                repeat "$rounds" field .cpu_seconds "$nq" "$n" --method "$method" --part "$part/$count" --threads 1 &
            done
            wait
        ) | sort -g)
        report "dearest of $count parts against the cheapest, $method, N=$n" s \
            "$(tail -n 1 <<<"$costs") $(head -n 1 <<<"$costs")" "<= 1.1"
    done
    report "100 parts of N=26 against the whole, simulated" s \
        "$("$root/build/simulate" parts 26 100 <"$root/results/costs-26.tsv")" "<= 1.25"
}

# CPU time, and the time that the thread waited.
checkpoint() {
    local cost='.cpu_seconds + .seconds - .per_rank[0].busy_seconds'
    report "N=22 with -o, against without" s \
        "$(race field "$cost" "$nq" 22 --threads 1 -o "$scratch/kept" -- field "$cost" "$nq" 22 --threads 1)" "<= 1.02"
}

checking() {
    local format
    for format in columns board json; do
        "$nq" list 14 --format "$format" >"$scratch/list"
        report "check of the list of N=14 as $format, against the limit" s "$(repeat 5 cpu_s "$nq" check "$scratch/list") 1" "<= 1"
    done
    rm "$scratch/list"
}

# The reference is the mean of a process on each core, both busy, so that shared hardware slows both sides alike.
scale_two() {
    local alone=() together=()
    for _ in 1 2 3 4; do
        rm -rf "$scratch"/scale-*
        read -r a b < <(race on_cpu 0 wall_s mpirun --bind-to none -np 1 "$nq" -q "${@:2}" ${kept:+-o "$scratch/scale-a"} -- \
            on_cpu 1 wall_s mpirun --bind-to none -np 1 "$nq" -q "${@:2}" ${kept:+-o "$scratch/scale-b"})
        alone+=("$a" "$b")
        together+=("$(wall_s mpirun -np 2 "$nq" -q "${@:2}" ${kept:+-o "$scratch/scale-c"})")
    done
    rm -rf "$scratch"/scale-*
    report "-np 2 against -np 1, $1" s "$(mean_of "${together[@]}") $(mean_of "${alone[@]}")" ">= 1.8"
}

scaling() {
    scale_two "prefix, N=18" 18 --method prefix
    scale_two "split, N=20" 20
}

compare_estimate() {
    report "estimate against a real run, N=$1, the larger over the smaller" s \
        "$(printf '%s\n' "$2" "$3" | sort -gr | xargs)" "<= 1.2"
}

# 2 and 64 ranks cannot share the cores fairly, so they take turns, and the machine's drift falls on both.
many_ranks() {
    local two few=() many=()
    for n in 20 21; do
        estimated=$(race field .cpu_seconds "$nq" estimate "$n" -- field .cpu_seconds "$nq" estimate "$n" | xargs -n 1 | mean)
        two=$(field .cpu_seconds mpirun -np 2 "$nq" "$n")
        compare_estimate "$n" "$estimated" "$two"
    done
    for _ in 1 2 3; do
        many+=("$(field .cpu_seconds mpirun -np 64 "$nq" 21)")
        few+=("$(field .cpu_seconds mpirun -np 2 "$nq" 21)")
    done
    report "CPU time of -np 64 against -np 2, N=21" s "$(mean_of "${many[@]}") $(mean_of "${few[@]}")" "<= 1.25"
}

# family_mb N UNIT THREADS SECONDS: begins with that unit's block, as a part that has no other.
family_mb() { peak_mb 0 "$1" --part "$(($2 / 32 + 1))/200000" --threads "$3" --time-limit "$4"; }

memory() {
    report "N=8 without mpirun, against the limit" s "$(repeat 10 wall_s "$nq" 8 -q) 0.2" "<= 1"
    report "memory of the master at N=22, -k 8 against -k 3" MB \
        "$(peak_mb 2 22 -k 8 --time-limit 8) $(peak_mb 2 22 -k 3 --time-limit 2)" "<= 1.1"
    report "memory of a rank at N=22, against the limit" MB "$(peak_mb 2 22 --time-limit 15) 150" "<= 1"
    report "memory of a thread in a large family of N=28, against the limit" MB "$(family_mb 28 842400 1 30) 1500" "<= 1"
    report "the same for each of two threads in a rank" MB "$(calc "$(family_mb 28 842400 2 30) / 2") 1500" "<= 1"
    report "memory of a thread in a large family of N=30, against the limit" MB "$(family_mb 30 3349376 1 80) 4000" "<= 1"
}

resume_s() {
    "$root/build/fabricate" "$scratch/records" "$1"
    wall_s "$nq" 32 --prefix 0 -o "$scratch/records" -q
    rm -rf "$scratch/records"
}

# The times of report, of verify, and of verify with a draw, on so many records.
reading_s() {
    "$root/build/fabricate" "$scratch/many" "$1"
    repeat 2 cpu_s "$nq" report "$scratch/many"
    repeat 2 cpu_s "$nq" verify "$scratch/many"
    repeat 2 cpu_s "$nq" verify "$scratch/many" --sample 1000 --dry-run
    rm -rf "$scratch/many"
}

# forecast WHAT RUN OPTION...: what --dry-run says, against the CPU time that the recount then takes.
forecast() {
    report "$1, against its forecast" s \
        "$(cpu_s "$nq" verify "${@:2}" --seed 1 --quiet) $(field .forecast_cpu_seconds "$nq" verify "${@:2}" --seed 1 --dry-run)" "<= 2"
}

audits() {
    local few many i names=(report verify "verify with a draw") rows=0,2,3,7,12,13,14,15,16,17,19,20,22,25
    mapfile -t few < <(reading_s 1000000)
    mapfile -t many < <(reading_s 10000000)
    for i in 0 1 2; do report "${names[i]} on ten million records, against one million" s "${many[i]} ${few[i]}" "<= 13"; done
    "$nq" 26 --dark-rows "$rows" -o "$scratch/rows" --quiet >/dev/null
    figure "independent recount of one set of rows at N=26" \
        "$(calc "$(cpu_s "$nq" verify "$scratch/rows" --sample 1 --independent --quiet)") s"
    "$nq" 20 -o "$scratch/audited" --quiet >/dev/null
    forecast "standard recount of 100 records of N=20" "$scratch/audited" --sample 100
    "$nq" 26 --part 1001/4000 -o "$scratch/audited-part" --quiet >/dev/null
    forecast "standard recount of a small part of N=26" "$scratch/audited-part" --part 1001/4000 --sample 100
    forecast "independent recount of 8 records of N=20" "$scratch/audited" --sample 8 --independent
}

resuming() {
    local million
    million=$(resume_s 1000000)
    report "resuming a million records, against the limit" s "$million 5" "<= 1"
    report "resuming ten million records, against one million" s "$(resume_s 10000000) $million" "<= 13"
}

# signal_to_end_s DELAY ARGUMENT...: how long the program goes on after a SIGUSR1 that comes so late.
signal_to_end_s() {
    "$nq" -q "${@:2}" >/dev/null 2>&1 &
    local job=$! sent
    sleep "$1"
    kill -USR1 "$job"
    sent=$EPOCHREALTIME
    wait "$job" || (($? == 75))
    calc "$EPOCHREALTIME - $sent"
}

# slowest_stop WHAT "DELAYS" ARGUMENT...: with two busy processes on the cores.
slowest_stop() {
    local delay load=()
    for _ in 1 2; do
        timeout 600 sh -c 'while :; do :; done' &
        load+=($!)
    done
    report "from a signal to the end, $1, against the limit" s \
        "$(for delay in $2; do signal_to_end_s "$delay" "${@:3}"; done | sort -g | tail -n 1) 1" "<= 1"
    kill "${load[@]}"
}

stopping() {
    slowest_stop "planning N=22 with -k 9" "0.5 2" 22 -k 9 --no-symmetry
    slowest_stop "building the tables of N=30" "0.5 1 3 6 12" 30 --threads 2
    "$root/build/fabricate" "$scratch/records" 2000000
    rm "$scratch"/records/counts/rank-0000.*
    slowest_stop "resuming two million records" "0.5 1 1.5 2 2.5 3 4 5" -o "$scratch/records"
    rm -rf "$scratch/records"
}

shards() {
    local format run=$scratch/shards most
    for format in text bytes zstd; do
        most=$( (peak_mb 2 16 --solutions="$format" -o "$run" && peak_mb 0 list "$run") | sort -g | tail -n 1)
        report "memory to shard and merge N=16 as $format, against the limit" MB "$most 64" "<= 1"
        figure "size of a solution of N=16 as $format" "$(calc "$(cat "$run"/solutions/* | wc -c) / 14772512") bytes"
        rm -rf "$run"
    done
    kept=1 scale_two "sharding N=17 as bytes" 17 --solutions=bytes
}

# shard_s PROGRAM
shard_s() { cpu_s "$1" 16 --solutions -o "$(mktemp -d -p "$scratch")/run" --threads 1 --quiet; }

list_speed() {
    local old kernel
    old=$(reference)
    for kernel in auto avx2; do
        report "list 16 > /dev/null on one thread, kernel $kernel" s "$(race repeat 10 cpu_s "$nq" list 16 --threads 1 --kernel "$kernel" -- \
            repeat 4 cpu_s "$old" list 16 --kernel "$kernel")" ">= $([[ $kernel == auto ]] && echo 2.5 || echo 1.5)"
    done
    report "16 --solutions" s "$(race shard_s "$nq" -- shard_s "$old")" ">= 1.5"
}

# These need both cores, so they take turns, and the machine's drift falls on all.
listing() {
    local alone=() together=() list=() array=()
    for _ in {1..10}; do
        alone+=("$(wall_s "$nq" list 16 --threads 1)")
        together+=("$(wall_s "$nq" list 16 --threads 2)")
        list+=("$(wall_s "$nq" list 15)")
        array+=("$(PYTHONPATH=$root/build/python /usr/bin/python3 -c \
            'import nqueens, numpy, timeit; print(timeit.timeit(lambda: nqueens.array(15), number=1))')")
    done
    report "list 16 > /dev/null on two threads, against one" s "$(mean_of "${together[@]}") $(mean_of "${alone[@]}")" ">= 1.8"
    report "array(15) in Python, against list 15" s "$(mean_of "${array[@]}") $(mean_of "${list[@]}")" "<= 1.5"
    figure "list 32 --limit 1" "$(repeat 3 wall_s "$nq" list 32 --limit 1) s"
    /usr/bin/time -q -o "$scratch/slow-pipe" -f %M "$nq" list 17 --threads 2 | { sleep 3 && cat >/dev/null; }
    report "memory to list N=17 on two threads behind a slow pipe, against the limit" MB \
        "$(calc "$(<"$scratch/slow-pipe") * 1024 / 1e6") 64" "<= 1"
}

# The real master and recorder, fed by a worker whose 64 threads answer at once. Each block of a part is one record.
master() {
    local seconds
    seconds=$(NQ_RIG=instant field .seconds mpirun -np 2 "$root/build/nqueens-rigged" 30 --part 1/2 --threads 64 -o "$scratch/master")
    figure "records that the master takes, with -o" "$(calc "$(cat "$scratch"/master/*/counts/* | wc -l) / $seconds") a second"
}

sharing() {
    local count=(cpu_s "$nq" 22 --quiet -o)
    report "CPU time of two jobs at once against one, N=22" s \
        "$(calc "$(race "${count[@]}" "$scratch/two" --threads 1 -- "${count[@]}" "$scratch/two" --threads 1 | tr ' ' +)") \
         $("${count[@]}" "$scratch/one" --threads 2)" "<= 1.1"
}

# slowly COMMAND...: each system call on a file takes 5 ms more.
slowly() {
    local calls=%file,read,write,close,lseek,fstat,fsync,fdatasync,getdents64
    strace -f -qq -o /dev/null --seccomp-bpf -e trace="$calls" -e inject="$calls:delay_enter=5000" "$@"
}

# The records of 100 jobs of 4,096 ranks: one of each rank, and then as many as N=28 has units.
campaign() {
    local run=$scratch/campaign records opening_s saving_s began what="100 jobs of 4,096 ranks"
    for records in 409600 1000000; do
        rm -rf "$run"
        "$root/build/fabricate" "$run" "$records" 100 4096 >/dev/null
        "$nq" merge "$run" --quiet >/dev/null
        report "status of $what with $records records, against the limit" s "$(repeat 3 wall_s "$nq" status "$run") 2" "<= 1"
        report "its memory, against the limit" MB "$(peak_mb 0 status "$run") 100" "<= 1"
    done
    report "result.json of $what, against the limit" MB "$(calc "$(wc -c <"$run/result.json") / 1e6") 1" "<= 1"
    read -r opening_s saving_s < <(slowly "$root/build/fabricate" "$scratch/slow" 4096 1 4096)
    report "saving 4,096 ranks at 5 ms a file operation, against the limit" s "$saving_s 1" "<= 1"
    rm "$run"/result.json "$run"/counts/rank-0000.*
    began=$EPOCHREALTIME
    slowly "$nq" -o "$run" --quiet --threads 1 2>/dev/null &
    until grep -qs claims "$run"/jobs/*-open.jsonl; do sleep 0.1; done
    report "from the start to counting, after $what, at 5 ms a file operation, against the limit" s \
        "$(calc "$EPOCHREALTIME - $began + $opening_s") 60" "<= 1"
    kill -USR1 "$(head -qn 1 "$run"/jobs/*-open.jsonl | jq .pid)"
    wait $! || (($? == 75))
}

one_thread=(textbook small whole sampled sampled_28 sampled_30 part_26 avx2 portable format_1 list_speed
    plain_split parts checkpoint checking)
both_cores=(whole_23 scaling many_ranks memory resuming audits stopping shards listing master sharing campaign)
(($#)) || set -- "${one_thread[@]}" "${both_cores[@]}"

# Each core takes the next section that is not yet taken.
take_turns() {
    local section
    for section; do
        ! mkdir "$scratch/$section.taken" 2>/dev/null || "$section" >"$scratch/$section.out"
    done
}

alone=() together=()
for section; do
    if [[ " ${one_thread[*]} " == *" $section "* ]]; then
        alone+=("$section")
    elif [[ " ${both_cores[*]} " == *" $section "* ]]; then
        together+=("$section")
    else
        echo "unknown section '$section'" >&2 && exit 2
    fi
done
provenance
on_cpu 0 take_turns "${alone[@]}" &
on_cpu 1 take_turns "${alone[@]}"
wait $!
for section in "${alone[@]}"; do cat "$scratch/$section.out"; done
for section in "${together[@]}"; do "$section"; done
