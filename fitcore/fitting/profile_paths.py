"""Following profiles outwards to the ends of their intervals, every end at once."""

import math
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.fitting.minimise import evaluated, minimise
from fitcore.fitting.objectives import Objective
from fitcore.formula import Program

_MAX_TRIALS, _REFIT_STEPS = 70, 30
# How near t must be to the critical value before a last Newton step finishes the search.
_CLOSE = 3e-3
# A parameter has run off once it is this many times its estimate and its error.
_FAR = 1e8
# Terms this many times the size of y cancel so far that the formula is at a singular point.
_CANCELLING = 1e5
# Changes in t squared: one too small to be worth a step, and one that is only rounding error.
_NO_RISE, _SAME_COST = 1e-4, 1e-7
# An end is found once its bracket is this share of its distance from the estimate.
_BRACKETED = 1e-5
# A value is near zero below this share of the estimate.
_NEAR_ZERO = 1e-3


@dataclass(frozen=True, eq=False)
class Surface:
    """An objective and its minimum. `units` has, for each parameter, the rise in the cost that
    makes t one, and `root @ root.T` is the covariance."""

    objective: Objective
    theta: Array
    cost: float
    units: Array
    root: Array


class Paths:
    """Rows that each move one parameter, and start each refit from the last that was accepted."""

    def __init__(self, surface: Surface, moved: Index) -> None:
        self.surface, self.moved = surface, moved
        self.theta = np.tile(surface.theta, (len(moved), 1))
        self.latest = self.theta.copy()
        errors = np.hypot.reduce(surface.root, axis=1)
        self.sizes = np.maximum(np.abs(surface.theta), errors)
        directions = surface.root[moved] / errors[moved, None]
        # How each parameter follows the moved one, and how its logarithm does.
        self.tangents = np.nan_to_num(directions @ surface.root.T / errors[moved, None])
        self.rates = np.nan_to_num(self.tangents / self.theta)

    def read(self, rows: Index, values: Array) -> tuple[Array, Array]:
        """t (infinite where the curve is undefined) and its slope, with each row at its value."""
        objective, moved, theta = self.surface.objective, self.moved[rows], self.theta[rows]
        own = np.arange(theta.shape[1]) == moved[:, None]
        step = (values - theta[own])[:, None]
        change = self.tangents[rows] * step
        start = evaluated(objective, np.where(own, values[:, None], theta + change))
        if np.any(np.abs(change) * ~own * (1 - objective.linear) > np.abs(theta) / 2):
            # A straight line may carry a rate or a width through zero, where a ratio would not.
            scaled = theta * np.exp(np.clip(self.rates[rows] * step, -20, 20))
            other = np.where(objective.linear, theta + change, scaled)
            start = start.unless_worse(evaluated(objective, np.where(own, values[:, None], other)))
        units = self.surface.units[moved]
        at = minimise(
            objective, start, movable=1.0 * ~own, steps=_REFIT_STEPS, enough=_NO_RISE * units
        )
        self.latest[rows] = at.theta
        t = np.sqrt(np.maximum(at.costs - self.surface.cost, 0) / units)
        # The slope is taken along the path, so that a refit which stops short does not tilt it.
        along = np.where(step != 0, (at.theta - theta) / step, own)
        return t, -np.vecdot(at.downhill, along) / (units * t)

    def accept(self, row: int) -> None:
        old, new = self.theta[row], self.latest[row]
        if step := (new - old)[self.moved[row]]:
            self.tangents[row] = (new - old) / step
            self.rates[row] = np.nan_to_num(np.log(new / old) / step, posinf=0, neginf=0)
        self.theta[row] = new

    def has_run_off(self, row: int) -> bool:
        """Whether any parameter has gone towards infinity, or a nonlinear one towards zero."""
        now, surface = np.abs(self.theta[row]), self.surface
        vanished = (
            (now * _FAR < np.abs(surface.theta)) & (now > 0) & (surface.objective.linear == 0)
        )
        return bool(np.any(vanished | (now > _FAR * self.sizes)))

    def overflows(self, row: int) -> bool:
        """Whether the latest curve is undefined only because a float cannot hold its parts."""
        problem = self.surface.objective.problem
        values = dict(zip(problem.free, self.latest[row], strict=True))
        with np.errstate(over="raise", under="raise"), suppress(FloatingPointError):
            Program([problem.tree])({**problem.x, **values})
            return False
        return True

    def is_at_zero(self, row: int) -> bool:
        """Whether the parameter is too small to shape the curve, or to be computed with."""
        surface, moved = self.surface, self.moved[row]
        both = np.array([surface.theta, self.theta[row]])
        effects = (
            np.abs(both) * np.hypot.reduce(surface.objective.linearise(both)[1], axis=1)[:, :-1]
        )
        first, now = (effects * surface.objective.linear).max(axis=1)
        y = surface.objective.problem.weigh(surface.objective.problem.y)
        cancels = now > max(10 * first, _CANCELLING * math.sqrt(y @ y))
        return bool(cancels or effects[1, moved] ** 2 < _NO_RISE * surface.units[moved])

    def is_even(self, row: int) -> bool:
        """Whether the other sign draws the same curves, as for the width of a peak."""
        surface, moved = self.surface, self.moved[row]
        mirrored = np.where(np.arange(len(surface.theta)) == moved, -surface.theta, surface.theta)
        at = minimise(surface.objective, mirrored[None], movable=surface.objective.linear, steps=5)
        apart = abs(surface.theta[moved]) > 0.01 * self.sizes[moved]
        return bool(apart and abs(at.costs[0] - surface.cost) < _SAME_COST * surface.units[moved])


