"""A table's rows as groups, by the values in one column."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from fitcore.arrays import Index
from fitcore.formula import shortest
from fitcore.text import DataError, Note, name_rows, tr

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
            tr(
                "{column} has {count:,} different values, and there can be 1 to {max_groups} "
                "groups. Split by a column that names each row's group.",
                column=column,
                count=len(labels),
                max_groups=MAX_GROUPS,
            )
        )
    rows = {_name(column, label): np.flatnonzero(codes == i) for i, label in enumerate(labels)}
    if blank := tuple(np.flatnonzero(codes < 0).tolist()):
        text = tr(
            "Left out {rows}, where {column} names no group.", rows=name_rows(blank), column=column
        )
        return Split(rows, (Note("no group", text, blank),))
    return Split(rows, ())


def _name(column: str, label: object) -> str:
    if isinstance(label, float):
        return f"{column} = {shortest(label)}"
    return str(label).removesuffix(" 00:00:00") if isinstance(label, pd.Timestamp) else str(label)
