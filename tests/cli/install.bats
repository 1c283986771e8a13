#!/usr/bin/env bats
# Configuring, installing and packaging, and using the library from another project.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

# builds_example CMAKE_OPTION...
builds_example() {
    cmake -S "$tests/consumer" -B consumer "$@"
    cmake --build consumer -j 2
    gives "$("$build/example")" consumer/example
}

# From the installation in ./prefix.
builds_example_by_pkg_config() {
    read -ra flags <<<"$(PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name nqueens.pc)") pkg-config --cflags --libs nqueens)"
    cc "$tests/../docs/example.c" "${flags[@]}" -o example
    gives "$("$build/example")" ./example
}

# python_counts PYTHON
python_counts() { gives 724 "$1" -c 'import nqueens; print(nqueens.count(10))'; }

@test "the example counts, and stops listing after three" {
    gives "14200 solutions"$'\n'"$("$nq" list 12 --prefix 5 --limit 3)" "$build/example"
}

@test "an installation puts the Python package where that prefix's Python looks" {
    needs python3 command -v python3
    export PYTHONUSERBASE=$PWD/.local
    needs "a Python outside a virtual environment" python3 -m site --user-site
    cmake --install "$build" --prefix .local
    python_counts python3
}

@test "the build tree has no nqueens.pc, whose paths would be wrong there" {
    [[ -z $(find "$build" -maxdepth 2 -name nqueens.pc) ]]
}

@test "the shared library is versioned, and exports the functions of the header alone" {
    gives "$(grep -oP '^[a-z].*?\K\bnq_\w+(?=\()' "$tests/../include/nqueens.h" | sort)" \
        nm --dynamic --defined-only --format=just-symbols "$build/libnqueens.so.1"
    readelf --dynamic "$build/libnqueens.so.1" | grep -F 'soname: [libnqueens.so.1]'
}

@test "the tarball works wherever it is unpacked, through CMake and pkg-config" {
    cpack --config "$build/CPackConfig.cmake" -G TGZ
    mkdir prefix
    tar -xf nqueens-mpi-*.tar.gz -C prefix --strip-components=1
    gives 92 prefix/bin/nqueens-mpi 8
    [[ -x prefix/share/nqueens-mpi/jobs/count.sbatch && -e prefix/share/bash-completion/completions/nqueens-mpi ]]
    [[ -x prefix/share/nqueens-mpi/jobs/timeline.sh && $(find prefix -name 'libnqueens.so*' ! -path '*/python3/*' | wc -l) == 3 ]]
    needs python3 command -v python3
    PYTHONPATH=prefix/lib/python3/dist-packages python_counts python3
    cmp prefix/share/doc/nqueens-mpi/LICENSE "$tests/../LICENSE"
    builds_example -DCMAKE_PREFIX_PATH="$PWD/prefix"
    run -1 grep -F libnqueens < <(readelf --dynamic consumer/example)
    builds_example_by_pkg_config
    cc "$tests/../docs/example.c" -Iprefix/include "$(find prefix -name libnqueens.a)" -pthread -o static
    gives "$("$build/example")" ./static
}

@test "CMake names the MPI that it chose, and a compiler or all libraries that are missing or too old" {
    configure() { cmake -S "$tests/.." "$@" 2>&1 | tr -s ' \n' ' ' && return "${PIPESTATUS[0]}"; }
    mkdir -p old/lib/pkgconfig
    printf 'Name: hwloc\nDescription: old\nVersion: 1.11.6\n' >old/lib/pkgconfig/hwloc.pc
    printf 'Name: zlib\nDescription: old\nVersion: 1.2.8\n' >old/lib/pkgconfig/zlib.pc
    run -1 configure -B libraries -DCMAKE_PREFIX_PATH="$PWD/old"
    [[ $output == *1.11.6*1.2.8*"too old"*": hwloc>=2.0 (libhwloc-dev), zlib>=1.2.9 (zlib1g-dev). "* ]]
    PKG_CONFIG_LIBDIR=$PWD PKG_CONFIG_PATH='' run -1 configure -B none
    [[ $output == *"Missing"*"libhwloc-dev"*"libjansson-dev"*"zlib1g-dev"*"libzstd-dev"* ]]
    run -0 configure -B libraries -DCMAKE_PREFIX_PATH=
    [[ $output =~ "Using the MPI of /"[^\ ]*mpicc.*(Open\ MPI|MPICH) ]]
    run -1 configure -B compiler -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS='-U__GNUC__ -D__GNUC__=7'
    [[ $output == *"GCC 7."*"is too old: this needs GCC 8.5 or later"* ]]
}

