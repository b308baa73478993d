"""A short cut for a long text whose middle is nothing but plain numbers.

The two ends are read by the usual rules, and the rest is converted straight to floats. The short
cut has no rules of its own: at any cell that is not a finite plain number, or any difference from
the usual reading of the lines that both have read, it gives way to them.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from fitcore.arrays import Array
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.table import Table
from fitcore.data.reading.values.columns import placeholders
from fitcore.text import ReadError

LONG = 200_000  # bytes
_HEAD, _SHARED = 100, 20  # lines
# Notes that stay true, line numbers and all, when more plain rows come between the ends.
_LASTING = ("preamble", "header", "units", "names")


def read_bulk(data: bytes, read: Callable[[bytes], Table]) -> Table | None:
    """The table that `read(data)` would give for this UTF-8, or None if it takes `read` to tell."""
    head = data[: LONG // 2].split(b"\n", _HEAD)[:-1]
    tail = data[-LONG // 2 :].rstrip(b"\r\n").rsplit(b"\n", _SHARED)[1:]
    if len(data) < LONG or len(head) < _HEAD or len(tail) < _SHARED:
        return None
    try:
        ends = read(b"\n".join(head + tail))
    except ReadError:
        return None
    if not _is_plain(ends):
        return None
    start = sum(len(line) + 1 for line in head[:-_SHARED])
    known = ends.frame.to_numpy().T
    before = known[:, : -2 * _SHARED]
    values = _floats(before, data, start, ends)
    if values is None:
        return None
    rest = values[:, before.shape[1] :]
    shared = np.hstack([rest[:, :_SHARED], rest[:, -_SHARED:]])
    if not np.array_equal(known[:, -2 * _SHARED :], shared) or not _mark_holds(
        known, data, start, rest, ends
    ):
        return None
    check_shape(values.shape[1], len(values), spare=0)
    frame = pd.DataFrame(values.T, columns=ends.frame.columns, copy=False)
    if any(placeholders(str(name), column) for name, column in zip(frame, values, strict=True)):
        return None
    return replace(ends, frame=frame)


def _is_plain(ends: Table) -> bool:
    return (
        ends.separator in (",", ";", "\t", "|", " ")
        and ends.separator != ends.decimal
        and all(dtype.kind == "f" for dtype in ends.frame.dtypes)
        and all(note.kind in _LASTING for note in ends.notes)
    )


def _mark_holds(known: Array, data: bytes, start: int, rest: Array, ends: Table) -> bool:
    """Whether no cell of the middle can mean something else than it was converted to."""
    if ends.separator == ",":
        return True
    # A column that is whole at both ends has not shown what a 1,250 in its middle means.
    unshown = (known == np.rint(known)).all(axis=1)
    if unshown.all():
        return data.find(b".", start) < 0 and data.find(b",", start) < 0
    return bool((rest[unshown] == np.rint(rest[unshown])).all())


def _floats(before: Array, data: bytes, start: int, ends: Table) -> Array | None:
    """Each column's values: those in `before`, then those of the bytes from `start` on."""
    names = [str(column) for column in range(ends.frame.shape[1])]
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[start:]),
            csv.ReadOptions(column_names=names),
            csv.ParseOptions(delimiter=ends.separator, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.float64()),
                null_values=[],
                decimal_point=ends.decimal,
            ),
        )
    except pa.ArrowInvalid:
        return None
    values = np.empty((len(names), before.shape[1] + table.num_rows))
    for row, first, column in zip(values, before, table, strict=True):
        np.concatenate([first, *(chunk.to_numpy() for chunk in column.chunks)], out=row)
    return values if np.isfinite(values).all() else None
