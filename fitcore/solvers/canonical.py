"""Among parameters that draw the same curve, the canonical ones: those that people expect.

A model with such ties is only locally identifiable (Seber and Wild, 1989), so a convention decides.
Sizes and written differences are positive, a phase lies within one turn, and like terms are in
order. Each change is only proposed from the roles; it is kept if the curve really stays the same.
"""

import itertools
import math
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate, walk
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.problem import Problem
from fitcore.solvers.structure import separate
from fitcore.solvers.variable_projection import Projector

# Two curves are the same if their squared distance is within these multiples of the least sum, of
# the variation in y, and of the rounding of y.
_SAME_BY_COST, _SAME_BY_VARIATION, _SAME_BY_ROUNDING = 1e-11, 1e-13, 100
# What counts against an answer. A negative difference, as in Top - Bottom, weighs more than one
# negative shape (a Hill slope) and less than two (a pair of concentrations).
_NEGATIVE_AMPLITUDE, _NEGATIVE_SHAPE, _NEGATIVE_DIFFERENCE, _UNDEFINED_AT_ZERO = 1, 1.1, 1.5, 10
_MIRROR_DRAWS, _MIRROR_STEPS, _MIRROR_TOLERANCE = 60, 40, 1e-3


def canonical(problem: Problem, theta: Array) -> Array:
    """The canonical nonlinear parameters for the curve that `theta` draws."""
    roles = problem.roles
    if len(theta) == 1 and theta[0] > 0 and not roles.phases and not roles.differences:
        return theta
    ties = _Ties(problem, theta)
    ties.flip_signs()
    ties.swap_pairs()
    ties.seek_mirrors()
    ties.wrap_phases()
    ties.sort_terms()
    return ties.theta


class _Ties:
    """Holds the best `theta` so far. Each public method proposes others of one kind."""

    def __init__(self, problem: Problem, theta: Array) -> None:
        self.problem, self.roles, self.theta = problem, problem.roles, theta
        self.projector = projector = Projector(problem)
        self.names = projector.names
        self.phases = {self.names.index(phase.param): phase.rate for phase in self.roles.phases}
        self.shapes = [i for i in range(len(theta)) if i not in self.phases]
        self.start = projector.project(theta[None])
        y = problem.weigh(problem.y)
        self.allowed = _SAME_BY_COST * self.start.sums[0] + _SAME_BY_ROUNDING * projector.rounding
        self.allowed += _SAME_BY_VARIATION * float(np.var(y)) * len(y)

    def choose(self, *rows: Array) -> None:
        """Take the most physical row (the first, in a tie) that keeps the curve."""
        stack, projector = np.array([*rows, self.theta]), self.projector
        at = projector.project(stack)
        same = np.sum((at.residuals - self.start.residuals) ** 2, axis=1) <= self.allowed
        same &= np.all((projector.low <= stack) & (stack <= projector.high), axis=1)
        if same[:-1].any():
            self.theta = stack[np.where(same, self._penalty(stack, at.linear), np.inf).argmin()]

    def _penalty(self, stack: Array, linear: Array) -> Array:
        values = dict(zip(self.projector.split.linear, linear, strict=True))
        levels = {name for pair in self.roles.differences for name in pair}
        penalty = _NEGATIVE_SHAPE * (stack[:, self.shapes] < 0).sum(axis=1)
        penalty += _NEGATIVE_AMPLITUDE * sum(v < 0 for n, v in values.items() if n not in levels)
        for top, bottom in self.roles.differences:
            penalty += _NEGATIVE_DIFFERENCE * (values[top] < values[bottom])
        if levels:
            values |= dict(zip(self.names, stack.T, strict=True))
            origin = dict.fromkeys(self.problem.x, 0.0)
            penalty += _UNDEFINED_AT_ZERO * np.isnan(evaluate(self.problem.tree, values | origin))
        return np.asarray(penalty)

    def _negated(self, which: set[int]) -> Array:
        return np.array([-value if i in which else value for i, value in enumerate(self.theta)])

    def flip_signs(self) -> None:
        """Change one sign at a time: alone, with its term's phases, or with its wave's angle."""
        for i in (i for i in self.shapes if self.theta[i] < 0):
            group = {j for members in self.roles.groups if i in members for j in members}
            flips = [{i}, {i} | group & self.phases.keys()]
            for angle in (wave.node.args[0] for wave in self.roles.waves):
                inside = tuple(name for name in self.names if name in angle.names)
                if self.names[i] in (linear := separate(angle, inside).linear):
                    flips.append({self.names.index(name) for name in linear})
            self.choose(*map(self._negated, flips), np.abs(self.theta))

    def swap_pairs(self) -> None:
        """Exchange two parameters of a term, as the rates of `A*(exp(-k*x) - exp(-m*x))` can be."""
        if len(self.roles.groups) == 1 and len(self.shapes) > 1 and (self.start.linear < 0).any():
            rows = np.tile(self.theta, (math.comb(len(self.shapes), 2), 1))
            for row, (i, j) in zip(rows, itertools.combinations(self.shapes, 2), strict=True):
                row[i], row[j] = row[j], row[i]
            self.choose(self.theta, *rows)

    def seek_mirrors(self) -> None:
        """Fit the curve itself from other signs, for ties in which several values change."""
        problem, roles = self.problem, self.roles
        rates = [node.names for node in walk(problem.tree) if node.op == "exp"]
        negative = {self.names[i] for i in self.shapes if self.theta[i] < 0}.difference(*rates)
        if roles.waves or len(roles.groups) > 1 or not (negative or roles.differences):
            return
        values = self.projector.values(self.theta)
        upside_down = any(values[top] < values[bottom] for top, bottom in roles.differences)
        if not (upside_down or (negative and len(self.names) > 1 and not roles.breaks)):
            return
        curve = evaluate(problem.tree, {**problem.x, **values})
        projector = Projector(replace(problem, y=curve))
        random, size = np.random.default_rng(0), (_MIRROR_DRAWS, len(self.theta))
        changes = np.exp(random.normal(0, 2, size) * (random.random(size) < 0.5))
        starts = [np.abs(self.theta), *(self._negated({i}) for i in self.shapes)]
        starts += [row * changes[projector.project(row * changes).sums.argmin()] for row in starts]
        found = levenberg_marquardt(projector, np.array(starts), _MIRROR_STEPS, _MIRROR_TOLERANCE)
        self.choose(self.theta, *found.theta)

    def wrap_phases(self) -> None:
        """Bring each phase nearest to zero, after any part of a turn that mends a sign."""
        for i, rate in self.phases.items():
            values = dict(zip(self.names, self.theta, strict=True))
            period = float(2 * math.pi / np.abs(evaluate(rate, values)))
            rows = np.tile(self.theta, (3, 1))
            rows[:, i] += period * np.array([0, 0.5, 0.25])
            rows[:, i] -= period * np.round(rows[:, i] / period)
            self.choose(*rows)

    def sort_terms(self) -> None:
        """Put like terms in rising order of their place, or else of their first parameter."""
        places = {self.names.index(name) for name in self.roles.places} - self.phases.keys()
        for one, other in itertools.combinations(self.roles.groups, 2):
            first, second = ([i for i in a if i not in b] for a, b in ((one, other), (other, one)))
            if not first or len(first) != len(second):
                continue
            key = next((k for k, i in enumerate(first) if i in places), 0)
            if self.theta[first[key]] > self.theta[second[key]]:
                swapped = self.theta.copy()
                swapped[first], swapped[second] = self.theta[second], self.theta[first]
                self.choose(swapped)
