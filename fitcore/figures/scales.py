"""An axis: linear, of dates, or logarithmic with a place for zero."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.data import to_numbers
from fitcore.figures import ticks
from fitcore.figures.figure import AXIS
from fitcore.figures.marks import Dataset, Range, as_dates
from fitcore.figures.sampling import CURVE_STEPS, padded
from fitcore.figures.text import chart_text
from fitcore.lab.units import header_unit
from fitcore.text import tr


@dataclass(frozen=True)
class Scale:
    """A *place* is a distance along the axis: a value, or on a log axis its logarithm.

    `ends` are places. A log axis may show zero at the place `zero`, with a break in the axis
    `gap` further on.
    """

    label: str
    ends: Range
    log: bool = False
    zero: float | None = None
    gap: float = 0.0
    date_origin: pd.Timestamp | None = None

    @property
    def span(self) -> float:
        return self.ends[1] - self.ends[0]

    @quiet
    def place(self, values: Array) -> Array:
        """NaN for the values that the axis cannot show."""
        return np.log10(self.shown(values)) if self.log else values

    def share(self, values: Array) -> Array:
        """How far along the axis the values lie, from 0 to 1."""
        return (self.place(values) - self.ends[0]) / self.span

    def shown(self, values: Array) -> NDArray[Any]:
        """The values as Plotly takes them."""
        if not self.log:
            return as_dates(values, self.date_origin)
        zero = np.nan if self.zero is None else 10.0**self.zero
        return np.where(values > 0, values, np.where(values == 0, zero, np.nan))

    @quiet
    def at(self, places: Array) -> NDArray[Any]:
        """The places as Plotly takes them."""
        return 10.0**places if self.log else as_dates(places, self.date_origin)

    @quiet
    def value(self, places: Array) -> Array:
        """What the places stand for: zero before a break, and NaN within it."""
        if self.zero is None:
            return 10.0**places if self.log else places
        beyond = (places - self.zero) / self.gap
        return np.where(beyond > 1.2, 10.0**places, np.where(beyond < 0.8, 0.0, np.nan))

    def read(self, shown: Sequence[Any]) -> Array:
        """The values for coordinates that Plotly reports, such as the ends of a dragged box."""
        if self.date_origin is not None:
            return to_numbers(pd.to_datetime(list(shown), format="mixed"), "x", self.date_origin)[0]
        values = np.array(shown, dtype=float)
        return values if self.zero is None else np.where(values <= 10.0**self.zero, 0.0, values)

    def grid(self, steps: int = CURVE_STEPS) -> Array:
        """Evenly spaced places, from end to end."""
        return np.linspace(*self.ends, steps)

    def cut(self, values: Array) -> Array:
        """The places of the values, cut off well past each end, where the cut is unseen."""
        places = np.where(values <= 0, -np.inf, self.place(values)) if self.log else values
        return np.clip(places, self.ends[0] - self.span, self.ends[1] + self.span)

    def reaching(self, values: Array, growth: float = math.inf) -> "Scale":
        """The axis made long enough for these values, or by at most `growth` of its lengths."""
        low, high = self.ends
        places = np.clip(self.place(values), low - growth * self.span, high + growth * self.span)
        places = places[np.isfinite(places)]
        first, last = places.min(initial=low), places.max(initial=high)
        margin = 0.04 * (last - first)
        ends = first - margin * (first < low), last + margin * (last > high)
        return replace(self, ends=(float(ends[0]), float(ends[1])))

    def between(self, low: float | None, high: float | None) -> "Scale":
        """The axis with these limits. None, or a limit that it cannot show, is automatic."""
        given = self.place(np.array([low, high], dtype=float))
        first, last = np.where(np.isnan(given), self.ends, given).tolist()
        if first >= last:  # One limit is past the data's far end, so the other gives way.
            reach = max(self.span, abs(first) * 1e-9, abs(last) * 1e-9)
            first, last = (last - reach, last) if np.isnan(given[0]) else (first, first + reach)
        most = 300 if self.log else 1e300
        return replace(self, ends=(first, last)) if -most < first < last < most else self

    def layout(self) -> dict[str, Any]:
        """Plotly's settings for the axis."""
        axis = AXIS | {"title": {"text": chart_text(self.label)}}
        if not self.log:
            return axis | {"range": list(as_dates(np.array(self.ends), self.date_origin))}
        axis |= {"type": "log", "range": list(self.ends)}
        if self.zero is None:
            return axis | ticks.for_decades(self.span)
        return axis | ticks.with_zero(self.zero, self.zero + self.gap, self.ends[1])


def scale_of(datasets: Sequence[Dataset], axis: Literal["x", "y"], log: bool = False) -> Scale:
    """An axis fixed to the points, so that a wild curve cannot flatten them.

    It is logarithmic only if it can be: not for dates, and not without a positive value.
    """
    first = datasets[0]
    label = first.x_label if axis == "x" else _y_label(datasets)
    origin = first.date_origin if axis == "x" else None
    if log and origin is None:
        reaches = [marks.reach(axis) for data in datasets for marks in (data, data.excluded)]
        values = np.concatenate([reach[0] for reach in reaches])
        if (values > 0).any():
            every = np.concatenate([part for reach in reaches for part in reach])
            return _log_scale(label, every, zero=axis == "x" and bool((values == 0).any()))
    lows, highs = zip(*(data.ranges["xy".index(axis)] for data in datasets), strict=True)
    return Scale(label, (min(lows), max(highs)), date_origin=origin)


def _log_scale(label: str, values: Array, zero: bool) -> Scale:
    positive = values[np.isfinite(values) & (values > 0)]
    places = np.log10([positive.min(), positive.max()])
    low, high = padded(places, share=0.05) if np.ptp(places) else (places[0] - 0.5, places[0] + 0.5)
    if not zero:
        return Scale(label, (low, high), log=True)
    gap = 0.085 * (high - low)
    return Scale(label, (low - 2 * gap, high), True, low - 1.45 * gap, gap)


def _y_label(datasets: Sequence[Dataset]) -> str:
    """The column's name. Several y columns have only their unit in common."""
    labels = list(dict.fromkeys(data.y_label for data in datasets))
    if len(labels) == 1:
        return labels[0]
    unit, *others = {header_unit(label) for label in labels}
    return tr("Value ({unit})", unit=unit) if unit and not others else tr("Value")


def spans_decades(x: Array) -> bool:
    """Whether a log axis would suit: x covers two decades, and a linear axis would crowd it.

    Zeros are allowed, as in a series of doses; negative values are not.
    """
    positive = np.unique(x[x > 0])
    if len(positive) < 4 or (x < 0).any() or positive[-1] / 100 < positive[0]:
        return False
    return bool(np.median(positive) < 0.15 * positive[-1])
