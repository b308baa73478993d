"""Damped Gauss-Newton steps (Levenberg, 1944; Marquardt, 1963), for many candidates at once."""

from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.solvers.variable_projection import Projector

# The damping of unit columns: at first, at least after a failed step, negligible, and at least.
_FIRST_DAMPING, _AFTER_FAILURE, _UNDAMPED, _MIN_DAMPING = 1e-2, 1e-7, 1e-9, 1e-13
# A step's gain as a share of the gain that it promised.
_FAIR_GAIN, _GOOD_GAIN, _SURPRISE = 0.25, 0.7, 1.5
# Sums that differ by this share belong to different candidates.
_DISTINCT = 1e-7


class Pool(NamedTuple):
    """Candidates, a row each, and their sums."""

    theta: Array
    sums: Array

    def take(self, which: Index | slice) -> "Pool":
        return Pool(self.theta[which], self.sums[which])

    def join(self, other: "Pool") -> "Pool":
        return Pool(np.vstack([self.theta, other.theta]), np.append(self.sums, other.sums))

    def best(self, count: int, apart: float = _DISTINCT) -> "Pool":
        """The lowest finite sums, with one candidate for each distinct sum."""
        order = np.argsort(self.sums, kind="stable")
        sums = self.sums[order]
        new = np.append(True, sums[1:] > sums[:-1] * (1 + apart)) & np.isfinite(sums)
        return self.take(order[new][:count])


def levenberg_marquardt(projector: Projector, start: Array, steps: int, tolerance: float) -> Pool:
    """Move each row downhill, until a step would gain less than `tolerance` of its sum."""
    theta = np.clip(start, projector.low, projector.high)
    live = np.arange(len(theta))
    sums, normal, gradient = projector.linearise(theta, live)
    result = Pool(theta.copy(), sums.copy())
    damping = np.full(len(theta), _FIRST_DAMPING)
    reach = np.where(theta == 0, np.inf, np.abs(theta))
    identity = np.eye(theta.shape[1])
    going = np.isfinite(sums)

    for _ in range(steps):
        if not going.all():
            state = (live, theta, sums, normal, gradient, damping, reach)
            theta, sums, normal, gradient, damping, reach = (part[going] for part in state[1:])
            live = live[going]
        if not len(live) or projector.budget.left < 0:
            break
        # A parameter with almost no effect is still damped, to steps of about its own size.
        least = sums[:, None] / np.maximum(reach, np.abs(theta)) ** 2
        unit = np.maximum(normal.diagonal(axis1=1, axis2=2), least) ** -0.5
        unit[~np.isfinite(unit)] = 0
        if projector.problem.bounds:
            unit[np.where(gradient > 0, theta >= projector.high, theta <= projector.low)] = 0
        scaled = normal * unit[:, :, None] * unit[:, None, :]
        scaled[~np.isfinite(scaled)] = 0
        pull = gradient * unit
        move = np.linalg.solve(scaled + damping[:, None, None] * identity, pull[:, :, None])[..., 0]
        promised = np.vecdot(move, pull + damping[:, None] * move)

        trial = theta + move * unit
        if projector.problem.bounds:
            trial = np.clip(trial, projector.low, projector.high)
        new_sums, new_normal, new_gradient = projector.linearise(trial, live)
        ratio = (sums - new_sums) / promised
        better = new_sums < sums
        going = (promised > tolerance * sums) | (
            better & (damping > _UNDAMPED) & (ratio > _SURPRISE)
        )
        theta = np.where(better[:, None], trial, theta)
        sums = np.where(better, new_sums, sums)
        normal = np.where(better[:, None, None], new_normal, normal)
        gradient = np.where(better[:, None], new_gradient, gradient)
        change = np.where(ratio > _GOOD_GAIN, 0.1, np.where(ratio > _FAIR_GAIN, 0.7, 3))
        damping = np.where(better, damping * change, damping * 8 + _AFTER_FAILURE)
        damping = np.maximum(damping, _MIN_DAMPING)
        going &= sums > projector.rounding
        result.theta[live], result.sums[live] = theta, sums
    return result
