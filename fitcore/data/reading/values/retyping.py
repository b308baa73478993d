"""A column of text read as numbers or as dates, because its owner says that it holds them."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from fitcore.data.reading.grid import from_columns
from fitcore.data.reading.values.cells import Kind, classify
from fitcore.data.reading.values.columns import finish_numbers, read_column
from fitcore.text import Note, ReadError, name_rows, tr

_COMPACT_DATE = re.compile(r"([12]\d{3})(?:(\d\d)(\d\d))?")


def read_as(
    texts: Sequence[str], kind: Literal["number", "date"], name: str
) -> tuple[pd.Series, list[Note]]:
    """The values of the column `name`, with notes. A cell of another kind is left empty."""
    if kind == "date":
        texts = [_spelled_out(text) for text in texts]
    cells = classify(from_columns([texts], "row"))
    wanted = np.isin(
        cells.kinds[0],
        Kind.DATE if kind == "date" else (Kind.NUMBER, Kind.FORMATTED, Kind.QUANTITY, Kind.CLOCK),
    )
    rows = np.flatnonzero(wanted)
    column = read_column(cells, 0, rows, name, None) if len(rows) else None
    if column is None or column.values.dtype.kind != ("M" if kind == "date" else "f"):
        if kind == "date":
            raise ReadError(tr("'{name}' does not hold dates such as 2024-03-18.", name=name))
        raise ReadError(tr("'{name}' does not hold numbers of one kind.", name=name))
    finish_numbers([column], cells.grid, None)
    if lost := tuple(np.flatnonzero(~wanted & (cells.kinds[0] != Kind.EMPTY)).tolist()):
        said = tr(
            "Left '{name}' empty on {rows}, which held something else.",
            name=name,
            rows=name_rows(lost),
        )
        column.notes.append(Note("unreadable", said, lost))
    return pd.Series(column.values, rows).reindex(range(len(texts))), column.notes


def _spelled_out(text: str) -> str:
    """A year, or a day written as 20240318, as a date."""
    found = _COMPACT_DATE.fullmatch(text)
    return "-".join(found.groups("01")) if found else text
