"""Damped Gauss-Newton steps (Levenberg, 1944; Marquardt, 1963), for many candidates at once."""

from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.solvers.variable_projection import Projector


class Pool(NamedTuple):
    """Candidates, a row each, and their sums."""

    theta: Array
    sums: Array

    def take(self, which: Index | slice) -> "Pool":
        return Pool(self.theta[which], self.sums[which])

    def join(self, other: "Pool") -> "Pool":
        return Pool(np.vstack([self.theta, other.theta]), np.append(self.sums, other.sums))

    def best(self, count: int, apart: float = 1e-7) -> "Pool":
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
    damping = np.full(len(theta), 1e-2)
    reach = np.where(theta == 0, np.inf, np.abs(theta))
    identity = np.eye(theta.shape[1])
    going = np.isfinite(sums)

    for _ in range(steps):
        if not going.all():
            state = (live, theta, sums, normal, gradient, damping, reach)
            theta, sums, normal, gradient, damping, reach = (part[going] for part in state[1:])
            live = live[going]
        if not len(live) or projector.effort.left < 0:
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
        going = (promised > tolerance * sums) | (better & (damping > 1e-9) & (ratio > 1.5))
        theta = np.where(better[:, None], trial, theta)
        sums = np.where(better, new_sums, sums)
        normal = np.where(better[:, None, None], new_normal, normal)
        gradient = np.where(better[:, None], new_gradient, gradient)
        change = np.where(ratio > 0.7, 0.1, np.where(ratio > 0.25, 0.7, 3))
        damping = np.maximum(np.where(better, damping * change, damping * 8 + 1e-7), 1e-13)
        going &= sums > projector.rounding
        result.theta[live], result.sums[live] = theta, sums
    return result
