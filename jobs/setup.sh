# shellcheck shell=bash
# Sourced by the scripts that set a machine up: installs what is missing where it may, and builds.
# All of its output goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

have() { command -v "$1" >/dev/null; }

# Runs a command as root, if that takes no password or there is someone to type it.
as_root() {
    if ((EUID == 0)); then
        "$@"
    elif have sudo && { sudo -n true 2>/dev/null || [[ -t 0 && " $(id -nG) " =~ \ (sudo|wheel|admin)\  ]]; }; then
        sudo "$@"
    else
        return 1
    fi
}

# apt_get ARGUMENT...: waits up to ten minutes for another program to let go of apt's locks, as on a machine that has
# just booted. apt-get can wait for dpkg's lock itself, but not for those of its lists and its downloads.
apt_get() {
    local end=$((SECONDS + 600)) said='' complaint
    until complaint=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=60 "$@" 2>&1 >&3); do
        if [[ $complaint != *"Could not get lock"* ]] || ((SECONDS >= end)); then
            echo "$complaint" >&2
            return 1
        fi
        [[ -n $said ]] || echo "Waiting for another program that is using apt" >&2
        said=1
        sleep 1
    done 3>&2
}

# install_missing [COMMAND=]PACKAGE...: a package is not wanted if its command is on the PATH, as from a module.
# Failing to install is no error: what is there may do, and if not, the build names what it lacks.
install_missing() {
    local item missing=()
    have apt-get && have dpkg-query || return 0
    for item; do
        [[ $item == *=* ]] && have "${item%%=*}" && continue
        [[ $(dpkg-query -W -f '${db:Status-Status}' "${item#*=}" 2>/dev/null) == installed ]] || missing+=("${item#*=}")
    done
    ((${#missing[@]})) || return 0
    if as_root true; then
        echo "Installing ${missing[*]}" >&2
        apt_get update || true
        apt_get install -y --no-install-recommends "${missing[@]}" && return 0
    fi
    echo "Cannot install ${missing[*]}; going on with what is there" >&2
}

# install_for_build [[COMMAND=]PACKAGE...]: what the program needs, and these.
install_for_build() {
    install_missing cc=gcc libc6-dev make=make cmake=cmake pkg-config=pkg-config mpicc=libopenmpi-dev \
        mpirun=openmpi-bin libhwloc-dev libjansson-dev zlib1g-dev libzstd-dev gnuplot=gnuplot-nox jq=jq "$@"
}

# build DIRECTORY [CMAKE OPTION...]: silent unless it fails, or the directory is new. It makes all targets, or
# the one in $build_target.
build() {
    local directory=$1 new=
    shift
    have cmake || { echo "cmake is missing; docs/install.md says how to get it without root" >&2 && return 1; }
    [[ -e $directory/CMakeCache.txt ]] || { new=1 && echo "Building in $directory" >&2; }
    mkdir -p "$directory"
    if ! {
        cmake -S "$root" -B "$directory" "$@" && cmake --build "$directory" -j "$(nproc)" --target "${build_target:-all}"
    } >"$directory/build.log" 2>&1; then
        tail -n 40 "$directory/build.log" >&2
        return 1
    fi
    [[ -z $new ]] || sed -n 's/^-- \(Using the MPI\)/\1/p' "$directory/build.log" >&2
}