def find_ends(
    surface: Surface, indices: Sequence[int], errors: Sequence[float], critical: float
) -> Array:
    """For each of these parameters, the lower and the upper value at which t is critical."""
    paths = Paths(surface, np.repeat(indices, 2).astype(np.intp))
    searches = [
        _EndSearch(paths, row, errors[row // 2], critical).run() for row in range(len(paths.moved))
    ]
    ends = np.empty(len(searches))
    asked = {row: next(search) for row, search in enumerate(searches)}
    while asked:
        t, slopes = paths.read(np.array(list(asked)), np.array(list(asked.values())))
        for row, own, slope in zip(list(asked), t.tolist(), slopes.tolist(), strict=True):
            try:
                asked[row] = searches[row].send((own, slope))
            except StopIteration as done:
                ends[row] = done.value
                del asked[row]
    return ends.reshape(-1, 2)


class _EndSearch:
    """The search for one end: Newton steps on t, kept within any bracket.

    Values are multiplied by `side`, so that it always walks upwards. `inside` is the farthest value
    known to be in the interval, and `outside` the nearest known not to be. `streak` counts the
    latest readings that fell inside, or if negative, outside.
    """

    def __init__(self, paths: Paths, row: int, error: float, critical: float) -> None:
        self.paths, self.row, self.critical = paths, row, critical
        objective, index = paths.surface.objective, paths.moved[row]
        self.side = 1 if row % 2 else -1
        self.centre = self.inside = self.side * float(paths.surface.theta[index])
        self.bound = self.side * float(objective.limits[row % 2, index])
        self.linear_reach = critical * error
        # A parameter that shapes the curve often has a pole or an edge at zero, so it slows there.
        self.towards_zero = not objective.linear[index] and self.centre < 0
        self.outside, self.undefined, self.streak = math.inf, False, 0

    def run(self) -> Generator[float, tuple[float, float], float]:
        """Yield values to be read, and return the end."""
        aim, t_inside = self.centre + self.linear_reach, 0.0
        for _ in range(_MAX_TRIALS):
            value = self._outwards(aim) if self.outside == math.inf else self._within(aim)
            t, slope = yield self.side * value
            if (
                self.towards_zero
                and value > 0
                and (t >= self.critical or self.paths.is_even(self.row))
            ):
                return 0.0
            slope *= self.side
            aim = value + (self.critical - t) / slope if 0 < slope < math.inf else math.nan
            if abs(t - self.critical) < _CLOSE and abs(aim - value) < _CLOSE * self._scale(value):
                return self.side * min(aim, self.bound)
            if t < self.critical:
                self.paths.accept(self.row)
                if self._is_open(value, abs(t - t_inside) / (self.critical - t)):
                    return self.side * self.bound
                self.inside, t_inside, self.streak = value, t, max(self.streak, 0) + 1
                self.towards_zero = self.towards_zero and value < 0
                self.outside = self.outside if value < self.outside else math.inf
            else:
                self.outside, self.undefined = value, t == math.inf
                self.streak = min(self.streak, 0) - 1
            gap = (self.outside - self.inside) / (self._scale(self.inside) or math.nan)
            if gap < 0.1 and self.undefined and self.paths.overflows(self.row):
                self.outside = math.inf
                break
            if gap < _BRACKETED:
                break
        return (
            self.side * min(self.outside, self.bound, 0.0 if self.towards_zero else math.inf) + 0.0
        )

    def _scale(self, value: float) -> float:
        """The size against which a small change in the value is judged."""
        return min(value - self.centre, abs(value) if self.towards_zero else math.inf)

    def _outwards(self, aim: float) -> float:
        reach = self.inside - self.centre
        farthest = self.centre + max((4 if self.streak < 4 else 30) * reach, self.linear_reach)
        value = min(aim if aim > self.inside else math.inf, farthest, self.bound)
        if not self.towards_zero:
            return value
        share = self.inside / self.centre
        if share < _NEAR_ZERO and value >= 0 and self.paths.is_at_zero(self.row):
            return min(value, -100 * self.inside)
        return min(value, self.inside * min(max(share, 0.02), 0.25))

    def _within(self, aim: float) -> float:
        if self.inside < aim < self.outside and self.streak > -3:
            return aim
        if self.streak >= 2 and not self.undefined:
            self.streak = 0
            return self.outside  # The refit there may have failed for want of a near start.
        self.streak = max(self.streak, 0)
        near, far = self.inside - self.centre, self.outside - self.centre
        middle = math.sqrt(max(near, far / 100) * far) if far > 8 * near else (near + far) / 2
        return self.centre + middle

    def _is_open(self, value: float, progress: float) -> bool:
        """Whether no end lies before the bound. `progress` is the last step's change in t, as a
        share of what remains."""
        reach = value - self.centre
        if value >= self.bound:
            return True
        if (self.towards_zero and value < 0) or reach < 5 * self.linear_reach:
            return False
        long_step = reach > 3 * (self.inside - self.centre) > 30 * self.linear_reach
        return (long_step and progress < 0.01) or self.paths.has_run_off(self.row)
