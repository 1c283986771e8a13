"""The Python package, against a naive solver. tests/cli/python.bats runs this."""

import doctest
import functools
import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy
import pytest

import nqueens

# Rows 14 and 15 attack each other wherever their queens stand, so a listing goes on for ever and finds nothing.
ENDLESS = ["." * 32] * 14 + [".." + "x" * 30] * 2 + ["." * 32] * 16


@functools.lru_cache
def naive(n):
    placements = [()]
    for row in range(n):
        placements = [
            above + (column,)
            for above in placements
            for column in range(n)
            if all(abs(column - other) not in (0, row - r) for r, other in enumerate(above))
        ]
    return placements


def images(columns):
    n = len(columns)
    for _ in range(4):
        columns = tuple(n - 1 - columns.index(row) for row in range(n))
        yield columns
        yield columns[::-1]


def fits(columns, board):
    return all(row[column] != "x" and "Q" not in row[:column] + row[column + 1:] for row, column in zip(board, columns))


def assert_all_give(expected, n, **keywords):
    assert nqueens.count(n, **keywords) == len(expected)
    assert list(nqueens.solutions(n, **keywords)) == expected
    array = nqueens.array(n, **keywords)
    assert (array.shape, array.dtype) == ((len(expected), n), numpy.uint8)
    assert list(map(tuple, array.tolist())) == expected


def thread_ids():
    return set(os.listdir("/proc/self/task"))


def await_end_of(threads):
    """Linux may list a thread for a moment after it was joined."""
    for _ in range(1000):
        if not threads & thread_ids():
            return
        time.sleep(0.01)
    pytest.fail("a search still has threads")


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("n", range(11))
def test_empty_boards(n):
    assert_all_give(naive(n), n)
    assert_all_give([s for s in naive(n) if s == min(images(s))], n, unique=True, threads=3)


@pytest.mark.parametrize("seed", range(20))
def test_random_boards_and_prefixes(seed):
    generator = random.Random(seed)
    n = generator.randint(7, 10)
    kept = generator.choice(naive(n))
    board = [
        "".join(generator.choice("Q......" if column == queen else "x......") for column in range(n)) for queen in kept
    ]
    prefix = kept[:seed % 3]
    expected = [s for s in naive(n) if fits(s, board) and s[:len(prefix)] == prefix]
    assert kept in expected
    assert_all_give(expected, n, board=board, prefix=prefix, threads=1 + seed % 4)


@pytest.mark.parametrize("board", [
    [".Q..", "....", "....", "...."],
    [list(".Q.."), list("...."), list("...."), list("....")],
    ".Q../..../..../....",
    ".q..............",
    "\ufeff.Q..\r\n....\r\n\r\n....\r\nX...\r\n",
    """
    . Q . .
    . . . .
    . . . .
    . . . .
    """,
])
def test_ways_to_write_a_board(board):
    assert_all_give([(1, 3, 0, 2)], 4, board=board)


def test_many_batches_hold_each_solution_once_and_in_order():
    array = nqueens.array(numpy.int64(14), threads=3)
    assert array.shape == (365596, 14)
    rows = list(map(tuple, array.tolist()))
    assert rows == sorted(set(rows)) == list(nqueens.solutions(14, threads=1))
    for slope in (-1, 0, 1):
        lines = numpy.sort(array + slope * numpy.arange(14), axis=1)
        assert (lines[:, 1:] != lines[:, :-1]).all()


@pytest.mark.parametrize("limit", [0, 1, 91, 92, 93, 10**30])
def test_an_array_has_at_most_its_limit_and_can_be_changed(limit):
    array = nqueens.array(8, limit=limit)
    assert array.shape[1] == 8 and list(map(tuple, array.tolist())) == naive(8)[:limit]
    assert array.flags.writeable


def test_large_boards_are_listed_lazily():
    first = list(itertools.islice(nqueens.solutions(22), 5000))
    assert list(map(tuple, nqueens.array(22, limit=5000).tolist())) == first
    assert nqueens.array(32, board=ENDLESS, limit=0).shape == (0, 32)


@pytest.mark.parametrize("n, keywords", [(30, {}), (15, {"prefix": [7]})])
def test_an_array_that_would_fill_the_memory_is_refused(n, keywords, monkeypatch):
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 100, "SC_PAGE_SIZE": 4096}.get)
    with pytest.raises(MemoryError, match="give a lower limit"):
        nqueens.array(n, **keywords)
    assert nqueens.array(n, limit=1, **keywords).shape == (1, n)


