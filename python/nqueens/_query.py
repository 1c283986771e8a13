"""Turns Python's arguments into a query. The library checks the query; this checks what would get lost on the way."""

from __future__ import annotations

import ctypes as c
import operator
import os
import re
from collections.abc import Iterable

from ._library import Query


def _c_int(name: str, value: int) -> int:
    number = operator.index(value)
    if c.c_int(number).value != number:
        raise ValueError(f"{name} is far out of range: {number}")
    return number


def _cells(board: str | Iterable[str], n: int) -> bytes:
    lines = re.split(r"[/\r\n]", board.lstrip("\ufeff")) if isinstance(board, str) else map("".join, board)
    rows = ["".join(line.split()) for line in lines if line.strip()]
    for number, row in enumerate(rows):
        if len(row) != n and len(rows) > 1:
            raise ValueError(f"row {number} of the board has {len(row)} cell{'s' * (len(row) != 1)}, but N={n}")
    return "".join(rows).replace("\0", "?").encode("ascii", "replace")


def make_query(
    n: int, board: str | Iterable[str] | None, prefix: Iterable[int], unique: bool, threads: int | None
) -> Query:
    """The query keeps alive all that it points to."""
    if threads == 0:
        raise ValueError("0 is not a number of threads")
    n = _c_int("N", n)
    columns = [_c_int("a prefix column", column) for column in prefix]
    return Query(
        n=n,
        board=None if board is None else _cells(board, n),
        prefix=(c.c_int * len(columns))(*columns),
        prefix_length=len(columns),
        unique=unique,
        threads=len(os.sched_getaffinity(0)) if threads is None else _c_int("threads", threads),
    )
