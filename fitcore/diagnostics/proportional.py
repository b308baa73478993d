"""Even scatter against scatter in proportion to y: which makes the residuals more likely.

The statistic is the ratio of the two restricted likelihoods, which is King's point-optimal
invariant test. With few points it finds far more than a general test of uneven spread does. A
nonlinear model is taken at its linear approximation.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.residuals import scaled_residuals
from fitcore.fitting.result import Fit

# With more points the general tests are strong enough, and p is not worked out.
MAX_TESTED = 100
# Unless the curve spans this factor, the two kinds of scatter give much the same fit.
LEAST_SPAN = 1.5
_DRAWS, _REWEIGHTINGS = 4000, 3


class Proportional(NamedTuple):
    """`log_ratio` is positive where proportional scatter is the more likely, and `p` is the chance
    of so high a ratio if it is even. `weights` are those that proportional scatter gives."""

    log_ratio: float
    p: float
    weights: Array


@quiet
def proportional_scatter(fit: Fit) -> Proportional | None:
    """None unless y and the curve keep to one side of zero, and span enough to tell."""
    y = fit.points.y
    if fit.dof < 3 or not y.min() * np.sign(y.max()) > 0:
        return None
    basis = fit.weighted_basis
    residuals, curve = scaled_residuals(fit), y
    unit = fit.residual_stderr / fit.weigh(np.ones(fit.n))
    for _ in range(_REWEIGHTINGS):
        sizes = curve / y.mean()
        q, r = np.linalg.qr(basis / sizes[:, None])
        relative = residuals / sizes
        relative -= q @ (q.T @ relative)
        curve = y - relative * sizes * unit
        if not np.all(curve / y > 0):
            return None
    total = float(relative @ relative)
    if not (sizes.max() > LEAST_SPAN * sizes.min() and total > 0):
        return None
    ratio = total / float(residuals @ residuals)
    volume = np.log(sizes).sum() + np.log(np.abs(np.diag(r))).sum()
    log_ratio = -fit.dof / 2 * math.log(ratio) - float(volume)
    if fit.n > MAX_TESTED:
        return Proportional(log_ratio, math.nan, sizes**-2)
    free = np.linalg.qr(basis, mode="complete")[0][:, basis.shape[1] :]
    variances = np.linalg.eigvalsh((free.T * sizes**2) @ free)
    p = float(np.mean(_squares()[:, : len(variances)] @ (1 / variances - ratio) < 0))
    return Proportional(log_ratio, p, sizes**-2)


@functools.cache
def _squares() -> Array:
    """Squares of normal values, always the same: the ratio's distribution has no closed form."""
    return np.random.default_rng(0).standard_normal((_DRAWS, MAX_TESTED)) ** 2
