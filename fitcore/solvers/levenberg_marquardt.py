"""Damped Gauss-Newton steps (Levenberg, 1944; Marquardt, 1963), for many candidates at once."""

import numpy as np

from fitcore.arrays import Array
from fitcore.solvers.variable_projection import Pool, Projector

# The damping of unit columns starts at the first, and never falls below the second.
_FIRST_DAMPING, _MIN_DAMPING = 1e-2, 1e-13
# A failed step adds the first to the damping. Below the second, a step is as good as undamped.
_AFTER_FAILURE, _UNDAMPED = 1e-7, 1e-9
# A step's gain as a share of the gain that it promised.
_FAIR_GAIN, _GOOD_GAIN, _SURPRISE = 0.25, 0.7, 1.5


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
            state = (theta, sums, normal, gradient, damping, reach)
            theta, sums, normal, gradient, damping, reach = (part[going] for part in state)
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
