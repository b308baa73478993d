"""The points to draw, with their error bars."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, Index, quiet
from fitcore.figures.sampling import MAX_MARKERS, padded, thin

Range = tuple[float, float]
Means = Literal["none", "sem", "sd"]


@dataclass(frozen=True, eq=False)
class Marks:
    """`sigma` and `sigma_x` are the bars. `rows` are positions in the table, and `ids` row ids."""

    x: Array
    y: Array
    sigma: Array | None
    rows: Index
    ids: Index
    sigma_x: Array | None = field(default=None, kw_only=True)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def customdata(self) -> Index:
        """What a click on a marker reports: its row's id, and its row number."""
        return np.column_stack([self.ids, self.rows + 1])

    def take(self, which: Index | NDArray[np.bool_]) -> "Marks":
        dy, dx = (None if bars is None else bars[which] for bars in (self.sigma, self.sigma_x))
        rows, ids = self.rows[which], self.ids[which]
        return Marks(self.x[which], self.y[which], dy, rows, ids, sigma_x=dx)

    def thinned(self, most: int) -> "Marks":
        return self.take(thin(self.x, self.y, most))

    def reach(self, axis: Literal["x", "y"]) -> list[Array]:
        """The values along an axis, and the ends of their bars."""
        values, bars = (self.x, self.sigma_x) if axis == "x" else (self.y, self.sigma)
        return [values] if bars is None else [values, values - bars, values + bars]


@dataclass(frozen=True, eq=False)
class Dataset(Marks):
    """One group's fitted points, in the order of their fit, and those that were left out.

    Where x holds dates, it is in days since `date_origin`. A lone group has an empty `name`.
    """

    excluded: Marks
    name: str
    x_label: str
    y_label: str
    date_origin: pd.Timestamp | None

    def on_axis(self, x: Array) -> NDArray[Any]:
        """Values of x as a linear axis shows them: dates as dates."""
        return as_dates(x, self.date_origin)

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        """The ranges of x and y that hold every point and its bars, left out or not."""
        out = self.excluded
        across = padded(*self.reach("x"), *out.reach("x"), share=0.04)
        return across, padded(*self.reach("y"), *out.reach("y"))

    @cached_property
    def drawn(self) -> tuple[Marks, Marks]:
        """The fitted and the left-out points that get a marker."""
        return self.thinned(MAX_MARKERS), self.excluded.thinned(MAX_MARKERS // 4)


def as_dates(days: Array, origin: pd.Timestamp | None) -> NDArray[Any]:
    """Days since `origin` as dates; with no origin, the numbers themselves."""
    if origin is None:
        return days
    # Past this many days either way, a date no longer fits in its type.
    offsets = np.round(np.clip(days, -1e7, 1e7) * 86_400_000).astype("timedelta64[ms]")
    return np.asarray(origin.to_datetime64().astype("datetime64[ms]") + offsets)


@quiet
def averaged(data: Dataset, means: Means) -> Dataset:
    """Points that share an x as their mean, with its standard error or their standard deviation.

    A mean belongs to no row, so its row and id are -1. Data with no shared x stay as they are.
    """
    if means == "none":
        return data
    x, group, counts = np.unique(data.x, return_inverse=True, return_counts=True)
    if len(x) == len(data):
        return data
    mean = np.bincount(group, data.y) / counts
    variance = np.bincount(group, (data.y - mean[group]) ** 2) / (counts - 1)
    bars = np.sqrt(variance / counts if means == "sem" else variance)
    none = np.full(len(x), -1)
    return replace(data, x=x, y=mean, sigma=bars, rows=none, ids=none, sigma_x=None)
