"""Levenberg-Marquardt steps on any objective, for many rows of parameters at once.

The least-squares solvers project out the linear parameters, which other objectives do not allow.
"""

from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array
from fitcore.fitting.objectives import Objective

# Among columns of length one, a smaller singular value is rounding error.
SINGULAR = 1e-13
# A column shorter than this is zero, and dividing by its length could overflow.
TINY = 1e-290
# A fit has converged when a step would gain less than this share of its cost.
CONVERGED = 1e-14
_FIRST_DAMPING, _LEAST_DAMPING = 1e-4, 1e-10


class Minimum(NamedTuple):
    """For each row: the parameters, their cost, and the objective's R factor there."""

    theta: Array
    costs: Array
    upper: Array

    @property
    def best(self) -> Array:
        return np.asarray(self.theta[self.costs.argmin()])

    @property
    def downhill(self) -> Array:
        """Minus half the gradient of the cost."""
        return (self.upper.mT[:, -1:] @ self.upper)[:, 0, :-1]

    def unless_worse(self, other: "Minimum") -> "Minimum":
        """Row by row, whichever has the lower cost."""
        lower = other.costs < self.costs
        if lower.all():
            return other
        return Minimum(
            np.where(lower[:, None], other.theta, self.theta),
            np.where(lower, other.costs, self.costs),
            np.where(lower[:, None, None], other.upper, self.upper),
        )


def evaluated(objective: Objective, theta: Array) -> Minimum:
    """The rows as they stand, once they are within the bounds."""
    theta = np.clip(theta, *objective.limits) if objective.problem.bounds else theta
    return Minimum(theta, *objective.linearise(theta))


def minimise(
    objective: Objective,
    start: Array | Minimum,
    *,
    movable: Array | float = 1.0,
    steps: int = 200,
    tolerance: float = CONVERGED,
    enough: Array | float = 0.0,
) -> Minimum:
    """Move each row downhill, until a step would gain under `tolerance` of its cost, or `enough`.

    A parameter stays as it is where `movable` is 0.
    """
    at = start if isinstance(start, Minimum) else evaluated(objective, start)
    damping = np.zeros(len(at.theta))
    going = np.isfinite(at.costs)
    linear = movable * objective.linear
    mixed = 0 < objective.linear.sum() < len(objective.linear)
    for _ in range(steps if at.theta.size else 0):
        move, promised = _step(objective, at, movable, damping)
        going &= promised > tolerance * at.costs + enough
        if not going.any():
            break
        trial = evaluated(objective, at.theta + np.where(going[:, None], move, 0))
        if mixed and np.any(going & (at.costs - trial.costs < promised / 2)):
            # The step has left a curved valley. Solving for the linear parameters returns to it.
            back, _ = _step(objective, trial, linear * going[:, None], np.zeros_like(damping))
            trial = trial.unless_worse(evaluated(objective, trial.theta + back))
        ratio = (at.costs - trial.costs) / promised
        damping = np.where(
            ratio > 0.25,
            np.where(ratio > 0.7, 0.1, 0.7) * damping * (damping > _LEAST_DAMPING),
            np.where(damping > 0, np.where(ratio > 0, 3, 10) * damping, _FIRST_DAMPING),
        )
        at = at.unless_worse(trial)
    return at


def _step(
    objective: Objective, at: Minimum, movable: Array | float, damping: Array
) -> tuple[Array, Array]:
    """The damped Gauss-Newton step, and the gain that it promises."""
    slopes, residuals = at.upper[:, :, :-1], at.upper[:, :, -1]
    if objective.problem.bounds:
        low, high = objective.limits
        movable = movable * np.where(at.downhill > 0, at.theta < high, at.theta > low)
    sizes = np.hypot.reduce(slopes, axis=1, initial=0)
    if damping.any():
        # A parameter with almost no effect is still damped, to steps of about its own size.
        least = np.sqrt(at.costs)[:, None] / np.abs(at.theta) * (1 - objective.linear)
        sizes = np.where((damping > 0)[:, None] & (least < np.inf), np.fmax(sizes, least), sizes)
    units = np.where(sizes > TINY, movable / sizes, 0)
    left, singular, right = np.linalg.svd(slopes * units[:, None], full_matrices=False)
    along = (residuals[:, None] @ left)[:, 0]
    lengths = np.where(singular > SINGULAR, along * singular / (singular**2 + damping[:, None]), 0)
    gained = lengths * singular
    return (lengths[:, None] @ right)[:, 0] * units, np.vecdot(gained, 2 * along - gained)