@pytest.mark.parametrize("function", [nqueens.count, nqueens.solutions, nqueens.array])
@pytest.mark.parametrize("n, keywords, sentence", [
    (33, {}, "N must be in 0..32, not 33"),
    (-1, {}, "N must be in 0..32, not -1"),
    (2**32 + 8, {}, "4294967304"),
    (4, {"prefix": [4]}, "prefix column 4 is outside 0..3"),
    (4, {"prefix": [2**32 + 1]}, "4294967297"),
    (4, {"prefix": [1], "unique": True}, "need not fit"),
    (4, {"threads": -2}, "-2 is not a number of threads"),
    (4, {"threads": 0}, "0 is not a number of threads"),
    (4, {"board": ""}, "the board has 0 cells, but N=4 needs 16"),
    (2, {"board": [".", "..."]}, "row 0 of the board has 1 cell"),
    (2, {"board": "../.\u265b"}, "row 1, column 1 is none of"),
    (2, {"board": "....\0"}, "the board has 5 cells"),
])
def test_bad_input_names_its_fault_at_once(function, n, keywords, sentence):
    with pytest.raises(ValueError, match=sentence):
        function(n, **keywords)


def test_a_fraction_is_no_board_size():
    with pytest.raises(TypeError):
        nqueens.count(8.5)


@pytest.mark.parametrize("function", [nqueens.count, nqueens.solutions, nqueens.array])
def test_progress_goes_from_0_to_1_on_the_callers_thread(function):
    calls = []
    result = function(13, progress=lambda done: calls.append((done, threading.current_thread())))
    assert (result if function is nqueens.count else len(list(result))) == 73712
    shares, threads = zip(*calls)
    assert shares[0] == 0 and shares[-2] < shares[-1] == 1 and list(shares) == sorted(shares)
    assert set(threads) == {threading.current_thread()}


@pytest.mark.parametrize("function, n", [(nqueens.count, 22), (nqueens.solutions, 18)])
def test_an_exception_from_progress_ends_the_search(function, n):
    before, started = thread_ids(), set()

    def progress(done):
        started.update(thread_ids() - before)
        if done > 0:
            raise LookupError

    with pytest.raises(LookupError):
        list(function(n, threads=2, progress=progress))
    assert started
    await_end_of(started)


@pytest.mark.parametrize("taken", [0, 1])
@pytest.mark.parametrize("closes", [False, True])
def test_leaving_early_frees_the_search(taken, closes):
    before = thread_ids()
    solutions = nqueens.solutions(20, threads=4)
    assert len(list(itertools.islice(solutions, taken))) == taken
    started = thread_ids() - before
    assert len(started) == 3
    if closes:
        solutions.close()
    else:
        del solutions
    await_end_of(started)


@pytest.mark.parametrize("call", ["count(26", "solutions(32, board=ENDLESS", "array(32, board=ENDLESS"])
def test_other_threads_run_and_ctrl_c_stops_a_search(call):
    """The signal comes from another Python thread, which first has to get the interpreter lock many times."""
    result = run_python(f"""if True:
        import os, signal, threading, time, nqueens
        signal.signal(signal.SIGINT, signal.default_int_handler)
        ENDLESS, calls = {ENDLESS}, threading.Semaphore(0)
        def interrupt():
            calls.acquire(), calls.acquire()
            for _ in range(2000):
                time.sleep(1e-6)
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=interrupt).start()
        list(nqueens.{call}, progress=lambda done: calls.release()))
    """)
    assert result.returncode == -signal.SIGINT
    assert result.stderr.endswith("KeyboardInterrupt\n") and result.stderr.count("Traceback") == 1


def test_a_fork_neither_hangs_on_its_parents_search_nor_harms_it():
    result = run_python("""if True:
        import os, nqueens
        solutions = nqueens.solutions(14, threads=3)
        next(solutions)
        if os.fork():
            os.wait()
        print(1 + sum(1 for _ in solutions))
    """)
    assert (result.returncode, result.stdout) == (0, "365596\n")
    assert "RuntimeError" in result.stderr and "forked" in result.stderr


def test_only_array_needs_numpy():
    result = run_python("""if True:
        import sys
        sys.modules["numpy"] = None
        import nqueens
        print(nqueens.count(6), len(list(nqueens.solutions(6))))
        nqueens.array(6)
    """)
    assert result.stdout == "4 4\n" and "numpy" in result.stderr.splitlines()[-1]


def test_the_examples_of_the_docs():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    text = page.read_text().replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    for results in doctest.testmod(nqueens), doctest.DocTestRunner().run(example):
        assert results.attempted and not results.failed
