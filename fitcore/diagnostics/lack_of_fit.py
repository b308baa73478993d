"""Whether the residuals follow a curve: F tests of added polynomial terms, and a test of runs.

The added terms find a missed bend, and the runs a wiggle too fast for them. Both order the points
by x, so the order of the rows does not matter.
"""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.residuals import scaled_residuals
from fitcore.fitting.result import Fit
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import qr_r
from fitcore.solvers.stiff import relaxed

# How many terms a test adds, and its share of the false alarms.
_ONE_PREDICTOR = {1: 0.45, 2: 0.2, 5: 0.2}
_RUNS_SHARE = 0.15
# The name of the fitted values among the axes, which no column has.
FITTED = ""


class Evidence(NamedTuple):
    """One test along one axis. `p` allows for the other tests of its family."""

    p: float
    size: float
    axis: str = FITTED


def axes(fit: Fit) -> dict[str, Array]:
    """What the residuals should not depend on: each predictor, and the fitted values."""
    columns = {name: fit.points.x[name] for name in fit.model.predictors.values() or fit.points.x}
    every = columns | {FITTED: fit.fitted}
    return {name: v for name, v in every.items() if np.ptp(v) > 1e-14 * np.abs(v[0])}


@quiet
def lack_of_fit(fit: Fit) -> list[Evidence]:
    """`size` is the share of the residuals' sum of squares that the pattern accounts for."""
    along = axes(fit)
    columns = [name for name in along if name != FITTED]
    if len(columns) == 1:
        (name,) = columns
        found = _added_terms(fit, {name: (along[name], fit.rank + 5, _ONE_PREDICTOR)})
        return found + _runs(fit, name, along[name])
    plans = {name: (along[name], 2, {1: 0.6 / len(columns)}) for name in columns}
    if FITTED in along:
        plans[FITTED] = (along[FITTED], 3, {1: 0.25, 2: 0.15})
    return _added_terms(fit, plans)


def _added_terms(fit: Fit, plans: dict[str, tuple[Array, int, dict[int, float]]]) -> list[Evidence]:
    """Each plan is an axis, the highest power of it to try, and the tests to make."""
    from scipy import special

    # Backticks keep these keys apart from the formula's symbols.
    units = {f"`{name}": 2 * (v - v.min()) / np.ptp(v) - 1 for name, (v, _, _) in plans.items()}
    problem = replace(relaxed(fit.problem), x={**fit.x, **units}, y=fit.residuals)

    def columns(block: Problem) -> list[Any]:
        own = fit.whitened(block.x, len(block)).T
        powers = [chebvander(block.x[f"`{name}"], plan[1]).T for name, plan in plans.items()]
        return [*own, *(row for rows in powers for row in rows), block.y]

    upper = qr_r(problem, columns)
    # Below the model's own rows is what is left of each column once the model is taken out.
    left = upper[fit.rank :, -1]
    found, start = [], fit.rank
    for name, (_, degree, shares) in plans.items():
        gains = _gains(upper[:, start : start + degree + 1], fit.rank, left)
        start += degree + 1
        for count, share in shares.items():
            dof = fit.dof - count
            if count <= len(gains) and dof >= 1:
                size = min(sum(gains[:count]) / float(left @ left), 1.0)
                p = float(special.betaincc(count / 2, dof / 2, size))  # The F test.
                found.append(Evidence(p / share, size, name))
    return found


def _gains(columns: Array, rank: int, target: Array) -> list[float]:
    """What each column that is new in turn takes from the target's sum of squares."""
    kept: list[Array] = []
    for column in columns.T:
        rest = column[rank:].copy()
        for earlier in kept * 2:  # Twice, since one pass leaves rounding error.
            rest -= earlier * (earlier @ rest)
        if (length := np.linalg.norm(rest)) > 1e-7 * np.linalg.norm(column):
            kept.append(rest / length)
    return [float(unit @ target) ** 2 for unit in kept]


def _runs(fit: Fit, name: str, x: Array) -> list[Evidence]:
    """The correlation between neighbours along x, with repeats at one x pooled."""
    order = np.argsort(x)
    ordered = x[order]
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    if len(starts) < 12:
        return []
    root = fit.weigh(np.ones(fit.n))[order]
    pooled = np.add.reduceat(root * scaled_residuals(fit)[order], starts)
    pooled /= np.sqrt(np.add.reduceat(root * root, starts))
    products = pooled[1:] * pooled[:-1]
    total = float(pooled @ pooled)
    if total < 1e-12:
        return []
    correlation = float(products.sum()) / total
    # The second is the standard error when the spread is uneven.
    error = max(1 / math.sqrt(len(pooled)), math.sqrt(products @ products) / total)
    p = math.erfc(correlation / error / math.sqrt(2)) / 2
    return [Evidence(p / _RUNS_SHARE, correlation * total / fit.dof, name)]
