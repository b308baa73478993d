"""The axes that every curve shares: fixed to the points, so that no curve can flatten them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.figures import CURVE_STEPS, padded
from pages.ui.components import charts
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series

EXTENSION = 0.5


@dataclass(frozen=True)
class Axis:
    """`ends` are as Plotly takes them: on a log axis, logarithms."""

    ends: tuple[float, float]
    log: bool

    @quiet
    def place(self, values: Array) -> Array:
        """Values as distances along the axis; NaN for those that it cannot show."""
        return np.log10(np.where(values > 0, values, np.nan)) if self.log else values

    @quiet
    def value(self, places: Array) -> Array:
        return 10.0**places if self.log else places

    @property
    def span(self) -> float:
        return self.ends[1] - self.ends[0]

    @property
    def grid(self) -> Array:
        return self.value(np.linspace(*self.ends, CURVE_STEPS))

    @property
    def limits(self) -> tuple[float, float]:
        """Values well off each end, at which a shape can be cut unseen."""
        low, high = self.value(np.array(padded(np.array(self.ends), share=1)))
        return low, high

    def layout(self, series: Series | None = None) -> dict[str, Any]:
        """Plotly's settings. Give the series for the x axis, which may show dates."""
        if self.log:
            return {"type": "log", "range": self.ends, "dtick": "D2" if 1 < self.span < 3 else None}
        return {"range": list(series.on_axis(np.array(self.ends))) if series else self.ends}


def _positive(series: Series) -> list[tuple[tuple[float, float], int]]:
    """For x and y: the range of the logarithms, and how many points have one."""

    def measure(values: Array) -> tuple[tuple[float, float], int]:
        kept = values[values > 0]
        return padded(np.log10([kept.min(), kept.max()] if len(kept) else [1])), len(kept)

    return memoize(("positive", series.digest), lambda: [measure(series.x), measure(series.y)])


def can_be_log(series: Series) -> tuple[bool, bool]:
    (_, x), (_, y) = _positive(series)
    return x > 0 and series.date_origin is None, y > 0


def axes_of(series: Series) -> tuple[Axis, Axis]:
    view, axes = state.get().views.compare, []
    logs = state.get().axes.log_x, state.get().axes.log_y
    for i, able in enumerate(can_be_log(series)):
        ends = _positive(series)[i][0] if able and logs[i] else charts.ranges(series)[i]
        ends = padded(np.array(ends), share=EXTENSION) if view.extend else ends
        axes.append(Axis(ends, able and logs[i]))
    return axes[0], axes[1]


def hidden_note(series: Series, *axes: Axis) -> str:
    """What the log axes leave out, if anything."""
    counts = (len(series) - count for _, count in _positive(series))
    return " ".join(
        f"The log {name} axis cannot show {count:,} of the points, where {name} is not positive."
        for name, axis, count in zip("xy", axes, counts, strict=True)
        if axis.log and count
    )
