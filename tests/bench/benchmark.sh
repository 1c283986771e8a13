#!/usr/bin/env bash
# Measures speed and memory as ratios, side by side in one run. It needs two cores to itself for about 20 minutes.
#
#   tests/bench/benchmark.sh [SECTION...]
#
# One thread, against the yardsticks: prefix portable split split_21 sampled avx2 listing. One thread: parts checkpoint.
# Both cores: scaling many_ranks memory resuming stopping shards master.
# Only when named: plain_split, on one thread against the release, which it builds from the git history.
# NQ_YARDSTICKS is the folder with plain.c, prefix.c and split.c.
# Each line of output is: what, ours, reference, ratio, goal, and whether it was met.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=tests/bench/measure.sh
source "$(dirname "$0")/measure.sh"
yardsticks=${NQ_YARDSTICKS:-$root/../shared/yardsticks}

# report WHAT UNIT "OURS REFERENCE" GOAL: the goal is ">= X" for reference / ours, or "<= X" for ours / reference.
report() {
    awk -v what="$1" -v unit="$2" -v OFS='\t' '{
        ratio = $3 == ">=" ? $2 / $1 : $1 / $2
        print what, sprintf("%.4g %s", $1, unit), sprintf("%.4g %s", $2, unit), sprintf("%.3g", ratio), $3 " " $4,
              (($3 == ">=" ? ratio >= $4 : ratio <= $4) ? "met" : "MISSED") }' <<<"$3 $4"
}
figure() { printf '%s\t%s\t\t\t\t\n' "$1" "$2"; }

# yardstick NAME [ARCHITECTURE]: prints the path of its build.
yardstick() {
    local program
    program=$(mktemp -p "$scratch")
    [[ -e $yardsticks/$1.c ]] || { echo "$yardsticks/$1.c is missing; set NQ_YARDSTICKS" >&2 && exit 2; }
    cc -O3 -march="${2:-native}" "$yardsticks/$1.c" -o "$program"
    echo "$program"
}

# release: prints the path of its build.
release() {
    local folder=$scratch/release
    mkdir "$folder"
    git -C "$root" archive a6544c8 | tar -x -C "$folder"
    { cmake -S "$folder" -B "$folder/build" && cmake --build "$folder/build" --target nqueens-mpi; } >/dev/null
    echo "$folder/build/nqueens-mpi"
}

one() { cpu_s "$nq" --threads 1 --quiet "$@"; }
silently() { "$@" 2>/dev/null; }

prefix() {
    for n in 17 18; do
        report "prefix, N=$n, against prefix.c" s \
            "$(race repeat 2 one "$n" --method prefix -- cpu_s "$(yardstick prefix)" "$n")" ">= 1.1"
    done
}

portable() {
    for n in 17 18; do
        report "prefix, portable kernel, N=$n, against plain.c" s \
            "$(race one "$n" --method prefix --kernel portable -- cpu_s "$(yardstick plain)" "$n")" ">= 2"
    done
    report "split, portable kernel, N=18, against prefix.c" s \
        "$(race repeat 4 one 18 --kernel portable -- cpu_s "$(yardstick prefix)" 18)" ">= 1"
}

split() { report "split, N=20, against split.c" s "$(race repeat 2 one 20 -- cpu_s "$(yardstick split)" 20)" ">= 1.5"; }

split_21() { report "split, N=21, against split.c" s "$(race one 21 -- cpu_s "$(yardstick split)" 21)" ">= 1.5"; }

# Our samples include their share of building tables; the yardstick's leave it out.
sampled() {
    for case in '22 1500 20' '24 400 50' '26 70 120'; do
        read -r n samples seconds <<<"$case"
        report "split, N=$n sampled, against split.c" s \
            "$(race field .cpu_seconds "$nq" estimate "$n" --time-limit "$seconds" -- \
                silently "$(yardstick split)" "$n" "$samples")" ">= 1.5"
    done
}

