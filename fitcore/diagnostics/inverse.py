"""x from y: where the curve reaches a value, and how far either side its band still does.

Inverting the band gives Fieller's interval for a straight line, which may have no end.
"""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import EPS, Array, quiet
from fitcore.data import to_numbers
from fitcore.fitting.poles import find_poles
from fitcore.fitting.result import Fit
from fitcore.text.errors import DataError, FitError
from fitcore.text.translation import tr

INVERSE_COLUMNS = ("x", "lower", "upper", "extrapolated")
Test = Callable[[Array], NDArray[np.bool_]]


@quiet
def predict_x(
    fit: Fit,
    y: float,
    level: float = 0.95,
    *,
    kind: Literal["prediction", "confidence"] = "prediction",
    sigma: float | None = None,
    weights: float | None = None,
) -> pd.DataFrame:
    """The x at which the curve reaches y, as when a sample is read off a calibration curve.

    Parameters
    ----------
    fit
        A fit with one predictor.
    y
        One new reading, or with `kind="confidence"`, a level that is known exactly.
    level, sigma, weights
        As for `Fit.interval`.

    Returns
    -------
    pandas.DataFrame
        A row for each solution among the data: `x`, `lower` and `upper`. An open end is infinite.
        With no such solution, the rows are the nearest on each side, marked `extrapolated`.

    Examples
    --------
    >>> predict_x(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]), 7)["x"].round(6).tolist()
    [2.5]
    """
    if len(fit.x) > 1:
        raise FitError(
            tr(
                "The model has several predictors, so y does not lead back to one x. "
                "Use another model."
            )
        )
    if not fit.x:
        raise FitError(
            tr(
                "The model does not depend on x, so y does not lead back to one x. "
                "Use another model."
            )
        )
    given = to_numbers(y, "y")[0]
    if len(given) != 1 or not math.isfinite(given[0]):
        raise DataError(tr("y must be one finite number."))
    target = float(given[0])
    (seen,) = fit.x.values()
    low, high = float(seen.min()), float(seen.max())
    if low < high and np.ptp(fit.fitted) <= 8 * EPS * np.abs(fit.fitted).max():
        raise FitError(tr("The curve is flat, so y says nothing about x. Use another model."))

    grid, poles = _grid(fit, seen)
    roots = _roots(fit, target, grid, poles)
    slack = 1e-12 * (high - low) + 4 * EPS * max(-low, high)
    below, above = roots < low - slack, roots > high + slack
    inside = roots[~below & ~above]
    roots = inside if len(inside) else np.concatenate([roots[below][-1:], roots[above][:1]])

    def covers(x: Array) -> NDArray[np.bool_]:
        band = fit.interval(x, kind, level, sigma=sigma, weights=weights)
        return (band.lower <= target) & (target <= band.upper)

    lower, upper = _limits(covers, roots, grid)
    if math.isnan(fit.scale):
        lower = upper = np.full(len(roots), np.nan)
    columns = (roots, lower, upper, np.full(len(roots), not len(inside)))
    return pd.DataFrame(dict(zip(INVERSE_COLUMNS, columns, strict=True)))


def _grid(fit: Fit, seen: Array) -> tuple[Array, Array]:
    """Places between which the curve only rises or only falls, and its poles."""
    low, high = float(seen.min()), float(seen.max())
    span = high - low or abs(high) or 1.0
    outwards = span * np.concatenate([np.linspace(0, 2, 1025), np.geomspace(2, 1e12, 400)])
    small = max(-low, high) * np.geomspace(1e-15, 1, 300)  # For x that spans decades.
    even = np.linspace(low, high, min(max(4097, 4 * fit.n), 100_001))
    parts = [even, low - outwards, high + outwards, small, -small, np.zeros(1)]
    grid = np.unique(np.concatenate(parts))

    (name,), curve = fit.x, fit.stable_curve
    stretches = ((low - 30 * span, high + 30 * span), (low - span, high + span), (low, high))
    poles = np.concatenate([find_poles(curve, name, *ends) for ends in stretches])
    tests: list[Test] = [
        lambda x: np.isfinite(fit.predict(x)),
        lambda x: fit.slope(name, {name: x}) > 0,
    ]
    marks = [grid, poles - 1e-9 * span, poles + 1e-9 * span]
    for test in tests:
        passed = test(grid)
        cells = np.flatnonzero(passed[:-1] != passed[1:])
        marks += _narrow(test, grid[cells], grid[cells + 1])
    return np.unique(np.concatenate(marks)), poles


def _roots(fit: Fit, target: float, grid: Array, poles: Array) -> Array:
    gaps = fit.predict(grid) - target
    signs = np.sign(gaps)
    cells = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    cells = np.setdiff1d(cells, np.searchsorted(grid, poles) - 1)
    crossed, _ = _narrow(lambda x: fit.predict(x) > target, grid[cells], grid[cells + 1])
    # A jump changes the sign too, but the gap does not close there.
    ends = np.maximum(np.abs(gaps[cells]), np.abs(gaps[cells + 1]))
    noise = 16 * EPS * max(abs(target), float(np.abs(fit.fitted).max()))
    crossed = crossed[np.abs(fit.predict(crossed) - target) <= ends / 4 + noise]

    # A run of places at which the curve equals y is one root, unless it is a level that the
    # curve only tends to, or the far side of an overflow.
    level = np.concatenate([[False], np.abs(gaps) <= noise, [False]])
    first, last = np.flatnonzero(level[1:] != level[:-1]).reshape(-1, 2).T - [[0], [1]]
    (seen,) = fit.x.values()
    short = grid[last] - grid[first] <= 1e-5 * (np.ptp(seen) or abs(seen[0]))
    short &= (first > 0) & (last < len(grid) - 1)
    runs = zip(first[short], last[short], strict=True)
    touched = [a + int(np.abs(gaps[a : b + 1]).argmin()) for a, b in runs]
    nearest = np.searchsorted(grid, crossed, side="right")
    fresh = ~(level[nearest] | level[np.minimum(nearest + 1, len(grid) + 1)])
    return np.unique(np.concatenate([crossed[fresh], grid[np.array(touched, dtype=int)]]))


def _limits(covers: Test, roots: Array, grid: Array) -> tuple[Array, Array]:
    """The ends of the stretch round each root over which the band holds y."""
    missed = np.concatenate([[-np.inf], grid[~covers(grid)], [np.inf]])
    held = covers(roots)  # An exact fit's band has no width.
    limits = []
    for place in np.searchsorted(missed, roots) - 1, np.searchsorted(missed, roots, "right"):
        limit = np.where(held, missed[place], roots)
        ends = held & np.isfinite(limit)
        limit[ends] = _narrow(covers, roots[ends], limit[ends])[0]
        limits.append(limit)
    return limits[0], limits[1]


def _narrow(test: Test, start: Array, end: Array) -> list[Array]:
    """Halve each stretch, keeping at `start` the answer that the test has there."""
    if len(start):
        answer = test(start)
        for _ in range(64):
            middle = start / 2 + end / 2
            same = test(middle) == answer
            start, end = np.where(same, middle, start), np.where(same, end, middle)
    return [start, end]
