"""The last digits: plain Gauss-Newton steps on every point, by QR, until they stop shrinking.

The method is that of Björck (1996), with halved steps where a whole one would raise the sum.
"""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fitcore.arrays import EPS, Array
from fitcore.formula import Program, derivative
from fitcore.solvers.problem import BLOCK, Curve, Problem, Solution
from fitcore.solvers.qr import LinearSolution, householder, qr_r, solve_from_r
from fitcore.solvers.stiff import least_squares, levelled
from fitcore.solvers.structure import separate

# The array elements that all the steps together may compute.
_WORK = 1e9
# A fit has not settled while a step would change its sum and a parameter by this share, and gain
# this many times the rounding of y.
_DRIFT, _ROUNDING_MARGIN = 1e-7, 1e3
# Steps end when they would gain less than this share of the sum, or of one point's part of it.
_ENOUGH, _ENOUGH_FOR_MANY = 1e-24, 1e-8
# Under stiff weights they end at this share of the size of y, or below this one if they grow.
_CONVERGED, _STALLED = 1e-14, 1e-9
_SAME_COST = 1e-12


class _Place(NamedTuple):
    """Parameter values, and the linear least-squares problem for a step from them."""

    values: Array
    inverse: LinearSolution
    upper: Array | None = None

    @property
    def cost(self) -> float:
        return self.inverse.explained_ss + self.inverse.residual_ss


def polish(problem: Problem, start: Mapping[str, float], steps: int = 80) -> Solution:
    """The solution near `start`; with no steps, the linear approximation there."""
    slopes = tuple(derivative(problem.tree, name) for name in problem.free)
    program = Program([*slopes, problem.tree])
    at = _linearise(problem, program, np.array([start[name] for name in problem.free]))
    if at is None:
        raise FloatingPointError
    y = problem.weigh(problem.y)
    noise = 8 * EPS * math.sqrt(y @ y)
    cost = (len(program) + len(slopes) ** 2 + 10) * (len(problem) + 1000)
    steps = min(steps, 1 + int(_WORK / cost))
    at = _step(problem, program, at, noise, steps)
    if problem.stiff:
        at = _settle(problem, program, at, steps)

    inverse, values = at.inverse, _named(problem, at.values)
    moves = _named(problem, inverse.step)
    drift = {name: step for name, step in moves.items() if abs(step) > _DRIFT * abs(values[name])}
    if (
        inverse.explained_ss
        <= _DRIFT * at.cost + (0 if problem.stiff else _ROUNDING_MARGIN * noise) ** 2
    ):
        drift = {}
    tangled = tuple(name for name, flag in zip(values, inverse.tangled(), strict=True) if flag)
    curve, whitener = Curve(problem.tree, values), inverse.whitener
    return Solution(values, at.cost, curve, curve, slopes, whitener, whitener, tangled, drift)


def _settle(problem: Problem, program: Program, start: _Place, steps: int) -> _Place:
    """Whole steps, for stiff weights. They are kept if they converge to a sum no higher.

    The sum cannot judge each one: the slightest miss at a heavy point outweighs all the rest. For
    the same reason it is taken after a last step that is finer than the parameters' digits.
    """
    size = np.hypot.reduce(levelled(problem).weigh(problem.y))
    at, previous = start, math.inf
    for _ in range(steps):
        inverse = at.inverse
        move = np.hypot.reduce(inverse.step * inverse.sizes, initial=0)
        if move <= _CONVERGED * size or previous <= move <= _STALLED * size:
            better = (
                inverse.residual_ss <= start.cost * (1 + _SAME_COST)
                and inverse.null.size <= start.inverse.null.size
            )
            return _Place(at.values, replace(inverse, explained_ss=0.0)) if better else start
        new = _linearise(problem, program, at.values + inverse.step)
        if new is None or not problem.allows(_named(problem, new.values)):
            break
        at, previous = new, move
    return start


def _step(problem: Problem, program: Program, at: _Place, noise: float, steps: int) -> _Place:
    many = len(problem) > BLOCK
    # With many points the standard errors are what limit the digits, and a pass is dear.
    enough = _ENOUGH_FOR_MANY / len(problem) if many else _ENOUGH
    linear = [problem.free.index(name) for name in separate(problem.tree, problem.free).linear]

    def improves(new: _Place | None) -> bool:
        """Once the sums differ only by rounding, a shorter next step is what shows progress."""
        if new is None or not problem.allows(_named(problem, new.values)):
            return False
        slack = _SAME_COST * at.cost + noise * (math.sqrt(at.cost) + noise)
        change = new.cost - at.cost
        return change < -slack or (
            change <= slack and new.inverse.explained_ss < at.inverse.explained_ss
        )

    length = 1.0
    for _ in range(steps):
        if at.inverse.explained_ss <= enough * at.cost or length < (0.01 if many else 0.2):
            break
        new = _linearise(problem, program, at.values + length * at.inverse.step)
        if many and linear and new is not None and new.upper is not None and not improves(new):
            # A start from a sample may lie far along a curved valley: project back into it.
            new.values[linear] += solve_from_r(householder(new.upper[:, [*linear, -1]])).step
            new = _linearise(problem, program, new.values)
        if new is not None and improves(new):
            at, length = new, min(1.0, 1.5 * length) if many else length
        else:
            length /= 2
    return at


def _linearise(problem: Problem, program: Program, values: Array) -> _Place | None:
    named = _named(problem, values)

    def columns(block: Problem) -> list[Any]:
        *slopes, curve = program({**block.x, **named})
        return [*map(_finite, slopes), block.y - curve]

    if problem.stiff:
        with suppress(FloatingPointError):
            at = _Place(values, least_squares(problem, columns))
            return at if math.isfinite(at.cost) else None
        return None
    upper = qr_r(problem, columns)
    finite = math.isfinite(np.hypot.reduce(upper, axis=None) + upper[:, -1] @ upper[:, -1])
    return _Place(values, solve_from_r(upper), upper) if finite else None


def _named(problem: Problem, values: Array) -> dict[str, float]:
    return dict(zip(problem.free, values.tolist(), strict=True))


def _finite(slope: Any) -> Any:
    """0*inf arises where the curve has gone flat, as x^b does at 0: the true slope is 0."""
    return slope if np.isfinite(slope).all() else np.where(np.isfinite(slope), slope, 0)
