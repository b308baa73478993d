"""Profile likelihood: how the least sum rises as one parameter is moved and the rest are refitted.

The statistic t is the root of that rise over the scatter (Bates and Watts, 1988). For a linear
model it is the distance in standard errors. Every end of every interval is followed at once.
"""

import math
from collections.abc import Collection, Generator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, Index, quiet
from fitcore.fitting.distributions import critical_value
from fitcore.fitting.methods import free_problem, make_objective
from fitcore.fitting.minimise import evaluated, minimise
from fitcore.fitting.objectives import Objective
from fitcore.fitting.result import Fit, Profile
from fitcore.formula import Program

MAX_PROFILED = 40
_MAX_TRIALS = 70
# Past these, the rise of the sum is lost in its rounding: the ratio of sigmas, and of a value to
# its error.
_PINNED, _PRECISE = 1e7, 1e9
# An end this many errors from the estimate is infinite, and one at this share of it is zero.
_FAR, _NEAR_ZERO = 1e8, 1e-6
_DRAWN = 16


class _Reading(NamedTuple):
    """t at some value and its slope outwards. Where the curve is undefined, t is infinite."""

    t: float
    slope: float


@dataclass(frozen=True, eq=False)
class _Surface:
    """An objective, its minimum, and for each parameter the rise that makes t one."""

    objective: Objective
    theta: Array
    cost: float
    units: Array
    root: Array


class _Paths:
    """Rows that each move one parameter, and start each refit from the last that was accepted."""

    def __init__(self, surface: _Surface, moved: Index) -> None:
        self.surface, self.moved = surface, moved
        self.theta = np.tile(surface.theta, (len(moved), 1))
        self.latest = self.theta.copy()
        rows = surface.root[moved]
        sizes = np.hypot.reduce(rows, axis=1, keepdims=True)
        self.tangents = np.nan_to_num((rows / sizes) @ surface.root.T / sizes)

    def read(self, rows: Index, values: Array) -> tuple[Array, Array]:
        """t, and its slope, with each row's parameter at its value."""
        objective, moved, theta = self.surface.objective, self.moved[rows], self.theta[rows]
        own = np.arange(theta.shape[1]) == moved[:, None]
        change = self.tangents[rows] * (values - theta[own])[:, None]
        start = evaluated(objective, np.where(own, values[:, None], theta + change))
        if np.any(np.abs(change) * ~own * (1 - objective.linear) > np.abs(theta) / 2):
            # A straight line may carry a rate or a width through zero, where a ratio would not.
            scaled = theta * np.exp(np.clip(np.nan_to_num(change / theta), -2, 2))
            other = np.where(objective.linear, theta + change, scaled)
            start = start.unless_worse(evaluated(objective, np.where(own, values[:, None], other)))
        units = self.surface.units[moved]
        at = minimise(
            objective, start, movable=1.0 * ~own, steps=40, tolerance=1e-9, enough=1e-5 * units
        )
        self.latest[rows] = at.theta
        t = np.sqrt(np.maximum(at.costs - self.surface.cost, 0) / units)
        # The slope is taken along the path, so that a refit which stops short does not tilt it.
        steps = at.theta - theta
        along = np.where(steps[own, None] != 0, steps / steps[own, None], own)
        return t, -np.vecdot(at.downhill, along) / (units * t)

    def accept(self, row: int) -> None:
        change = self.latest[row] - self.theta[row]
        if change[self.moved[row]]:
            self.tangents[row] = change / change[self.moved[row]]
        self.theta[row] = self.latest[row]

    def overflows(self, row: int) -> bool:
        """Whether the latest curve is undefined only because a float cannot hold its parts."""
        problem = self.surface.objective.problem
        with np.errstate(over="raise", under="raise"), suppress(FloatingPointError):
            Program([problem.tree])(
                {**problem.x, **dict(zip(problem.free, self.latest[row], strict=True))}
            )
            return False
        return True

    def is_even(self, row: int) -> bool:
        """Whether the parameter's sign makes no difference, as for the width of a peak."""
        both = np.tile(self.surface.theta, (2, 1))
        both[1, self.moved[row]] *= -1
        own, mirrored = self.surface.objective.linearise(both)[0]
        return bool(own == mirrored)


