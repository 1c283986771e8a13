# shellcheck shell=bash
# shellcheck disable=SC2154 # tests/bench/measure.sh sets these variables
# A part of regenerate.sh: makes the pictures in docs/pictures, most of them for docs/load-balancing.md. To show several
# hosts on one machine it gives ranks host names of their own, which needs root or user namespaces.

# draw PICTURE RANKS RANKS_ON_A_HOST ARGUMENT...
draw() {
    local as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    # shellcheck disable=SC2016 # each rank expands them
    mpirun -np "$2" unshare "${as_root[@]}" --uts sh -c 'hostname "node$((OMPI_COMM_WORLD_RANK / $0 + 1))" && exec "$@"' "$3" \
        "$nq" "${@:4}" -o "$scratch/$1" </dev/null >&2
    "$root/jobs/timeline.sh" "$scratch/$1" "$root/docs/pictures/$1.png"
}

lesson() {
    local intruder
    mkdir -p "$root/docs/pictures"
    "$nq" list 8 --unique --format svg >"$root/docs/pictures/classes-8.svg"
    "$nq" list 6 --format svg >"$root/docs/pictures/solutions-6.svg"
    draw few-tasks 64 16 18 -k 1 --no-symmetry
    draw many-tasks 64 16 18 -k 3 --no-symmetry
    taskset -c "${cpus[1]}" timeout 120 sh -c 'while :; do :; done' &
    intruder=$!
    draw static 2 1 17 -k 1 --no-symmetry --chunk 1 --schedule static
    draw dynamic 2 1 17 -k 1 --no-symmetry --chunk 1
    kill "$intruder"
}

speedup() {
    "$root/jobs/speedup.sh" 20 --repeats 9 -o "$scratch/speedup" >&2
    cp "$scratch/speedup/speedup.tsv" .
    cp "$scratch/speedup/speedup.png" "$root/docs/pictures"
}
