"""Counts and lists the ways to put n queens on an n by n board so that no two attack each other.

>>> count(8)
92
>>> next(solutions(4))    # the column of the queen in each row
(1, 3, 0, 2)

All three functions take n from 0 to 32, and these keywords:

board     Only the solutions that fit it. Rows of 'Q' (placed), '.' (free) and 'x' (forbidden): in a list, or in one
          string with '/' or newlines between them.
prefix    Only those that begin with these columns.
unique    Only the least of those that turn or mirror into each other. Not with a board or a prefix.
threads   By default, one for each CPU that the process may use.
progress  Is called on your thread about ten times a second, with a rough share of the search from 0.0 to 1.0.

A value that makes no sense raises ValueError. Ctrl-C, or an exception from `progress`, ends the search.
"""

from __future__ import annotations

import itertools
import operator
import os
import struct
import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from . import _search
from ._library import library
from ._query import make_query
from ._search import Listing, Progress

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

__all__ = ["array", "count", "solutions"]
__version__: str = library.nq_version().decode()

_FIRST_N_OF_GIGABYTES = 17


def _ignore(_done: float) -> None:
    pass


def count(
    n: int,
    *,
    board: str | Iterable[str] | None = None,
    prefix: Iterable[int] = (),
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Returns the number of solutions. This is far faster than going through them."""
    return _search.count(make_query(n, board, prefix, unique, threads), _ignore if progress is None else progress)


def solutions(
    n: int,
    *,
    board: str | Iterable[str] | None = None,
    prefix: Iterable[int] = (),
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Generator[tuple[int, ...], None, None]:
    """Yields each solution as a tuple of columns, in lexicographic order.

    The search keeps only a little ahead. It ends when the generator is closed, or no longer referred to.
    """
    listing = Listing(make_query(n, board, prefix, unique, threads))  # now, so that bad input does not wait for a loop

    def unpack() -> Generator[tuple[int, ...], None, None]:
        with closing(listing):
            for found, columns in listing.batches(_ignore if progress is None else progress):
                yield from struct.iter_unpack(f"{n}B", columns) if n else itertools.repeat((), found)

    return unpack()


def _check_memory(n: int, rows: int, most_bytes: int) -> None:
    if rows * n > most_bytes:
        raise MemoryError(
            f"N={n} gives {rows} solutions or more, which need over three quarters of this machine's memory; "
            "give a lower limit, or use solutions()"
        )


def array(
    n: int,
    *,
    limit: int | None = None,
    board: str | Iterable[str] | None = None,
    prefix: Iterable[int] = (),
    unique: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[numpy.uint8]:
    """Returns the solutions, or the first `limit` of them, as a numpy array with a row of n columns for each.

    Raises MemoryError if they would take more than three quarters of the machine's memory.
    """
    import numpy

    most_rows = sys.maxsize if limit is None else operator.index(limit)
    if most_rows < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    most_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4
    query = make_query(n, board, prefix, unique, threads)
    rows, data = 0, bytearray()
    with closing(Listing(query)) as listing:
        if most_rows * query.n > most_bytes and board is None and not query.prefix_length:
            for smaller in range(_FIRST_N_OF_GIGABYTES, query.n + 1):  # they have fewer, and are counted in moments
                _check_memory(query.n, count(smaller, unique=unique, threads=threads), most_bytes)
        for found, columns in listing.batches(_ignore if progress is None else progress) if most_rows else ():
            taken = min(found, most_rows - rows)
            rows += taken
            _check_memory(query.n, rows, most_bytes)
            data += columns[:taken * query.n]
            if rows == most_rows:
                break
    return numpy.ndarray((rows, query.n), numpy.uint8, data)
