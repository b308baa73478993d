"""Fits that resist outliers.

An S estimate (Rousseeuw and Yohai, 1984) gives a start and a scale that hold while under half of
the points are wrong. Minimising the chosen loss from there makes an MM estimate (Yohai, 1987).
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fitcore.arrays import EPS, Array
from fitcore.fitting.losses import BISQUARE, Rho, bisquare, bisquare_weight
from fitcore.fitting.minimise import TINY, evaluated, minimise
from fitcore.fitting.objectives import Objective, Robust
from fitcore.solvers.problem import Problem
from fitcore.solvers.sampling import sample

# The bisquare's limit at which the scale of normal errors is their standard deviation.
_RESISTANT = 1.54764
_S_LOSS = replace(
    BISQUARE,
    value=partial(bisquare, limit=_RESISTANT),
    weight=partial(bisquare_weight, limit=_RESISTANT),
)
_SAMPLED_ROWS, _PROGRAMMED_ROWS = 400, 2000
_SUBSETS, _FINALISTS = 100, 5
# The fits to subsets only give starts, so they stop sooner than the finalists and the scale do.
_SUBSET_TOLERANCE, _REFINED_TOLERANCE, _SCALE_TOLERANCE = 1e-4, 1e-6, 1e-7
# The median absolute deviation of the standard normal distribution.
_NORMAL_MAD = 0.6745
# A linear program is given no residual of more than this many medians.
_MAX_MISS = 1e12
# Linear programs end after this many, or when one promises less than this share of the sum.
_PROGRAMS, _AT_CORNER = 30, 1e-8

# The least-squares parameters for a problem, as a row, or no row if there are none.
Solver = Callable[[Problem], Array]


def robust_objective(
    problem: Problem, rho: Rho, seeds: Array, search: Solver
) -> tuple[Robust, Array]:
    """The loss at the S estimate's scale, and the rows of parameters from which to minimise it."""
    few = Objective(sample(problem, max(_SAMPLED_ROWS, 20 * len(problem.free))))
    if len(few.problem.x) == 1 and not problem.linear:
        seeds = np.vstack([seeds, search(_without_spikes(few.problem))])
    finalists = _refined(few, np.vstack([seeds, _from_subsets(few, seeds)]), 2)[:_FINALISTS]
    best = _refined(few, finalists, 20)[:1]
    if not problem.linear:
        misses = np.abs(_residuals(few, best)[0])
        nearest = np.flatnonzero(misses <= np.quantile(misses, 0.75))
        if len(other := search(few.problem.take(nearest))):
            best = _refined(few, np.vstack([best, other]), 10)[:1]
    scale = float(_scale(Objective(problem), best, 200)[0, 0])
    return Robust(problem, rho, scale), np.vstack([best, seeds]) if rho.convex else best


def least_scale(problem: Problem) -> float:
    """The scale that is only the rounding of y."""
    sizes = np.abs(problem.weigh(problem.y))
    return 1e3 * EPS * float(np.median(sizes) or sizes.max() or 1)


def _residuals(objective: Objective, theta: Array) -> Array:
    return np.asarray(objective.problem.weigh(objective.terms(theta).residuals))


