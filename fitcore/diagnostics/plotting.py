"""The numbers behind the plots of a fit's residuals."""

import math
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.diagnostics.normality import normal_scores
from fitcore.diagnostics.residuals import ALONE, Influence, influence, weighted_residuals
from fitcore.fitting.result import Fit

_MAX_BARS = 60


class Histogram(NamedTuple):
    """The bell is the normal distribution with the fit's scatter, on the scale of the counts."""

    edges: Array
    counts: Index
    bell_x: Array
    bell_y: Array


def normal_quantiles(fit: Fit) -> tuple[Array, Array]:
    """For each point, the normal score of its standardised residual's rank, and that residual."""
    found = influence(fit).standardised
    count = int(np.isfinite(found).sum())
    expected = np.full(fit.n, np.nan)
    expected[np.argsort(found)[:count]] = normal_scores(count)
    return expected, found


def histogram(fit: Fit) -> Histogram:
    """Of the weighted residuals, in bars that lie evenly about zero."""
    values, deviation = weighted_residuals(fit), fit.residual_stderr
    reach = float(np.abs(values).max()) * (1 + 1e-9)
    bars = min(math.ceil(2 * fit.n ** (1 / 3) * max(reach / (2.5 * deviation), 1)), _MAX_BARS)
    counts, edges = np.histogram(values, bars, (-reach, reach))
    z = np.linspace(-3.5, 3.5, 71)
    height = fit.n * (edges[1] - edges[0]) / (deviation * math.sqrt(2 * math.pi))
    return Histogram(edges, counts, z * deviation, height * np.exp(-z * z / 2))


def most_influential(fit: Fit, count: int, measures: Influence | None = None) -> Index:
    """Positions among the fitted points, by falling Cook's distance."""
    distance = np.nan_to_num((measures or influence(fit)).cooks_distance)
    distance[fit.leverage >= ALONE] = np.inf
    top = np.sort(np.argpartition(-distance, min(count, fit.n) - 1)[:count])
    return np.asarray(top[np.argsort(-distance[top], kind="stable")])
