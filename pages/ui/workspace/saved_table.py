"""The table as JSON, with every value exact."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
import pandas as pd
from msgspec import Meta, Raw, Struct

from fitcore.data import MAX_ROWS
from fitcore.text import Note, tr
from pages.ui.workspace.record import Data

MAX_NOTED_ROWS = 100

RowIds = Annotated[list[Annotated[int, Meta(ge=0, le=2**31)]], Meta(max_length=MAX_ROWS)]
_Numbers = Annotated[list[float | Literal["inf", "-inf"] | None], Meta(max_length=MAX_ROWS)]
_Texts = Annotated[list[str | None], Meta(max_length=MAX_ROWS)]


class SavedColumn(Struct):
    """`values` stays unparsed until its turn, so only one column at a time is a Python list."""

    name: Annotated[str, Meta(min_length=1)]
    values: Raw
    type: Literal["number", "date", "text"] = "number"


class SavedTable(Struct, omit_defaults=True):
    columns: Annotated[list[SavedColumn], Meta(min_length=1, max_length=1000)]
    title: str = ""
    origin: Annotated[str, Meta(max_length=64)] = ""
    ids: RowIds | None = None
    notes: Annotated[tuple[Note, ...], Meta(max_length=2000)] = ()


def save_table(data: Data) -> SavedTable:
    index = data.frame.index
    return SavedTable(
        [_save_column(str(name), column) for name, column in data.frame.items()],
        data.title,
        data.origin,
        None if index.equals(pd.RangeIndex(len(index))) else index.tolist(),
        tuple(replace(note, rows=note.rows[:MAX_NOTED_ROWS]) for note in data.notes),
    )


def _save_column(name: str, column: "pd.Series[Any]") -> SavedColumn:
    if column.dtype.kind in "fiub":
        numbers = column.to_numpy(float)
        cells = numbers.tolist()
        for row in np.flatnonzero(np.isinf(numbers)):
            cells[row] = str(cells[row])
        return SavedColumn(name, Raw(msgspec.json.encode(cells)))
    dated = column.dtype.kind == "M"
    texts = column.astype(str).tolist()  # A gap is NaN, which JSON writes as null.
    return SavedColumn(name, Raw(msgspec.json.encode(texts)), "date" if dated else "text")


def load_table(table: SavedTable) -> Data:
    """Raises `ValueError` if the columns do not make a table."""
    columns = {column.name: _load_column(column) for column in table.columns}
    if len(columns) < len(table.columns):
        raise ValueError(tr("two columns have the same name"))
    lengths = {len(values) for values in columns.values()}
    if len(lengths) > 1:
        raise ValueError(tr("the columns differ in length"))
    frame = pd.DataFrame(columns)
    if table.ids is not None:
        ids = pd.Index(table.ids, dtype="int64")
        if len(ids) != len(frame) or not ids.is_unique:
            raise ValueError(tr("each row needs an id of its own"))
        frame.index = ids
    return Data(frame, table.title or tr("Saved data"), table.origin, table.notes)


def _load_column(column: SavedColumn) -> "pd.Series[Any]":
    if column.type != "text" and bytes(column.values).count(b",") >= MAX_ROWS:
        raise ValueError(tr("a column has more than {most:,} rows", most=MAX_ROWS))
    if column.type == "number":
        return pd.Series(np.array(msgspec.json.decode(column.values, type=_Numbers), dtype=float))
    texts = pd.Series(msgspec.json.decode(column.values, type=_Texts), dtype="str")
    if column.type == "text":
        return texts
    try:
        return pd.to_datetime(texts, format="ISO8601", utc=True).dt.tz_localize(None)
    except ValueError:
        raise ValueError(
            tr("'{column}' holds something that is not a date", column=column.name)
        ) from None
