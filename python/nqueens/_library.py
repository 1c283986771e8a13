"""nqueens.h for ctypes, which lets other Python threads run during each call."""

import ctypes as c
from pathlib import Path

NQ_ERR_INPUT = 2
NQ_MESSAGE_CHARS = 1024

Watcher = c.CFUNCTYPE(c.c_bool, c.c_double, c.c_void_p)


class Error(c.Structure):
    """nq_error."""

    _fields_ = [("message", c.c_char * NQ_MESSAGE_CHARS)]


class Total(c.Structure):
    """nq_total."""

    _fields_ = [("high", c.c_uint64), ("low", c.c_uint64)]


class Query(c.Structure):
    """nq_query. A field that is left out is zero, which is its default."""

    _fields_ = [
        ("n", c.c_int),
        ("board", c.c_char_p),
        ("prefix", c.POINTER(c.c_int)),
        ("prefix_length", c.c_int),
        ("unique", c.c_bool),
        ("method", c.c_int),
        ("kernel", c.c_char_p),
        ("threads", c.c_int),
        ("dark_rows", c.POINTER(c.c_int)),
        ("dark_row_count", c.c_int),
        ("no_symmetry", c.c_bool),
        ("watcher", Watcher),
        ("watcher_context", c.c_void_p),
        ("reserved", c.c_void_p * 8),
    ]


class Batch(c.Structure):
    """nq_batch."""

    _fields_ = [("columns", c.c_void_p), ("count", c.c_size_t), ("done", c.c_double), ("is_last", c.c_bool)]


# The package has its own copy, so the two are always of one release.
library = c.CDLL(str(Path(__file__).with_name("libnqueens.so")))
library.nq_listing_close.restype = None
library.nq_version.restype = c.c_char_p


def check(status: int, error: Error) -> None:
    """Raises the library's sentence, unless the status is NQ_OK."""
    if status:
        raise (ValueError if status == NQ_ERR_INPUT else RuntimeError)(error.message.decode())
