#!/usr/bin/env bats
# The Python package: its own tests, and pip. install.bats has the other ways to install it.
# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/common.bash"

@test "the package passes its tests" {
    needs "pytest and numpy" python_with pytest,numpy
    PYTHONPATH=$build/python "$(python_with pytest,numpy)" -B -m pytest -q -p no:cacheprovider "$tests/python"
}

@test "pip installs it from git, typed and without MPI" {
    needs git command -v git
    needs "pip and scikit-build-core" python_with pip,scikit_build_core
    python=$(python_with pip,scikit_build_core)
    copy_sources source
    "$python" -m pip install --no-index --no-build-isolation --no-cache-dir --disable-pip-version-check --target site \
        --config-settings build-dir="$PWD/built" "git+file://$PWD/source"
    run -1 grep -q MPI_C built/CMakeCache.txt
    rm -r built
    version=$("$nq" --version | awk '{ print $2; exit }')
    gives "nqueens"$'\n'"nqueens_mpi-$version.dist-info" ls site
    [[ -e site/nqueens/py.typed ]]
    PYTHONPATH=site gives "$version 724" "$python" -c 'import nqueens; print(nqueens.__version__, nqueens.count(10))'
}
