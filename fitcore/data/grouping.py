"""Points split into groups by a label for each row."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fitcore.data.columns import Column, as_array
from fitcore.data.points import Points, left_out
from fitcore.text import DataError, tr, tr_later

MAX_LABELS = 20_000


def split_points(points: Points, by: Column) -> dict[Any, Points]:
    """Each label's points, in the order in which the labels first come. `by` has a label for each
    row of the input; a row with none is left out, with a note."""
    if isinstance(by, str):
        raise DataError(tr("'{text}' is text. To name a column, pass data= too.", text=by[:40]))
    # An array made from a list would turn numbers and gaps into text where any label is text.
    given: Any = by if isinstance(by, pd.Series | list | tuple) else as_array(by, "by")
    count = len(points) if points.index is None else len(points.index)
    if getattr(given, "ndim", 1) != 1 or len(given) != count:
        raise DataError(
            tr("by must have one label for each of the {count:,} rows of y.", count=count)
        )
    try:
        codes, labels = pd.factorize(pd.Series(given))
    except TypeError:
        raise DataError(tr("The labels in by must be words, numbers or dates.")) from None
    if len(labels) > MAX_LABELS:
        raise DataError(
            tr(
                "by has {count:,} labels; the limit is {limit:,}. Use fewer.",
                count=len(labels),
                limit=MAX_LABELS,
            )
        )
    codes = codes[points.rows]
    if len(blank := points.rows[codes < 0]):
        note = left_out("no group", blank, tr_later("Left out {rows}, where no group is named."))
        points = replace(points, notes=(*points.notes, note))
    order = np.argsort(codes, kind="stable")
    ends = np.searchsorted(codes[order], np.arange(len(labels) + 1)).tolist()
    points = points.take(order)
    spans = zip(labels.tolist(), ends, ends[1:], strict=False)
    return {label: points.take(slice(start, stop)) for label, start, stop in spans if stop > start}
