"""A table's rows as groups, by the values in one column."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from fitcore.arrays import Index
from fitcore.formula import shortest
from fitcore.text.errors import DataError
from fitcore.text.notes import Note, name_rows

MAX_GROUPS = 24


class Split(NamedTuple):
    """Each group's positions in the table, by its name."""

    rows: dict[str, Index]
    notes: tuple[Note, ...]


def split_by(frame: pd.DataFrame, column: str) -> Split:
    """Words come in the table's order, and numbers and dates in rising order."""
    values = frame[column]
    worded = values.dtype.kind == "O"
    if worded:
        values = values.astype("str").str.strip().replace("", None)
    codes, labels = pd.factorize(values, sort=not worded)
    if not 0 < len(labels) <= MAX_GROUPS:
        raise DataError(
            f"{column} has {len(labels):,} different values, and there can be 1 to {MAX_GROUPS} "
            "groups. Split by a column that names each row's group."
        )
    rows = {_name(column, label): np.flatnonzero(codes == i) for i, label in enumerate(labels)}
    if blank := tuple(np.flatnonzero(codes < 0).tolist()):
        text = f"Left out {name_rows(blank)}, where {column} names no group."
        return Split(rows, (Note("no group", text, blank),))
    return Split(rows, ())


def _name(column: str, label: object) -> str:
    if isinstance(label, float):
        return f"{column} = {shortest(label)}"
    return str(label).removesuffix(" 00:00:00") if isinstance(label, pd.Timestamp) else str(label)
