"""Variable projection (Golub and Pereyra, 1973) for many candidates at once.

For given nonlinear parameters the linear ones have an exact answer, found here by modified
Gram-Schmidt along a stack of candidates. The Jacobian is Kaufman's (1975).
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, Index
from fitcore.formula import Node, Program
from fitcore.progress import checkpoint
from fitcore.solvers.gauss_newton import slopes_and_curve
from fitcore.solvers.problem import Problem
from fitcore.solvers.structure import Separation

# A column with less than this left of it, once the others are taken out, is rounding error.
_DEPENDENT = 1e-10
# Columns stay this far inside the range of a float, so that their derivatives fit too.
_EXTREME = 1e250
# A sum below this share of the sum of y squared is rounding error.
_ROUNDING = 1e-28
# The weight of the squared gap between the formula as written and its projection.
_STRAY_PENALTY = 1e3
# What one array operation costs before it touches an element, in elements.
CALL_COST = 1000
# A peak and a dip cancel if each is this many times the range of y.
CANCELLING = 2
# A height below this share of the range of y has no sign.
_NO_HEIGHT = 1e-9
_BUDGET = 2e9
# Sums that differ by this share belong to different candidates.
_DISTINCT = 1e-7


@dataclass
class Budget:
    """Array elements that may still be computed. Counting them keeps results apart from load."""

    left: float = _BUDGET

    def spend(self, operations: int, elements: int) -> None:
        self.left -= operations * (elements + CALL_COST)
        checkpoint(1 - self.left / _BUDGET)


class PeakRule(NamedTuple):
    """Peaks with these linear heights must not cancel, and must share one of `signs`, if any."""

    heights: tuple[str, ...]
    signs: tuple[int, ...]


class Pool(NamedTuple):
    """Candidates and their sums of squares. A row of `theta` holds one's nonlinear parameters."""

    theta: Array
    sums: Array

    @classmethod
    def empty(cls, width: int) -> "Pool":
        return cls(np.empty((0, width)), np.empty(0))

    @property
    def least(self) -> float:
        return float(self.sums.min(initial=np.inf))

    def within(self, factor: float) -> "Pool":
        """Those whose sums are at most this many times the least."""
        kept = self.sums <= factor * self.least
        return Pool(self.theta[kept], self.sums[kept])

    def join(self, other: "Pool") -> "Pool":
        return Pool(np.vstack([self.theta, other.theta]), np.append(self.sums, other.sums))

    def best(self, count: int, apart: float = _DISTINCT) -> "Pool":
        """The lowest finite sums, with one candidate for each distinct sum."""
        order = np.argsort(self.sums, kind="stable")
        sums = self.sums[order]
        new = np.append(True, sums[1:] > sums[:-1] * (1 + apart)) & np.isfinite(sums)
        return Pool(self.theta[order[new][:count]], sums[new][:count])


class Projected(NamedTuple):
    """For each candidate: its least sum (inf if undefined), linear parameters and residuals.

    `directions` is an orthonormal basis of its linear parameters' columns.
    """

    sums: Array
    linear: Array
    residuals: Array
    directions: Array


