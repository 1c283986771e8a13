#!/usr/bin/env bats
# The program as a lesson in load balancing: schedules, utilisation, slow hosts, the speed-up table and the timeline.
# shellcheck disable=SC2016 # awk has its own fields
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

scripts=$tests/../jobs

# shares DIRECTORY: the units of each thread, as "RANK.THREAD FIRST END".
shares() {
    sort -n "$1"/counts/* | awk '{ key = $7 "." $8 } key != last && NR > 1 { print last, first, end }
        key != last { last = key; first = $1 } { end = $2 } END { print last, first, end }'
}

@test "a static schedule gives each thread one equal range, whatever the method and the chunk" {
    gives 14200 ranks 2 "$nq" 12 -k 1 --no-symmetry --threads 2 --schedule static -o textbook
    gives $'0.0 0 3\n0.1 3 6\n1.0 6 9\n1.1 9 12' shares textbook
    gives 2279184 ranks 3 "$nq" 15 --method split --schedule STATIC --chunk 7 -o split
    holds '[.per_rank[].units] | max - min <= 1' split/result.json
    (($(shares split | wc -l) == 3))
    gives 7 awk '$2 - $1 > most { most = $2 - $1 } END { print most }' split/counts/*
    run -0 "$nq" verify split
    gives 12 "$nq" 8 --unique --schedule static --threads 3
    gives "$("$nq" 13 --dark-rows 0,1,2,3,4,5,6 -q)" "$nq" 13 --dark-rows 0,1,2,3,4,5,6 --method split --schedule static --threads 3
}

@test "--chunk hands out so many units at a time, and a stopped run resumes under another schedule" {
    gives 14200 ranks 3 "$nq" 12 -k 2 --no-symmetry --chunk 10 -o run
    shares run | awk '$2 % 10 { exit 1 } END { exit NR < 3 }'
    pause_us=20000 stop_midway 2 stopped 16 --schedule static
    gives 14772512 ranks 3 "$nq" -o stopped --chunk 5
    run -0 "$nq" verify stopped
}

@test "utilisation is the records' CPU time over all threads and the wall time" {
    run -0 --separate-stderr ranks 2 "$nq" 16 -k 0 --no-symmetry --kernel portable --threads 2 -o run --json
    cpu=$(cut -f 5 run/counts/*)
    holds "(.utilisation * 4 * .seconds - $cpu | fabs) < 1e-4 and .utilisation <= 0.25 and .slow_hosts != null"
    # A machine that counts this in under half a second gets no figure in the summary.
    [[ $stderr == *"2 ranks of 2 threads, "*", utilisation "*"%; the count"* ]] || holds "$cpu < 0.5"
    holds '.utilisation > 0 and .utilisation <= 0.25' run/result.json
    run -0 --separate-stderr "$nq" -o run --json
    holds '.utilisation == null and .slow_hosts == []'
}

@test "the summary and status name a host whose threads share a CPU" {
    cpu=$(taskset -cp $$ | grep -oP ': \K\d+')
    is_named() { [[ $("$nq" status crowded 2>&1) == *"note       host $(hostname) is oversubscribed"* ]]; }
    start taskset -c "$cpu" "$nq" 20 -k 5 --threads 8 -o crowded
    await 120 is_named
    kill_job
    NQ_RIG=slow NQ_RIG_PAUSE_US=100000 run -0 --separate-stderr "$rigged" 12 -k 1 --no-symmetry --threads 2 --json
    holds ".slow_hosts == [\"$(hostname)\"]"
    [[ $stderr == *"host $(hostname) is oversubscribed"* ]]
}

@test "status names a host whose records took longer, and none where all took alike" {
    "$nq" 8 -k 2 --no-symmetry --chunk 1 --threads 1 -o run
    file=$(only run/counts/*)
    # retime SECONDS: records go in turn to hosts a and b, and take a second on a.
    retime() {
        awk -F '\t' -v OFS='\t' -v b="$1" '{ $9 = NR % 2 ? "a" : "b"; $4 = $5 = NR % 2 ? 1 : b; NF = 14; print }' "$file" |
            seal >retimed
        mv retimed "$file"
    }
    retime 1.1
    run -0 "$nq" status run --json
    holds '.slow_hosts == [] and .complete'
    retime 3
    run -0 "$nq" status run
    [[ $output == *"host b is slow: it takes about 3.0 times"* && $output != *"host a"* ]]
}

@test "status judges whether a host is oversubscribed by the last hour of the run" {
    "$nq" 8 -k 1 --no-symmetry --chunk 1 --threads 1 -o run
    file=$(only run/counts/*)
    # retime BEFORE NOW: each record takes a second of CPU, and so many on the clock. Only the first is recent.
    retime() {
        awk -F '\t' -v OFS='\t' -v before="$1" -v now="$2" \
            '{ $4 = NR == 1 ? now : before; $5 = 1; $6 = NR == 1 ? 9000 : NR; NF = 14; print }' "$file" | seal >retimed
        mv retimed "$file"
    }
    retime 4 1
    [[ $("$nq" status run) == *complete* && $("$nq" status run) != *oversubscribed* ]]
    retime 1 2
    [[ $("$nq" status run) == *"had a CPU for 50% of their time"* ]]
}

@test "one command gives the speed-up table and plot without Slurm, and never times a finished run" {
    needs gnuplot command -v gnuplot
    "$nq" 14 -o 'my "run"'
    NQ_PROGRAM=$nq run -0 --separate-stderr "$scripts/speedup.sh" 14 --ranks=2,1 --repeats 2 -o 'my "run"'
    [[ ${lines[0]} == *dynamic*static* && ${lines[2]} =~ ^\ +1\ .*\ 1.00\ +100.0%\  && ${lines[3]} =~ ^\ +2\  ]]
    cd 'my "run"'
    gives 8 grep -cP '^[12]\t(dynamic|static)\t[\d.]+\t0\.\d+\t' launches.tsv
    gives "$(awk '$1 == 2 && $2 == "static" { sum += $3 } END { printf "%.3f", sum / 2 }' launches.tsv)" \
        awk '$1 == 2 { print $8 }' speedup.tsv
    [[ $(head -c 4 speedup.png) == *PNG ]]
    NQ_PROGRAM=$nq fails 2 "not '33'" "$scripts/speedup.sh" 33
    NQ_PROGRAM=$nq fails 2 "as -o DIR" "$scripts/speedup.sh" 8 --out run
    NQ_PROGRAM=$nq fails 2 "leave out --solutions" "$scripts/speedup.sh" 8 --solutions
    NQ_PROGRAM=$nq fails 2 "--repeats takes" "$scripts/speedup.sbatch" 8 --repeats 0
    [[ ! -e runs && ! -e run ]]
}

@test "the timeline has a row for each rank, idle ones too, and keeps a host's name as text" {
    needs gnuplot command -v gnuplot
    ranks 3 "$nq" 12 -k 0 --no-symmetry -o run
    jq -c '.per_rank[2].host = "`touch x`<b>"' run/result.json >renamed
    mv renamed run/result.json
    "$scripts/timeline.sh" run picture.svg
    xmllint --noout picture.svg
    grep -q '3 ranks on 2 hosts, busy for 33% of the time' picture.svg
    gives 2 grep -cE '>\s*0%<' picture.svg
    grep -qF '?touch?x??b?' picture.svg
    "$scripts/timeline.sh" run
    [[ $(head -c 4 timeline.png) == *PNG ]]
    fails 2 "holds no records" "$scripts/timeline.sh" run/jobs
}
