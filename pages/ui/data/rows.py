"""Which rows a range of x, or a box on the plot, holds. Both give row ids."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from fitcore.arrays import Index
from fitcore.text import DataError, tr
from pages.ui.data.cells import as_value, kind_of
from pages.ui.session import state
from pages.ui.session.series import Series, full_table
from pages.ui.workspace.record import row_ids


def x_column() -> pd.Series:
    frame, name = full_table(), state.get().columns.x
    return frame[name] if name else pd.Series(np.arange(1.0, len(frame) + 1), frame.index)


def in_range(low: str, high: str, *, outside: bool = False) -> Index:
    """The rows whose x is between the typed ends, which count as inside. An empty end is open."""
    x = x_column()
    kind = kind_of(x)
    first, last = _end(low, x), _end(high, x)
    if first is None and last is None:
        raise DataError(tr("Type at least one end of the range."))
    if kind == "date" and last is not None and last == last.normalize() and ":" not in high:
        last += pd.Timedelta(days=1) - pd.Timedelta(microseconds=1)  # A day runs to its end.
    if first is not None and last is not None and first > last:
        raise DataError(
            tr("The range runs backwards, from {low} to {high}. Swap its ends.", low=low, high=high)
        )
    inside = x.between(x.min() if first is None else first, x.max() if last is None else last)
    if not inside.any():
        raise DataError(tr("No row has its x in that range. Check both ends."))
    return row_ids(x.index[~inside & x.notna() if outside else inside])


def _end(text: str, x: pd.Series) -> Any:
    value = as_value(text, x)
    return None if pd.isna(value) else value


def in_box(box: Mapping[str, Any], series: Series) -> Index:
    """Every point between the box's ends in `x` and in `y`, whether or not it has a marker."""
    (left, right), (bottom, top) = sorted(series.from_axis(box["x"])), sorted(box["y"])
    found = [
        marks.ids[(left <= marks.x) & (marks.x <= right) & (bottom <= marks.y) & (marks.y <= top)]
        for marks in (series, series.excluded)
    ]
    return row_ids(np.concatenate(found))
