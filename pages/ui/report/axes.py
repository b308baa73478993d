"""The figure's two axes: the visitor's settings, completed from the data."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.figures import padded
from fitcore.lab.units import header_unit
from pages.ui.components import charts
from pages.ui.report.gather import Work
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.workspace.record import Workspace
from pages.ui.workspace.views.report import Axis

Which = Literal["x", "y"]


@dataclass(frozen=True)
class Scale:
    """An axis as it is drawn. `ends` are powers of ten on a logarithmic one."""

    label: str
    ends: tuple[float, float]
    log: bool
    remark: str = ""

    @quiet
    def share(self, values: Array) -> Array:
        """How far along the axis the values lie, from 0 to 1."""
        low, high = self.ends
        return ((np.log10(values) if self.log else values) - low) / (high - low)

    def across(self, count: int) -> Array:
        steps = np.linspace(*self.ends, count)
        return 10**steps if self.log else steps


def own_label(work: Work, which: Which) -> str:
    """The column's name. Several y columns have only their unit in common."""
    if which == "x":
        return work.first.x_label
    labels = list(dict.fromkeys(series.y_label for series in work.series.values()))
    units = {header_unit(label) for label in labels}
    if len(labels) == 1:
        return labels[0]
    return f"Value ({unit})" if len(units) == 1 and (unit := units.pop()) else "Value"


def title_of(workspace: Workspace) -> str:
    return workspace.views.report.title


def settings(work: Work, which: Which) -> Axis:
    axis: Axis = getattr(state.get().views.report, which)
    return axis


def scale(work: Work, which: Which) -> Scale:
    axis, remark = settings(work, which), ""
    dated = which == "x" and work.first.date_origin is not None
    log = getattr(state.get().axes, f"log_{which}") and not dated
    spans = [charts.ranges(series)["xy".index(which)] for series in work.series.values()]
    ends = min(low for low, _ in spans), max(high for _, high in spans)
    given = [axis.low, axis.high]
    if log:
        found, hidden = memoize(("log range", work.first.digest, which), lambda: _logs(work, which))
        ends = found
        given = [float(np.log10(end)) if end and end > 0 else None for end in given]
        if hidden:
            points = f"{hidden:,} point{'s' * (hidden > 1)}"
            remark = f"{points} with {which} ≤ 0 fitted but not drawn"
    low, high = (own if end is None else end for own, end in zip(ends, given, strict=True))
    if low >= high:  # One limit is past the data's far end, so the other gives way.
        reach = max(ends[1] - ends[0], abs(low) * 1e-9, abs(high) * 1e-9)
        low, high = (high - reach, high) if given[0] is None else (low, low + reach)
    most = 300 if log else 1e300
    if not -most < low < high < most:
        low, high = ends
    return Scale(axis.label or own_label(work, which), (low, high), log, remark)


def _logs(work: Work, which: Which) -> tuple[tuple[float, float], int]:
    values = np.concatenate([getattr(series, which) for series in work.series.values()])
    return padded(np.log10(values[values > 0])), int(np.sum(values <= 0))
