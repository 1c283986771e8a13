#!/usr/bin/env python3
"""Counts N-Queens solutions through libnqueens, with a progress line. Ctrl-C stops it.

    python3 example.py 20 [LIBRARY]
"""

import ctypes as c
import os
import signal
import sys
import threading

NQ_STOPPED = 75
NQ_MESSAGE_CHARS = 1024
Watcher = c.CFUNCTYPE(c.c_bool, c.c_double, c.c_void_p)


class Query(c.Structure):
    """nq_query of nqueens.h. A field that is left out is zero, which is its default."""

    _fields_ = [
        ("n", c.c_int), ("board", c.c_char_p),
        ("prefix", c.POINTER(c.c_int)), ("prefix_length", c.c_int),
        ("unique", c.c_bool), ("method", c.c_int), ("kernel", c.c_char_p), ("threads", c.c_int),
        ("dark_rows", c.POINTER(c.c_int)), ("dark_row_count", c.c_int), ("no_symmetry", c.c_bool),
        ("watcher", Watcher), ("watcher_context", c.c_void_p), ("reserved", c.c_void_p * 8),
    ]


class Total(c.Structure):
    """nq_total."""

    _fields_ = [("high", c.c_uint64), ("low", c.c_uint64)]


def count(library: c.CDLL, n: int) -> int:
    """Returns the number of solutions. Raises KeyboardInterrupt after Ctrl-C."""
    interrupted = threading.Event()

    def watch(done: float, _context: object) -> bool:
        print(f"\r{done:4.0%}", end="", file=sys.stderr, flush=True)
        return not interrupted.is_set()

    query = Query(n=n, threads=len(os.sched_getaffinity(0)), watcher=Watcher(watch))
    total, error = Total(), c.create_string_buffer(NQ_MESSAGE_CHARS)
    # An exception cannot pass through C, so Ctrl-C only sets a flag, which the watcher reads.
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        status = library.nq_count(c.byref(query), c.byref(total), error)
    finally:
        signal.signal(signal.SIGINT, usual)
        print("\r    \r", end="", file=sys.stderr)
    if status == NQ_STOPPED:
        raise KeyboardInterrupt
    if status:
        raise RuntimeError(error.value.decode())
    return int(total.high << 64 | total.low)


def main(n: str = "18", library: str = "libnqueens.so.1") -> int:
    """Prints the count, and returns the exit code."""
    try:
        print(count(c.CDLL(library), int(n)))
    except KeyboardInterrupt:
        print("stopped", file=sys.stderr)
        return 128 + signal.SIGINT
    except (OSError, RuntimeError, ValueError) as fault:
        print(fault, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:3]))
