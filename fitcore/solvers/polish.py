"""The last digits: plain Gauss-Newton steps on every point, by QR, until they stop shrinking.

The method is that of Björck (1996), with halved steps where a whole one would raise the sum.
"""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from fitcore.arrays import EPS, Array
from fitcore.formula import derivative
from fitcore.solvers.gauss_newton import linearise, slopes_and_curve
from fitcore.solvers.problem import BLOCK, Curve, Problem, Solution
from fitcore.solvers.qr import LinearSolution, householder, qr_r, solve_from_r
from fitcore.solvers.stiff import capped, least_squares
from fitcore.solvers.structure import separate
from fitcore.solvers.variable_projection import CALL_COST

# The array elements that all the steps together may compute.
_WORK = 1e9
# A fit has not settled while a step would change its sum and a parameter by this share, and gain
# this many times the rounding of y.
_DRIFT, _ROUNDING_MARGIN = 1e-7, 1e3
# Steps end when they would gain less than this share of the sum, or of one point's part of it.
_ENOUGH, _ENOUGH_FOR_MANY = 1e-24, 1e-8
# They also end once halving has brought them below this share of a whole step.
_SHORTEST, _SHORTEST_FOR_MANY = 0.2, 0.01
# Under stiff weights they end at this share of the size of y, or below this one if they grow.
_CONVERGED, _STALLED = 1e-14, 1e-9
# The relative rounding error of a sum of squares, and of a value of the curve.
_COST_ROUNDING, _CURVE_ROUNDING = 1e-12, 8 * EPS


class _Iterate(NamedTuple):
    """Parameter values, and the solved linear problem for a step from them, with its R."""

    values: Array
    linear: LinearSolution
    upper: Array | None = None

    @property
    def cost(self) -> float:
        return self.linear.explained_ss + self.linear.residual_ss


def polish(problem: Problem, start: Mapping[str, float], steps: int = 80) -> Solution:
    """The solution near `start`; with no steps, the linear approximation there."""
    at = _iterate(problem, np.array([start[name] for name in problem.free]))
    if at is None:
        raise FloatingPointError
    y = problem.weigh(problem.y)
    noise = _CURVE_ROUNDING * math.sqrt(y @ y)
    operations = len(slopes_and_curve(problem.tree, problem.free)) + len(problem.free) ** 2 + 10
    steps = min(steps, 1 + int(_WORK / (operations * (len(problem) + CALL_COST))))
    at = _halved_steps(problem, at, noise, steps)
    if problem.stiff:
        at = _whole_steps(problem, at, steps)

    values, moves = _named(problem, at.values), _named(problem, at.linear.step)
    drift = {name: step for name, step in moves.items() if abs(step) > _DRIFT * abs(values[name])}
    margin = 0 if problem.stiff else _ROUNDING_MARGIN * noise
    if at.linear.explained_ss <= _DRIFT * at.cost + margin**2:
        drift = {}
    tangled = tuple(compress(problem.free, at.linear.tangled()))
    slopes = tuple(derivative(problem.tree, name) for name in problem.free)
    curve, whitener = Curve(problem.tree, values), at.linear.whitener
    return Solution(values, at.cost, curve, curve, slopes, whitener, whitener, tangled, drift)


def _halved_steps(problem: Problem, at: _Iterate, noise: float, steps: int) -> _Iterate:
    many = len(problem) > BLOCK
    # With many points the standard errors are what limit the digits, and a pass is dear.
    enough = _ENOUGH_FOR_MANY / len(problem) if many else _ENOUGH
    shortest = _SHORTEST_FOR_MANY if many else _SHORTEST
    linear = [problem.free.index(name) for name in separate(problem.tree, problem.free).linear]

    def improves(new: _Iterate) -> bool:
        """Once the sums differ only by rounding, a shorter next step is what shows progress."""
        if not problem.allows(_named(problem, new.values)):
            return False
        slack = _COST_ROUNDING * at.cost + noise * (math.sqrt(at.cost) + noise)
        change, shorter = new.cost - at.cost, new.linear.explained_ss < at.linear.explained_ss
        return change < -slack or (change <= slack and shorter)

    length = 1.0
    for _ in range(steps):
        if at.linear.explained_ss <= enough * at.cost or length < shortest:
            break
        new = _iterate(problem, at.values + length * at.linear.step)
        if many and linear and new is not None and new.upper is not None and not improves(new):
            # A start from a sample may lie far along a curved valley: project back into it.
            new.values[linear] += solve_from_r(householder(new.upper[:, [*linear, -1]])).step
            new = _iterate(problem, new.values)
        if new is not None and improves(new):
            at, length = new, min(1.0, 1.5 * length) if many else length
        else:
            length /= 2
    return at


def _whole_steps(problem: Problem, start: _Iterate, steps: int) -> _Iterate:
    """For stiff weights. The steps are kept if they converge to a sum no higher.

    The sum cannot judge each one: the slightest miss at a heavy point outweighs all the rest. For
    the same reason it is taken after a last step that is finer than the parameters' digits.
    """
    size = np.hypot.reduce(capped(problem).weigh(problem.y))
    at, previous = start, math.inf
    for _ in range(steps):
        move = np.hypot.reduce(at.linear.step * at.linear.sizes, initial=0)
        if move <= _CONVERGED * size or previous <= move <= _STALLED * size:
            no_higher = at.linear.residual_ss <= start.cost * (1 + _COST_ROUNDING)
            better = no_higher and at.linear.null.size <= start.linear.null.size
            return _Iterate(at.values, replace(at.linear, explained_ss=0.0)) if better else start
        new = _iterate(problem, at.values + at.linear.step)
        if new is None or not problem.allows(_named(problem, new.values)):
            break
        at, previous = new, move
    return start


def _iterate(problem: Problem, values: Array) -> _Iterate | None:
    """None where the curve or its sum is not finite."""
    columns = partial(linearise, values=_named(problem, values))
    if problem.stiff:
        with suppress(FloatingPointError):
            at = _Iterate(values, least_squares(problem, columns))
            return at if math.isfinite(at.cost) else None
        return None
    upper = qr_r(problem, columns)
    finite = math.isfinite(np.hypot.reduce(upper, axis=None) + upper[:, -1] @ upper[:, -1])
    return _Iterate(values, solve_from_r(upper), upper) if finite else None


def _named(problem: Problem, values: Array) -> dict[str, float]:
    return dict(zip(problem.free, values.tolist(), strict=True))
