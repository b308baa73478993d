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
from fitcore.fitting.minimise import evaluated, minimise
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

# The least-squares parameters for a problem, as a row, or no row if there are none.
Search = Callable[[Problem], Array]


def robust_objective(
    problem: Problem, rho: Rho, seeds: Array, search: Search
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
    scale = np.maximum(np.partition(residuals, middle)[:, middle, None] / 0.6745, floor)
    for _ in range(steps):
        change = np.sqrt(_S_LOSS.value(residuals / scale).sum(axis=1, keepdims=True) / target)
        scale, before = np.maximum(scale * change, floor), scale
        if not np.any(np.abs(scale / before - 1) > 1e-7):
            break
    return np.where(np.isfinite(residuals).all(axis=1, keepdims=True), scale, np.inf)


def _refined(objective: Objective, theta: Array, rounds: int) -> Array:
    """The rows, moved towards the least scale and put in its order (Salibián-Barrera and Yohai)."""
    for _ in range(rounds):
        loss = Robust(objective.problem, _S_LOSS, _scale(objective, theta, 4))
        theta, before = minimise(loss, theta, steps=3, tolerance=1e-6).theta, theta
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
    return minimise(replace(objective, kept=kept), starts, steps=6, tolerance=1e-4).theta


def _without_spikes(problem: Problem) -> Problem:
    """The sorted points, less the quarter that lie farthest from a running median of five."""
    padded = np.pad(problem.y, 2, mode="reflect")
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(padded, 5), axis=1)
    misses = np.abs(problem.weigh(problem.y - smooth))
    return problem.take(np.flatnonzero(misses <= np.quantile(misses, 0.75)))


def to_corner(objective: Robust, theta: Array) -> Array:
    """From near the least sum of absolute residuals to the least itself, by linear programs.

    Reweighting only creeps towards the corner, but with many points it ends as near as matters.
    """
    from scipy import sparse  # Slow to import, and only this loss needs them.
    from scipy.optimize import linprog

    problem, count = objective.problem, len(objective.problem)
    if count > _PROGRAMMED_ROWS or not theta.size:
        return theta
    at, identity = evaluated(objective, theta[None]), sparse.identity(count)
    for _ in range(20):
        terms = objective.terms(at.theta)
        slopes = np.array([problem.weigh(np.broadcast_to(s, (1, count))[0]) for s in terms.slopes])
        slopes[~np.isfinite(slopes)] = 0
        sizes = np.maximum(np.abs(slopes).max(axis=1), 1e-290)
        residuals = problem.weigh(terms.residuals[0])
        unit = float(np.median(np.abs(residuals))) + least_scale(problem)
        room = ((objective.limits - at.theta) * sizes / unit).T
        equations: Any = sparse.hstack([sparse.csr_matrix(slopes.T / sizes), identity, -identity])
        answer = linprog(
            np.append(np.zeros(len(theta)), np.ones(2 * count)),
            A_eq=equations,
            b_eq=np.clip(residuals / unit, -1e12, 1e12),
            bounds=[*room.tolist(), *[(0, None)] * (2 * count)],
        )
        if answer.x is None:
            break
        lengths = 0.25 ** np.arange(6)[:, None]
        trials = evaluated(objective, at.theta + lengths * answer.x[: len(theta)] * unit / sizes)
        before = at.costs[0]
        at = at.unless_worse(evaluated(objective, trials.best[None]))
        if problem.linear or at.costs[0] > before * (1 - 1e-10):
            break
    return at.best
