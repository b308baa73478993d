"""The line with the least sum of absolute residuals.

Some best line passes through two of the points. The best line through one point has a weighted
median of the slopes to the others, which brings it to a second point. Turning about whichever
point on the line lowers the sum fastest, until none does, ends at the exact minimum.
"""

import numpy as np

from fitcore.arrays import EPS, Array, quiet

# Points that were in line as decimals are only so to within this share of the range as floats.
_COLLINEAR = 1e4 * EPS


def _weighted_median(values: Array, weights: Array) -> int:
    """The position of the weighted median."""
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return int(order[np.searchsorted(running, running[-1] / 2)])


def _steepest_pivot(x: Array, residuals: Array, weights: Array, noise: float) -> int | None:
    """The point on the line about which a turn lowers the sum fastest, if one does."""
    touching = np.abs(residuals) <= noise
    pull = np.where(touching, 0, weights * np.sign(residuals))
    on = np.flatnonzero(touching)
    on = on[np.argsort(x[on])]
    places, below, moment = x[on], np.cumsum(weights[on]), np.cumsum(weights[on] * x[on])
    # The points off the line pull it round; those on it resist, each by its distance.
    resistance = places * (2 * below - below[-1]) + moment[-1] - 2 * moment
    gain = np.abs(pull @ x - pull.sum() * places) - resistance
    return int(on[gain.argmax()]) if gain.max() > 0 else None


@quiet
def least_absolute(x: Array, y: Array, weights: Array, slope: float) -> tuple[float, float]:
    """The slope and the intercept, starting from `slope`. x must vary, and should be centred."""
    pivot: int | None = _weighted_median(y - slope * x, weights)
    best, line = np.inf, (slope, 0.0)
    while pivot is not None:
        dx, dy = x - x[pivot], y - y[pivot]
        slopes = np.where(dx == 0, 0, dy / dx)
        slope = float(slopes[_weighted_median(slopes, weights * np.abs(dx))])
        residuals = dy - slope * dx
        reached = float(weights @ np.abs(residuals))
        if not reached < best:
            break
        best, line = reached, (slope, float(y[pivot] - slope * x[pivot]))
        pivot = _steepest_pivot(x, residuals, weights, _COLLINEAR * float(np.abs(dy).max()))
    return line