@quiet
def profile_limits(
    fit: Fit, level: float, wanted: Collection[str]
) -> dict[str, tuple[float, float]]:
    """The intervals of the parameters for which the profile differs from the linear one."""
    critical = critical_value(level, fit.t_dof)
    if fit.log_line:
        low, high = np.exp(fit.log_line.confint(level)["a"]).tolist()
        return {"a": (low, high)}
    surface = _surface(fit)
    if surface is None:
        return {}
    free, errors = surface.objective.problem.free, fit.stderr
    names = [name for name in free if name in wanted and _is_resolved(fit, name)]
    paths = _Paths(surface, np.repeat([free.index(name) for name in names], 2).astype(np.intp))
    walks = {
        row: _walk(paths, row, 1 if row % 2 else -1, errors[names[row // 2]], critical)
        for row in range(2 * len(names))
    }
    ends = np.empty(len(walks))
    asked = {row: next(walk) for row, walk in walks.items()}
    while asked:
        t, slopes = paths.read(np.array(list(asked)), np.array(list(asked.values())))
        for row, *reading in zip(list(asked), t.tolist(), slopes.tolist(), strict=True):
            try:
                asked[row] = walks[row].send(_Reading(*reading))
            except StopIteration as done:
                ends[row] = done.value
                del asked[row]
    return {
        name: (low, high)
        for name, (low, high) in zip(names, ends.reshape(-1, 2).tolist(), strict=True)
    }


def _walk(
    paths: _Paths, row: int, side: int, error: float, critical: float
) -> Generator[float, _Reading, float]:
    """Yield values to be read, and return the one at which t reaches the critical value.

    It takes Newton steps, kept within any bracket. Values are multiplied by `side`, so that the
    walk is always upwards.
    """
    surface, index = paths.surface, paths.moved[row]
    centre = side * float(surface.theta[index])
    bound = side * float(surface.objective.limits[int(side > 0), index])
    # A parameter that shapes the curve often has a pole or an edge at zero, so it slows for it.
    wary = not surface.objective.linear[index] and centre < 0
    inside, t_inside, outside, undefined = centre, 0.0, math.inf, False
    aim, run = centre + critical * error, 0
    for _ in range(_MAX_TRIALS):
        reach = inside - centre
        if outside == math.inf:
            farthest = centre + max((4 if run < 4 else 30) * reach, critical * error)
            value = min(aim if aim > inside else math.inf, farthest, bound)
            if wary and inside < _NEAR_ZERO * centre:
                value = min(value, inside * max(min(inside / centre, 0.25), 0.02))
            elif wary and value >= 0:
                if paths.is_even(row):
                    return 0.0
                value = min(value, -1e-3 * centre)
        elif inside < aim < outside and run > -3:
            value = aim
        elif run >= 2 and not undefined:
            value, run = outside, 0  # The refit there may have failed for want of a near start.
        else:
            far = outside - centre
            value = centre + (
                math.sqrt(max(reach, far / 100) * far) if far > 8 * reach else (reach + far) / 2
            )
            run = max(run, 0)

        t, slope = yield side * value
        aim = value + (critical - t) / (side * slope) if 0 < side * slope < math.inf else math.nan
        size = min(value - centre, abs(value) if wary else math.inf)
        if abs(t - critical) < 3e-3 and abs(aim - value) < 3e-3 * size:
            return side * min(aim, bound)
        if t < critical:
            paths.accept(row)
            levelled = value - centre > 3 * reach > 30 * critical * error and not (
                wary and value < 0
            )
            if value >= bound:
                return side * bound
            if (levelled and outside == math.inf and abs(t - t_inside) < (critical - t) / 100) or (
                value - centre > _FAR * max(error, abs(centre))
            ):
                return side * bound
            inside, t_inside, run = value, t, max(run, 0) + 1
            wary = wary and value < 0
            outside = outside if value < outside else math.inf
        elif wary and value > 0:
            return 0.0
        else:
            outside, undefined, run = value, t == math.inf, min(run, 0) - 1
            if undefined and paths.overflows(row) and outside - inside < (inside - centre) / 10:
                return 0.0 if wary else side * bound
        if outside - inside < 1e-5 * min(inside - centre, abs(inside) if wary else math.inf):
            break
    return side * min(outside, bound)


@quiet
def profile(fit: Fit, name: str) -> Profile:
    """t across the 99% interval, or where that has no end, far enough to show it level off."""
    if fit.log_line:
        values, t = fit.log_line.profile(name)
        return Profile(np.exp(values) if name == "a" else values, t)
    centre, error = fit.params[name], fit.stderr[name]
    if not 0 < error < math.inf:
        return Profile(np.empty(0), np.empty(0))
    reaches = np.array(fit.confint(0.99)[name]) - centre
    nearer = np.abs(np.array(fit.confint()[name]) - centre)
    span = 4 * np.max(nearer, where=np.isfinite(nearer), initial=2 * error)
    values = centre + np.clip(reaches, -span, span) * np.linspace(0, 1, _DRAWN + 1)[:, None]
    t = (values - centre) / error
    surface = _surface(fit)
    if surface is not None and _is_resolved(fit, name):
        paths = _Paths(surface, np.full(2, surface.objective.problem.free.index(name)))
        for step in range(1, _DRAWN + 1):
            t[step] = np.sign(reaches) * paths.read(np.arange(2), values[step])[0]
            for row in np.flatnonzero(np.isfinite(t[step])):
                paths.accept(int(row))
    values, t = (np.append(both[:0:-1, 0], both[:, 1]) for both in (values, t))
    return Profile(values[np.isfinite(t)], t[np.isfinite(t)])


def _is_resolved(fit: Fit, name: str) -> bool:
    return abs(fit.params[name]) / _PRECISE < fit.stderr[name] < math.inf


def _surface(fit: Fit) -> _Surface | None:
    """None where the linear intervals are exact, or are all that the arithmetic allows."""
    if fit.plain and fit.model.linear and not fit.options.bounds:
        return None
    problem = free_problem(fit.model, fit.points, fit.options)
    roots = problem.sqrt_weights
    if (
        not 0 < len(problem.free) <= MAX_PROFILED
        or (fit.exact and not fit.known_scale)
        or not 0 < fit.scale < math.inf
        or (roots is not None and roots.max() > _PINNED * np.median(roots))
        or (problem.linear and not fit.curve.params.keys() <= set(problem.free))
    ):
        return None
    params = fit.params
    theta = np.array([params[name] for name in problem.free])
    root = fit.covariance_root[[list(params).index(name) for name in problem.free]]
    size = int(np.clip(4e6 / len(theta) ** 3, 1000, 5000))
    if fit.robust_weights is None and fit.n <= size:
        objective = make_objective(fit.model, fit.points, fit.options, problem)
        cost = float(objective.linearise(theta[None])[0][0])
        return _Surface(
            objective, theta, cost, np.full(len(theta), fit.scale**2), root=np.nan_to_num(root)
        )
    if problem.linear and not problem.bounds:
        return None
    return _expected_surface(fit, Objective(problem), theta, np.nan_to_num(root), size)


def _expected_surface(
    fit: Fit, objective: Objective, theta: Array, root: Array, size: int
) -> _Surface:
    """The sum of squares about the fitted curve itself, scaled to match the standard errors.

    It has the shape that the formula gives to the profile, and needs neither a likelihood nor
    every point: a sample that favours the points of high leverage stands for the rest.
    """
    problem = objective.problem
    weights = np.ones(fit.n) if fit.weights is None else fit.weights
    if fit.estimate is not None:
        problem, weights = replace(problem, x=fit.estimate.x), fit.estimate.information
    rows = np.arange(fit.n)
    if fit.n > size:
        shares = fit.leverage + fit.rank / fit.n
        marks = (np.arange(size) + np.random.default_rng(0).random(size)) / size * shares.sum()
        rows, times = np.unique(np.searchsorted(np.cumsum(shares)[:-1], marks), return_counts=True)
        weights = weights[rows] * times * shares.sum() / (size * shares[rows])
    problem = replace(problem.take(rows), sqrt_weights=np.sqrt(weights))
    curve = np.broadcast_to(Objective(problem).terms(theta[None]).curve, (1, len(rows)))[0]
    objective = Objective(replace(problem, y=curve))
    slopes = objective.linearise(theta[None])[1][0, :, :-1] * root.any(axis=1)
    sizes = np.maximum(np.hypot.reduce(slopes, axis=0), 1e-290)
    errors = np.hypot.reduce(np.linalg.pinv(slopes / sizes, rcond=1e-13), axis=1) / sizes
    return _Surface(objective, theta, 0.0, (np.hypot.reduce(root, axis=1) / errors) ** 2, root)