@test "the commit is that of a checkout or an archive, and never that of a repository around them" {
    needs git command -v git
    commit_of() { cmake -DSOURCE="$PWD/$1" -DHEADER="$PWD/commit.h" -P "$1/cmake/Commit.cmake" && cut -d '"' -f 2 commit.h; }
    mkdir -p source/{src,inside} archive
    cp -r "$tests"/../{cmake,.gitattributes} source
    commit_all source
    head=$(git -C source rev-parse HEAD)
    gives "$head" commit_of source
    git -C source archive HEAD | tar -x -C archive
    gives "$head" commit_of archive
    cp -r source/cmake source/inside
    gives unknown commit_of source/inside
    touch source/src/new.c
    gives "$head-modified" commit_of source
}

# One test has both, so that the library is compiled only once.
@test "FetchContent takes the library from git, without MPI; with BUILD_SHARED_LIBS, CMake links the shared one" {
    needs git command -v git
    copy_sources source
    cmake -S "$tests/consumer" -B consumer -DNQ_GIT_URL="file://$PWD/source" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    jq -e '[.[] | select(.file | contains("/kernels/")).command] | length > 0 and all(contains(" -O3 "))' \
        consumer/compile_commands.json
    builds_example -DNQ_WERROR=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0 # which compiles fastest
    run -1 grep -q MPI_C consumer/CMakeCache.txt

    builds_example -DBUILD_SHARED_LIBS=ON -DNQ_PROGRAM=ON -DNQ_INSTALL=ON
    cmake --install consumer --prefix prefix
    rm -r consumer
    [[ $(find prefix -name 'libnqueens.*' ! -path '*/python3/*' | wc -l) == 4 ]]
    builds_example -DCMAKE_PREFIX_PATH="$PWD/prefix"
    builds_example_by_pkg_config
    for program in consumer/example example; do readelf --dynamic "$program" | grep -F '[libnqueens.so.1]'; done
    gives 724 prefix/bin/nqueens-mpi 10 --solutions=bytes -o bytes
    nq=prefix/bin/nqueens-mpi lists bytes 10
}

# This one changes the machine, so only CI runs it.
@test "the .deb installs and counts" {
    [[ -n ${NQ_INSTALL_DEB:-} ]] || skip "set NQ_INSTALL_DEB=1 to install a package on this machine"
    cpack --config "$build/CPackConfig.cmake" -G DEB
    contents=$(dpkg-deb --contents nqueens-mpi_*.deb)
    [[ $contents == *man1/nqueens-mpi.1* && $contents == *doc/nqueens-mpi/copyright* ]]
    [[ $(dpkg-deb --field nqueens-mpi_*.deb Depends) == *openmpi* ]]
    touch installed
    dpkg --install nqueens-mpi_*.deb
    gives 14772512 ranks 2 /usr/bin/nqueens-mpi 16
    PYTHONDONTWRITEBYTECODE=1 python_counts /usr/bin/python3
    builds_example
}

teardown() {
    kill_job
    [[ ! -e installed ]] || dpkg --purge nqueens-mpi
}

@test "the set-up waits while another program holds apt's locks" {
    mkdir bin
    # It finds the lock of the lists taken at its first call, and that of the downloads at its third.
    cat >bin/apt-get <<'SCRIPT'
#!/bin/sh
echo "$*" >>calls
case $(wc -l <calls) in 1 | 3) echo "E: Could not get lock. It is held by process 1 (apt)" >&2; exit 100 ;; esac
SCRIPT
    printf '#!/bin/sh\n' >bin/dpkg-query
    chmod +x bin/*
    # shellcheck disable=SC2016 # the inner shell expands it
    PATH=$PWD/bin:$PATH run -0 bash -c 'source "$0" && as_root() { "$@"; } && install_missing a-package' "$tests/../jobs/setup.sh"
    [[ $output == *"Waiting for another program"* && $output != *Cannot* ]]
    [[ $(grep -c update calls) == 2 && $(grep -c 'Lock::Timeout.* install .*a-package' calls) == 2 ]]
}
