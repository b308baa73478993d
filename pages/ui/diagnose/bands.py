"""The figure of the predictions: the fit, both of its bands, and each answer marked."""

import numpy as np
import plotly.graph_objects as go

from fitcore.arrays import Array
from fitcore.poles import find_poles
from pages.ui import charts
from pages.ui.diagnose.model import Subject
from pages.ui.diagnose.result import level
from pages.ui.palette import colour
from pages.ui.sampling import CURVE_STEPS, padded

Spread = dict[str, float]
Spots = tuple[Array, Array]


def prediction_figure(
    subject: Subject, spread: Spread, forward: Spots, backward: Spots
) -> go.Figure:
    series, fit, slot = subject.series, subject.fit, subject.spec.slot
    chart = charts.figure(series.x_label, series.y_label, 420)
    x_range, y_range = map(_stretched, charts.ranges(series), np.hstack([forward, backward]))
    chart.update_layout(xaxis_range=list(series.on_axis(np.array(x_range))), yaxis_range=y_range)
    grid = np.linspace(*x_range, CURVE_STEPS)
    poles = find_poles(fit.curve, next(iter(fit.problem.x), "x"), *x_range)
    grid = np.sort(np.append(grid, poles))
    bands = {
        "Prediction band": (fit.interval(grid, "prediction", level(), **spread), 0.12),
        "Confidence band": (fit.interval(grid, "confidence", level()), 0.24),
    }
    for name, (band, opacity) in bands.items():
        edges = np.where(np.isin(grid, poles), np.nan, band)
        x, y = _outline(grid, np.clip(edges, *padded(np.array(y_range), share=1)))
        fill = {"fill": "toself", "fillcolor": colour(slot, opacity), "hoverinfo": "skip"}
        if len(x):
            chart.add_scatter(x=series.on_axis(x), y=y, mode="none", name=name, **fill)
    charts.add_points(chart, series)
    charts.add_curve(chart, fit, series, slot, "Fit", np.setdiff1d(grid, poles))
    for name, (x, y), symbol in ("y from x", forward, "diamond"), ("x from y", backward, "square"):
        if len(x):
            marker = {"symbol": symbol, "size": 11, "color": colour(slot + 1 + (x is backward[0]))}
            chart.add_scatter(x=series.on_axis(x), y=y, mode="markers", marker=marker, name=name)
    return chart.update_layout(legend={"yref": "container", "y": 0})


def _stretched(ends: tuple[float, float], new: Array) -> tuple[float, float]:
    """A range that reaches the new values, but not so far that the data shrink to a dot."""
    return padded(np.array(ends), np.clip(new, *padded(np.array(ends), share=3)), share=0.03)


def _outline(x: Array, edges: Array) -> tuple[Array, Array]:
    """Along the lower edge and back along the upper, once for each unbroken stretch."""
    known = np.flatnonzero(np.isfinite(edges).all(axis=0))
    runs = [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run)]
    across = [part for run in runs for part in (x[run], x[run[::-1]], x[run[:1]])]
    up = [part for run in runs for part in (edges[0, run], edges[1, run[::-1]], [np.nan])]
    return np.concatenate([[], *across]), np.concatenate([[], *up])
