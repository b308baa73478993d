"""Confidence and prediction bands on a chart."""

from typing import Literal

import numpy as np

from fitcore.arrays import Array
from fitcore.figures import Figure, colour
from fitcore.fitting.poles import find_poles
from fitcore.fitting.result import Fit
from pages.ui.session.series import Series

Kind = Literal["confidence", "prediction"]
_OPACITY = {"confidence": 0.24, "prediction": 0.12}


def add_band(
    chart: Figure,
    fit: Fit,
    series: Series,
    slot: int,
    kind: Kind,
    x: Array,
    limits: tuple[float, float],
    level: float = 0.95,
    spread: dict[str, float] | None = None,
) -> None:
    """Shade along a rising `x`, with a gap at each pole, and cut off at `limits` in y.

    `spread` has the `sigma` or `weights` of a new point, which a weighted prediction needs.
    """
    poles = find_poles(fit.curve, next(iter(fit.problem.x), "x"), x[0], x[-1])
    x = np.union1d(x, poles)
    band = fit.interval(x, kind, level, **(spread or {} if kind == "prediction" else {}))
    across, up = _outline(x, np.clip(np.where(np.isin(x, poles), np.nan, band), *limits))
    if len(across):
        chart.add_scatter(
            x=series.on_axis(across),
            y=up,
            mode="none",
            name=f"{kind.capitalize()} band",
            fill="toself",
            fillcolor=colour(slot, _OPACITY[kind]),
            hoverinfo="skip",
        )


def _outline(x: Array, edges: Array) -> tuple[Array, Array]:
    """Along the lower edge and back along the upper, once for each unbroken stretch."""
    known = np.flatnonzero(np.isfinite(edges).all(axis=0))
    runs = [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run)]
    across = [part for run in runs for part in (x[run], x[run[::-1]], x[run[:1]])]
    up = [part for run in runs for part in (edges[0, run], edges[1, run[::-1]], [np.nan])]
    return np.concatenate([[], *across]), np.concatenate([[], *up])
