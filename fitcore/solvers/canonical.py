"""Among parameters that draw the same curve, the ones that people expect.

Widths and amplitudes are positive, a phase lies within one turn, and like terms are in order.
Each change is only proposed from the roles; it is kept if the curve really stays the same.
"""

import itertools
import math

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.roles import Roles
from fitcore.solvers.variable_projection import Projector


def canonical(projector: Projector, roles: Roles, theta: Array) -> Array:
    names = projector.names
    phases = {names.index(phase.param): phase.rate for phase in roles.phases}
    shapes = [i for i in range(len(names)) if i not in phases]
    start = projector.project(theta[None])
    y = projector.problem.weigh(projector.problem.y)
    allowed = 1e-11 * start.sums[0] + 1e-13 * float(np.var(y)) * len(y) + 100 * projector.rounding

    def turn(row: Array, i: int, turns: float) -> Array:
        """The row with a phase moved on by some turns, then brought nearest to zero."""
        rate = evaluate(phases[i], dict(zip(names, row, strict=True)))
        period, row = float(2 * math.pi / np.abs(rate)), row.copy()
        row[i] += turns * period
        row[i] -= period * np.round(row[i] / period)
        return row

    def choose(*rows: Array) -> Array:
        """The row with the fewest negative values (the first, in a tie) that keeps the curve."""
        stack = np.array([*rows, theta])
        at = projector.project(stack)
        same = np.sum((at.residuals - start.residuals) ** 2, axis=1) <= allowed
        same &= np.all((projector.low <= stack) & (stack <= projector.high), axis=1)
        negatives = 1.1 * (stack[:, shapes] < 0).sum(axis=1) + (at.linear < 0).sum(axis=0)
        negatives[~same] = np.inf
        return theta if np.isinf(negatives).all() else stack[negatives.argmin()]

    for i in (i for i in shapes if theta[i] < 0):
        group = {j for members in roles.groups if i in members for j in members}
        flipped = theta * np.where(np.arange(len(theta)) == i, -1, 1)
        with_phases = flipped * [-1 if j in group and j in phases else 1 for j in range(len(theta))]
        theta = choose(flipped, with_phases, np.abs(theta))
    for i in phases:
        theta = choose(*(turn(theta, i, turns) for turns in (0, 0.5, 0.25)))
    for first, second in itertools.combinations(map(list, roles.groups), 2):
        if len(first) == len(second) and theta[first[0]] > theta[second[0]]:
            swapped = theta.copy()
            swapped[first], swapped[second] = theta[second], theta[first]
            theta = choose(swapped)
    return theta