def _scale(objective: Objective, theta: Array, steps: int) -> Array:
    """For each row, the scale at which the losses come to half of their greatest possible sum."""
    problem = objective.problem
    residuals, floor = np.abs(_residuals(objective, theta)), least_scale(problem)
    count, free = len(problem), len(problem.free)
    target = (count - free) / 2 * _RESISTANT**2 / 3
    middle = min((count + free) // 2, count - 1)
    scale = np.maximum(np.partition(residuals, middle)[:, middle, None] / _NORMAL_MAD, floor)
    for _ in range(steps):
        change = np.sqrt(_S_LOSS.value(residuals / scale).sum(axis=1, keepdims=True) / target)
        scale, before = np.maximum(scale * change, floor), scale
        if not np.any(np.abs(scale / before - 1) > _SCALE_TOLERANCE):
            break
    return np.where(np.isfinite(residuals).all(axis=1, keepdims=True), scale, np.inf)


def _refined(objective: Objective, theta: Array, rounds: int) -> Array:
    """The rows, moved towards the least scale and put in its order (Salibián-Barrera and Yohai)."""
    for _ in range(rounds):
        loss = Robust(objective.problem, _S_LOSS, _scale(objective, theta, 4))
        theta, before = minimise(loss, theta, steps=3, tolerance=_REFINED_TOLERANCE).theta, theta
        if np.array_equal(theta, before):
            break
    return theta[np.argsort(_scale(objective, theta, 12)[:, 0], kind="stable")]


def _from_subsets(objective: Objective, seeds: Array) -> Array:
    """Least squares on many small sets of points, of which some will hold no outlier."""
    problem = objective.problem
    size = len(problem.free) + (0 if problem.linear else 2)
    count = _SUBSETS if len(problem.free) < 12 else _SUBSETS // 5
    draws = np.random.default_rng(0).random((count, len(problem)))
    kept = draws.argsort(axis=1).argsort(axis=1) < size
    starts = seeds[np.arange(count) % len(seeds)]
    return minimise(
        replace(objective, kept=kept), starts, steps=6, tolerance=_SUBSET_TOLERANCE
    ).theta


def _without_spikes(problem: Problem) -> Problem:
    """The sorted points, less the quarter that lie farthest from a running median of five."""
    padded = np.pad(problem.y, 2, mode="reflect")
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(padded, 5), axis=1)
    misses = np.abs(problem.weigh(problem.y - smooth))
    return problem.take(np.flatnonzero(misses <= np.quantile(misses, 0.75)))


def to_corner(objective: Robust, theta: Array) -> Array:
    """From near the least sum of absolute residuals to the least itself, by linear programs.

    Reweighting only creeps towards the corner, but with many points it ends as near as matters.
    The nonlinear parameters move within a trust region (Madsen, 1975), since their least sum may
    lie between two corners.
    """
    problem, shaping = objective.problem, objective.linear == 0
    if len(problem) > _PROGRAMMED_ROWS or not theta.size:
        return theta
    at, reach = evaluated(objective, theta[None]), np.full(len(theta), np.inf)
    for _ in range(_PROGRAMS):
        step, promised = _programmed_step(objective, at.theta, reach)
        trial, fair = evaluated(objective, at.theta + step), at.costs[0] * (1 - promised / 4)
        if problem.linear or not promised > _AT_CORNER:
            return at.unless_worse(trial).best
        if fair < trial.costs[0] < np.inf and not shaping.all():
            # The step has left a curved valley. Solving for the linear parameters returns to it.
            back, _ = _programmed_step(objective, trial.theta, np.where(shaping, 0, np.inf))
            trial = evaluated(objective, trial.theta + back)
        if trial.costs[0] > fair:
            reach = np.where(shaping, np.abs(step) / 3, np.inf)
        at = at.unless_worse(trial)
    return at.best


def _programmed_step(objective: Robust, theta: Array, reach: Array) -> tuple[Array, float]:
    """The best step for the tangent within `reach`, and the share of the sum that it promises."""
    from scipy import sparse  # Slow to import, and only this loss needs them.
    from scipy.optimize import linprog

    problem, terms = objective.problem, objective.terms(theta)
    count, identity = len(problem), sparse.identity(len(problem))
    slopes = np.array([problem.weigh(np.broadcast_to(s, (1, count))[0]) for s in terms.slopes])
    slopes[~np.isfinite(slopes)] = 0
    sizes = np.maximum(np.abs(slopes).max(axis=1), TINY)
    residuals = problem.weigh(terms.residuals[0])
    unit = float(np.median(np.abs(residuals))) + least_scale(problem)
    room = (np.clip(objective.limits - theta, -reach, reach) * sizes / unit).T
    equations: Any = sparse.hstack([sparse.csr_matrix(slopes.T / sizes), identity, -identity])
    misses = np.clip(residuals / unit, -_MAX_MISS, _MAX_MISS)
    answer = linprog(
        np.append(np.zeros(len(sizes)), np.ones(2 * count)),
        A_eq=equations,
        b_eq=misses,
        bounds=[*room.tolist(), *[(0, None)] * (2 * count)],
    )
    if answer.x is None or answer.fun is None:
        return np.zeros(len(sizes)), 0.0
    return answer.x[: len(sizes)] * unit / sizes, float(1 - answer.fun / np.abs(misses).sum())