avx2() {
    grep -q avx512bw /proc/cpuinfo || return 0 # then the other sections have measured it
    report "prefix, AVX2 kernel, N=17, against prefix.c built for AVX2" s \
        "$(race repeat 2 one 17 --method prefix --kernel avx2 -- cpu_s "$(yardstick prefix haswell)" 17)" ">= 1.1"
    report "split, AVX2 kernel, N=22 sampled, against split.c built for AVX2" s \
        "$(race field .cpu_seconds "$nq" estimate 22 --kernel avx2 --time-limit 20 -- \
            silently "$(yardstick split haswell)" 22 1000)" ">= 1.5"
}

listing() {
    report "list 15 > /dev/null, against plain.c's count" s \
        "$(race repeat 10 cpu_s "$nq" list 15 -- repeat 5 cpu_s "$(yardstick plain)" 15)" ">= 1"
}

# The sets of dark rows at N=28 are that of tests/data, and the slowest and the largest of 33 with 14 to 22 rows.
plain_split() {
    local old rows
    old=$(release)
    report "20 --prefix 7, against the release" s \
        "$(race repeat 8 one 20 --prefix 7 -- cpu_s "$old" 20 --prefix 7 --threads 1 --quiet)" ">= 3"
    local estimate=(estimate 22 --prefix 10 --time-limit 40)
    report "22 --prefix 10 sampled, against the release" s \
        "$(race field .cpu_seconds "$nq" "${estimate[@]}" -- field .cpu_seconds "$old" "${estimate[@]}")" ">= 5"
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
}

# CPU time, and the time that the thread waited.
checkpoint() {
    local cost='.cpu_seconds + .seconds - .per_rank[0].busy_seconds'
    report "N=20 with -o, against without" s \
        "$(race field "$cost" "$nq" 20 --threads 1 -o "$scratch/kept" -- field "$cost" "$nq" 20 --threads 1)" "<= 1.02"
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

memory() {
    report "N=8 without mpirun, against the limit" s "$(repeat 10 wall_s "$nq" 8 -q) 0.2" "<= 1"
    report "memory of the master at N=22, -k 8 against -k 3" MB \
        "$(peak_mb 2 22 -k 8 --time-limit 8) $(peak_mb 2 22 -k 3 --time-limit 2)" "<= 1.1"
    report "memory of a rank at N=22, against the limit" MB "$(peak_mb 2 22 --time-limit 15) 150" "<= 1"
    report "memory of a thread at N=28, against the limit" MB "$(on_cpu 0 peak_mb 0 estimate 28 --time-limit 45) 1000" "<= 1"
}

resume_s() {
    "$root/build/fabricate" "$scratch/records" "$1"
    wall_s "$nq" 32 --prefix 0 -o "$scratch/records" -q
    rm -rf "$scratch/records"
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
    rm "$scratch/records/counts/rank-0000.tsv"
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
    report "memory to list N=16, against the limit" MB "$(peak_mb 0 list 16) 64" "<= 1"
    kept=1 scale_two "sharding N=17 as bytes" 17 --solutions=bytes
}

# The real master and recorder, fed by a worker whose 64 threads answer at once. Each block of a part is one record.
master() {
    local seconds
    seconds=$(NQ_RIG=instant field .seconds mpirun -np 2 "$root/build/nqueens-rigged" 30 --part 1/2 --threads 64 -o "$scratch/master")
    figure "records that the master takes, with -o" "$(calc "$(cat "$scratch"/master/*/counts/* | wc -l) / $seconds") a second"
}

in_turn() { for section; do "$section"; done; }

provenance
if (($# == 0)); then
    on_cpu 0 in_turn prefix split split_21 avx2 checkpoint listing >"$scratch/first" &
    on_cpu 1 in_turn sampled portable parts >"$scratch/second"
    wait $!
    cat "$scratch/first" "$scratch/second"
    set -- scaling many_ranks memory resuming stopping shards master
fi
for section; do
    case $section in
        prefix | portable | split | split_21 | sampled | avx2 | listing | plain_split | parts | checkpoint) on_cpu 0 "$section" ;;
        scaling | many_ranks | memory | resuming | stopping | shards | master) "$section" ;;
        *) echo "unknown section '$section'" >&2 && exit 2 ;;
    esac
done
