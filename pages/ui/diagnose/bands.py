"""The figure of the predictions: the fit, both of its bands, and each answer marked."""

import numpy as np

from fitcore.arrays import Array
from fitcore.figures import CURVE_STEPS, Figure, colour, new_figure, padded
from pages.ui.components import charts
from pages.ui.components.bands import add_band
from pages.ui.diagnose.result import level
from pages.ui.session.subject import Subject

Spread = dict[str, float]
Spots = tuple[Array, Array]


def prediction_figure(subject: Subject, spread: Spread, forward: Spots, backward: Spots) -> Figure:
    series, fit, slot = subject.series, subject.fit, subject.spec.slot
    new_x, new_y = np.hstack([forward, backward])
    edges = fit.interval(charts.drawn(series)[0].x, "prediction", level(), **spread)
    x_range, y_range = map(_stretched, charts.ranges(series), (new_x, np.hstack([new_y, *edges])))
    chart = new_figure(
        series.x_label,
        series.y_label,
        x={"range": list(series.on_axis(np.array(x_range)))},
        y={"range": y_range},
        bottom=80,
        legend={"yref": "container", "y": 0},
    )
    grid = np.linspace(*x_range, CURVE_STEPS)
    limits = padded(np.array(y_range), share=1)
    add_band(chart, fit, series, slot, "prediction", grid, limits, level(), spread)
    add_band(chart, fit, series, slot, "confidence", grid, limits, level())
    charts.add_points(chart, series)
    charts.add_curve(chart, fit, series, slot, "Fit", grid)
    for name, (x, y), symbol in ("y from x", forward, "diamond"), ("x from y", backward, "square"):
        if len(x):
            marker = {"symbol": symbol, "size": 11, "color": colour(slot + 1 + (x is backward[0]))}
            chart.add_scatter(x=series.on_axis(x), y=y, mode="markers", marker=marker, name=name)
    return chart


def _stretched(ends: tuple[float, float], new: Array) -> tuple[float, float]:
    """A range that reaches the new values, but not so far that the data shrink to a dot."""
    return padded(np.array(ends), np.clip(new, *padded(np.array(ends), share=3)), share=0.05)
