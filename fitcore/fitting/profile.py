"""Profile likelihood: how the least sum rises as one parameter is moved and the rest are refitted.

The statistic t is the root of that rise over the scatter (Bates and Watts, 1988). For a linear
model it is the distance in standard errors.
"""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.fitting.distributions import critical_value
from fitcore.fitting.least_squares import free_problem
from fitcore.fitting.methods import make_objective
from fitcore.fitting.minimise import SINGULAR, TINY
from fitcore.fitting.objectives import Objective
from fitcore.fitting.profile_paths import Paths, Surface, find_ends
from fitcore.fitting.result import Fit, Profile

MAX_PROFILED = 40
# Past these, the rise of the sum is lost in its rounding: the ratio of sigmas, and of a value to
# its error.
_STIFF, _PRECISE = 1e7, 1e9
_DRAWN = 16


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
    ends = find_ends(
        surface, [free.index(name) for name in names], [errors[n] for n in names], critical
    )
    return {name: (low, high) for name, (low, high) in zip(names, ends.tolist(), strict=True)}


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
        paths = Paths(surface, np.full(2, surface.objective.problem.free.index(name)))
        for step in range(1, _DRAWN + 1):
            t[step] = np.sign(reaches) * paths.read(np.arange(2), values[step])[0]
            for row in np.flatnonzero(np.isfinite(t[step])):
                paths.accept(int(row))
    values, t = (np.append(both[:0:-1, 0], both[:, 1]) for both in (values, t))
    return Profile(values[np.isfinite(t)], t[np.isfinite(t)])


def _is_resolved(fit: Fit, name: str) -> bool:
    return abs(fit.params[name]) / _PRECISE < fit.stderr[name] < math.inf


def _surface(fit: Fit) -> Surface | None:
    """None where the linear intervals are exact, or are all that the arithmetic allows."""
    if fit.plain and fit.model.linear and not fit.options.bounds:
        return None
    problem = free_problem(fit.model, fit.points, fit.options)
    roots = problem.sqrt_weights
    if (
        not 0 < len(problem.free) <= MAX_PROFILED
        or (fit.exact and not fit.known_scale)
        or not 0 < fit.scale < math.inf
        or (roots is not None and roots.max() > _STIFF * np.median(roots))
        or fit.curve.tree is not fit.tree
    ):
        return None
    size = int(np.clip(4e6 / len(problem.free) ** 3, 1000, 5000))
    if fit.robust_weights is None and fit.n <= size:
        objective = make_objective(fit.model, fit.points, fit.options, problem)
        theta, root = _estimates(fit, problem.free)
        cost = float(objective.linearise(theta[None])[0][0])
        return Surface(objective, theta, cost, np.full(len(theta), fit.scale**2), root)
    if fit.problem.linear and not fit.problem.bounds:
        return None
    return _expected_surface(fit, size)


def _estimates(fit: Fit, names: tuple[str, ...]) -> tuple[Array, Array]:
    """Their values, and their rows of the covariance's root, with zeros where it is undefined."""
    rows = [fit.model.params.index(name) for name in names]
    return np.array(list(fit.params.values()))[rows], np.nan_to_num(fit.covariance_root[rows])


def _expected_surface(fit: Fit, size: int) -> Surface:
    """The sum of squares about the fitted curve itself, scaled to match the standard errors.

    It has the shape that the formula gives to the profile, and needs neither a likelihood nor
    every point: a sample that favours the points of high leverage stands for the rest.
    """
    problem = fit.problem
    theta, root = _estimates(fit, problem.free)
    weights = fit.information
    if fit.estimate is not None:
        problem = replace(problem, x=fit.estimate.x)
    rows = np.arange(fit.n)
    if fit.n > size:
        shares = fit.leverage + fit.rank / fit.n
        marks = (np.arange(size) + np.random.default_rng(0).random(size)) / size * shares.sum()
        rows, times = np.unique(np.searchsorted(np.cumsum(shares)[:-1], marks), return_counts=True)
        weights = weights[rows] * times * shares.sum() / (size * shares[rows])
    problem = replace(problem.take(rows), sqrt_weights=np.sqrt(weights))
    curve = np.broadcast_to(Objective(problem).terms(theta[None]).curve, (1, len(rows)))[0]
    objective = Objective(replace(problem, y=curve))
    slopes = objective.linearise(theta[None])[1][0, :, :-1]
    sizes = np.maximum(np.hypot.reduce(slopes, axis=0), TINY)
    errors = np.hypot.reduce(np.linalg.pinv(slopes / sizes, rcond=SINGULAR), axis=1) / sizes
    return Surface(objective, theta, 0.0, (np.hypot.reduce(root, axis=1) / errors) ** 2, root)