class Projector:
    """Scores rows of nonlinear parameters.

    The problem's x, y and weights may hold a row a candidate. A candidate is refused when one of
    the trees in `ceilings` passes its limit, on average over the points, or when it breaks `rule`.
    """

    def __init__(
        self,
        problem: Problem,
        budget: Budget | None = None,
        ceilings: Mapping[Node, float] | None = None,
        rule: PeakRule | None = None,
    ) -> None:
        self.problem = problem
        self.budget = budget or Budget()
        self.split = split = problem.split
        self.names = split.nonlinear
        limits = [problem.bounds.get(name, (-np.inf, np.inf)) for name in self.names]
        self.low, self.high = np.array(limits).reshape(-1, 2).T
        self._ceilings = list((ceilings or {}).values())
        self._columns = _columns_program(split, tuple(ceilings or ()))
        self._slopes = slopes_and_curve(problem.tree, self.names)
        self._rule = rule
        self._heights = [split.linear.index(name) for name in rule.heights] if rule else []
        y = problem.weigh(problem.y)
        self.rounding = _ROUNDING * float(np.max(np.vecdot(y, y)))

    def _inputs(self, theta: Array, which: Index | None) -> dict[str, Any]:
        x = {name: _rows(values, which) for name, values in self.problem.x.items()}
        return {**x, **dict(zip(self.names, theta.T[:, :, None], strict=True))}

    def _weigh(self, stack: Array, which: Index | None) -> None:
        if self.problem.sqrt_weights is not None:
            stack *= _rows(self.problem.sqrt_weights, which)

    def project(self, theta: Array, which: Index | None = None) -> Projected:
        count = len(self.split.linear)
        values = self._columns(self._inputs(theta, which))
        stack = np.empty((count + 1, len(theta), len(self.problem)))
        for i in range(count):
            stack[i] = values[i]
        stack[count] = _rows(self.problem.y, which) - values[count]
        self._weigh(stack, which)
        self.budget.spend(len(self._columns) + (count + 2) ** 2, stack[0].size)

        peaks = np.abs(stack[:count]).max(axis=2)
        units = np.where(peaks > 1 / _EXTREME, 1 / peaks, 0)
        units[peaks > _EXTREME] = np.nan
        stack[:count] *= units[:, :, None]
        senses = np.sign(stack[self._heights].sum(axis=2)) if self._rule else 0
        upper = []
        for i in range(count):
            column, later = stack[i], stack[i + 1 :]
            length = np.sqrt(np.vecdot(column, column))
            inverse = np.where(length > _DEPENDENT, 1 / length, 0)
            column *= inverse[:, None]
            overlaps = np.vecdot(later, column)
            later -= overlaps[:, :, None] * column
            upper.append(overlaps * inverse)
        linear = np.empty((count, len(theta)))
        for i in reversed(range(count)):
            linear[i] = upper[i][-1] - np.vecdot(upper[i][:-1].T, linear[i + 1 :].T)
        sums = np.vecdot(stack[count], stack[count])
        if self._rule:
            sums[~self._obeys(self._rule, linear[self._heights] * senses)] = np.inf
        linear *= units
        sums[~np.isfinite(sums + linear.sum(axis=0))] = np.inf
        for value, ceiling in zip(values[count + 1 :], self._ceilings, strict=True):
            sums[np.mean(value, axis=-1) > ceiling] = np.inf
        return Projected(sums, linear, stack[count], stack[:count])

    def _obeys(self, rule: PeakRule, heights: Array) -> NDArray[np.bool_]:
        size = np.max(self.problem.weigh(np.ptp(self.problem.y)))
        up, down = heights.max(axis=0) / size, -heights.min(axis=0) / size
        if not rule.signs:
            return np.asarray(~(np.minimum(up, down) > CANCELLING))
        against = np.min([down if sign > 0 else up for sign in rule.signs], axis=0)
        return np.asarray(~(against > _NO_HEIGHT))

    def linearise(self, theta: Array, which: Index | None = None) -> tuple[Array, Array, Array]:
        """The sums, with JᵀJ and Jᵀr for the nonlinear parameters."""
        at = self.project(theta, which)
        values = self._inputs(theta, which)
        values.update(zip(self.split.linear, at.linear[:, :, None], strict=True))
        slopes = np.empty((len(self.names) + 1, *at.residuals.shape))
        for row, slope in zip(slopes, self._slopes(values), strict=True):
            row[:] = slope
        self.budget.spend(len(self._slopes) + len(slopes) * len(values), at.residuals.size)
        slopes[-1] -= _rows(self.problem.y, which)
        self._weigh(slopes, which)
        slopes, misses = slopes[:-1], slopes[-1] + at.residuals
        # Where huge terms cancel, the formula as written strays from the projection. That counts
        # against a candidate, or the search would end up fitting rounding error.
        sums = at.sums + _STRAY_PENALTY * np.vecdot(misses, misses)
        sums[np.isnan(sums)] = np.inf
        # 0*inf arises where the curve has gone flat, as x^b does at 0: the true slope is 0.
        slopes[~np.isfinite(slopes)] = 0
        by_candidate, directions = slopes.transpose(1, 0, 2), at.directions.transpose(1, 0, 2)
        by_candidate = by_candidate - (by_candidate @ directions.mT) @ directions
        normal = by_candidate @ by_candidate.transpose(0, 2, 1)
        return sums, normal, np.vecdot(by_candidate, at.residuals[:, None])

    def score(self, theta: Array) -> Pool:
        return Pool(theta, self.project(theta).sums)

    def residuals(self, theta: Array) -> Array:
        """The weighted residuals of one candidate."""
        return np.asarray(self.project(theta[None]).residuals[0])

    def parameters(self, theta: Array) -> dict[str, Array]:
        """Every free parameter, with a value for each candidate."""
        columns = [*theta.T, *self.project(theta).linear]
        return dict(zip(self.names + self.split.linear, columns, strict=True))

    def values(self, theta: Array) -> dict[str, float]:
        """Every free parameter, for one candidate."""
        found = self.parameters(theta[None])
        return {name: float(found[name][0]) for name in self.problem.free}


@functools.lru_cache(maxsize=256)
def _columns_program(split: Separation, ceilings: tuple[Node, ...]) -> Program:
    return Program([*split.columns, split.offset, *ceilings])


def _rows(values: Array, which: Index | None) -> Array:
    """`which` is in rising order, so that a full one needs no copy."""
    return (
        values if which is None or values.ndim == 1 or len(which) == len(values) else values[which]
    )
