"""The last digits: plain Gauss-Newton steps on every point, by QR, until they stop shrinking."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from fitcore.arrays import EPS
from fitcore.formula import Program, derivative
from fitcore.solvers.problem import BLOCK, Curve, Problem, Solution
from fitcore.solvers.triangle import Inverse, invert, triangle

_WORK = 1e9


def polish(problem: Problem, values: Mapping[str, float], steps: int = 80) -> Solution:
    """The solution near `values`; with no steps, the linear approximation at them."""
    slopes = tuple(derivative(problem.tree, name) for name in problem.free)
    program = Program([*slopes, problem.tree])

    def linearise(values: Mapping[str, float]) -> Inverse | None:
        def columns(block: Problem) -> list[Any]:
            *jacobian, curve = program({**block.x, **values})
            return [*map(_finite, jacobian), block.y - curve]

        upper = triangle(problem, columns)
        return invert(upper) if math.isfinite(np.hypot.reduce(upper, axis=None)) else None

    values = {name: values[name] for name in problem.free}
    at = linearise(values)
    if at is None:
        raise FloatingPointError
    y = problem.weigh(problem.y)
    noise = 8 * EPS * math.sqrt(y @ y)
    # With many points the standard errors are what limit the digits, and a pass is dear.
    enough = 1e-24 if len(problem) <= BLOCK else 1e-8 / len(problem)
    cost = (len(program) + len(slopes) ** 2 + 10) * (len(problem) + 1000)
    length = 1.0
    for _ in range(min(steps, 2 + int(_WORK / cost))):
        least = at.gain + at.rest
        if at.gain <= enough * least or length < 0.2:
            break
        trial = dict(zip(values, (list(values.values()) + length * at.step).tolist(), strict=True))
        new = linearise(trial) if problem.allows(trial) else None
        slack = 1e-12 * least + noise * (math.sqrt(least) + noise)
        change = math.inf if new is None else new.gain + new.rest - least
        if new is not None and (change < -slack or (change <= slack and new.gain < at.gain)):
            values, at = trial, new
        else:
            length /= 2

    least = at.gain + at.rest
    moves = zip(values, at.step.tolist(), strict=True)
    drift = {name: step for name, step in moves if abs(step) > 1e-7 * abs(values[name])}
    settled = at.gain <= 1e-7 * least + (1e3 * noise) ** 2
    tangled = tuple(name for name, flag in zip(values, at.tangled(), strict=True) if flag)
    curve = Curve(problem.tree, values)
    return Solution(
        values,
        least,
        curve,
        curve,
        slopes,
        at.whitener,
        at.whitener,
        tangled,
        {} if settled else drift,
    )


def _finite(slope: Any) -> Any:
    """0*inf arises where the curve has gone flat, as x^b does at 0: the true slope is 0."""
    return slope if math.isfinite(np.sum(slope)) else np.where(np.isfinite(slope), slope, 0)
