"""Runs the library's count and its listing so that Ctrl-C, or any other exception, ends them."""

from __future__ import annotations

import ctypes as c
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator

from ._library import Batch, Error, Query, Total, Watcher, check, library

Progress = Callable[[float], object]
PROGRESS_EVERY_S = 0.1


def count(query: Query, progress: Progress) -> int:
    """An exception cannot pass through C. So nq_count and its watcher run on a thread of their own, where Python raises
    no KeyboardInterrupt, while the caller waits and reports progress."""
    total, error = Total(), Error()
    ended, cancelled = threading.Event(), threading.Event()
    status, done = 0, 0.0

    def watch(share: float, _context: object) -> bool:
        nonlocal done
        if share < 1:
            done = share
        return not cancelled.is_set()

    def run() -> None:
        nonlocal status
        status = library.nq_count(c.byref(query), c.byref(total), c.byref(error))
        ended.set()

    query.watcher = Watcher(watch)
    thread = threading.Thread(target=run, name="nqueens.count", daemon=True)
    progress(0.0)
    try:
        thread.start()
        while not ended.wait(PROGRESS_EVERY_S):
            progress(done)
    finally:
        cancelled.set()
        if thread.is_alive():
            thread.join()
    check(status, error)
    progress(1.0)
    return int(total.high << 64 | total.low)


def _close(handle: c.c_void_p, owner: int) -> None:
    if os.getpid() == owner:  # a fork has none of the threads that closing waits for
        library.nq_listing_close(handle)


class Listing:
    """nq_listing. It is closed by `close`, or when nothing refers to it any more."""

    def __init__(self, query: Query) -> None:
        self._handle, self._owner, error = c.c_void_p(), os.getpid(), Error()
        self.close = weakref.finalize(self, _close, self._handle, self._owner)
        setattr(self.close, "atexit", False)  # a daemon thread may still be using it
        check(library.nq_listing_open(c.byref(query), c.byref(self._handle), c.byref(error)), error)
        self._n = query.n

    def batches(self, progress: Progress) -> Iterator[tuple[int, bytes]]:
        """Yields some solutions' number and their columns. The library returns so often that Ctrl-C needs no help."""
        batch, error = Batch(), Error()
        arguments = self._handle, c.byref(batch), c.byref(error)
        due_s = 0.0
        while not batch.is_last:
            if os.getpid() != self._owner:
                raise RuntimeError("these solutions are being searched by the process that this one was forked from")
            if time.monotonic() >= due_s:
                progress(batch.done)
                due_s = time.monotonic() + PROGRESS_EVERY_S
            check(library.nq_listing_next(*arguments), error)
            if batch.count:
                yield batch.count, c.string_at(batch.columns, batch.count * self._n)
        progress(1.0)
