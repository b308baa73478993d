"""What each method minimises, point by point, and the least-squares problem that matches it there.

Every array has a row for each set of parameters and a column for each point.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, Index
from fitcore.fitting.losses import Rho
from fitcore.fitting.scatter import Distribution
from fitcore.formula import Program, derivative
from fitcore.solvers.problem import Problem
from fitcore.solvers.structure import separate

_BLOCK_ELEMENTS = 32_768
_FOOT_STEPS, _FOOT_TOLERANCE = 40, 1e-12
Rows = slice | Index


class Terms(NamedTuple):
    """Each point's cost, and the weighted squares that have the same gradient.

    The curve and its `slopes` by parameter are taken at `x`.
    """

    costs: Array
    weights: Array | float
    residuals: Array
    curve: Array
    slopes: list[Any]
    x: Mapping[str, Array]


def _qr_r(matrices: Array) -> Array:
    return np.asarray(np.linalg.qr(matrices, mode="r"))


@dataclass(frozen=True, eq=False)
class Objective:
    """Weighted least squares, on which the other methods build.

    `kept` says which points count for each row of parameters, where some are left out.
    """

    problem: Problem
    kept: NDArray[np.bool_] | None = field(default=None, kw_only=True)

    @cached_property
    def linear(self) -> Array:
        """1 for each parameter that enters the formula linearly, and 0 for the rest."""
        names = separate(self.problem.tree, self.problem.free).linear
        return np.array([float(name in names) for name in self.problem.free])

    @cached_property
    def limits(self) -> Array:
        """The lower bounds, and the upper."""
        ends = [self.problem.bounds.get(name, (-np.inf, np.inf)) for name in self.problem.free]
        return np.array(ends).reshape(-1, 2).T

    @cached_property
    def program(self) -> Program:
        tree = self.problem.tree
        return Program([tree, *(derivative(tree, name) for name in self.problem.free)])

    def take(self, rows: Rows) -> "Objective":
        """The same on some of the points."""
        return replace(self, problem=self.problem.take(rows))

    def terms(self, theta: Array, rows: Rows = slice(None)) -> Terms:
        """`theta` has a row of free parameters for each row of the result."""
        block = self.problem.take(rows)
        values = dict(zip(block.free, theta.T[:, :, None], strict=True))
        weights = 1.0 if block.sqrt_weights is None else block.sqrt_weights**2
        curve, *slopes = self.program({**block.x, **values})
        residuals = block.y - curve + np.zeros((len(theta), 1))
        squares = Terms(weights * residuals**2, weights, residuals, curve, slopes, block.x)
        return self._adapted(squares, block)

    def linearise(self, theta: Array) -> tuple[Array, Array]:
        """The costs (infinite where undefined), and R of the weighted slopes and residuals."""
        size = max(_BLOCK_ELEMENTS // len(theta), 8 * theta.shape[1], 256)
        costs, parts = np.zeros(len(theta)), []
        for start in range(0, len(self.problem), size):
            rows = slice(start, start + size)
            terms = self.terms(theta, rows)
            own, weights = terms.costs, terms.weights
            if self.kept is not None:
                own, weights = (np.where(self.kept[:, rows], part, 0) for part in (own, weights))
            costs += own.sum(axis=1)
            stack = np.empty((len(theta), theta.shape[1] + 1, own.shape[1]))
            for i, column in enumerate([*terms.slopes, terms.residuals]):
                stack[:, i] = column
            stack *= np.sqrt(np.atleast_2d(weights))[:, None]
            # 0*inf arises where the curve has gone flat, as x^b does at 0: the true slope is 0.
            stack[~np.isfinite(stack)] = 0
            parts.append(_qr_r(stack.mT))
        upper = parts[0] if len(parts) == 1 else _qr_r(np.hstack(parts))
        undefined = ~np.isfinite(costs + upper.sum(axis=(1, 2)))
        costs[undefined], upper[undefined] = np.inf, 0
        return costs, upper

    def _adapted(self, at: Terms, block: Problem) -> Terms:
        return at


@dataclass(frozen=True, eq=False)
class Deviance(Objective):
    """Twice the log-likelihood that is lost by missing y. Its steps are Fisher's scoring.

    `sign` is -1 if every y is negative, and the family then describes its size.
    """

    family: Distribution
    sign: float

    def means(self, y: Array, curve: Array) -> Array:
        """The family's mean at each point."""
        return np.maximum(self.sign * curve, self.family.floor(self.sign * y))

    def _adapted(self, at: Terms, block: Problem) -> Terms:
        y, mu = self.sign * block.y, self.means(block.y, at.curve)
        variance = self.family.variance(mu)
        below_floor = np.where(mu > self.sign * at.curve, at.residuals**2 - (y - mu) ** 2, 0)
        costs = at.weights * (self.family.deviance(y, mu) + below_floor / variance)
        return at._replace(
            costs=np.broadcast_to(costs, at.costs.shape), weights=at.weights / variance
        )


@dataclass(frozen=True, eq=False)
class Robust(Objective):
    """A loss of the residuals over `scale`, which may have a row for each row of parameters."""

    rho: Rho
    scale: Array | float

    def _adapted(self, at: Terms, block: Problem) -> Terms:
        u = block.weigh(at.residuals) / self.scale
        costs = np.where(np.isfinite(u), self.scale**2 * self.rho.value(u), np.inf)
        return at._replace(costs=costs, weights=at.weights * self.rho.weight(u))


@dataclass(frozen=True, eq=False)
class Orthogonal(Objective):
    """Each point's squared distance from the curve, in units of its errors in x and y.

    This is the sum of Boggs, Byrd and Schnabel (1987). The nearest place on the curve is found
    afresh for each set of parameters, so that only the parameters are left to fit.
    """

    variance_x: Mapping[str, Array]

    @cached_property
    def _tangent(self) -> Program:
        tree = self.problem.tree
        return Program([tree, *(derivative(tree, name) for name in self.variance_x)])

    def take(self, rows: Rows) -> "Orthogonal":
        variances = {name: values[rows] for name, values in self.variance_x.items()}
        return replace(self, problem=self.problem.take(rows), variance_x=variances)

    def _project(
        self, shifts: Array, values: Mapping[str, Array], block: Problem, rows: Rows
    ) -> Array:
        """For x moved by `shifts` of its sigmas: the cost, the effective variance, the miss of the
        tangent there, the gain from moving to the tangent's nearest place, and that move."""
        sigmas = [np.sqrt(variances[rows]) for variances in self.variance_x.values()]
        x = self._moved(shifts, block, rows)
        curve, *slopes = self._tangent({**x, **values})
        variance_y = 1 / block.weigh(1.0) ** 2
        tilts = np.empty_like(shifts)
        for tilt, slope, sigma in zip(tilts, slopes, sigmas, strict=True):
            tilt[:] = np.where(np.isfinite(slope), slope, 0) * sigma
        cost = (block.y - curve) ** 2 / variance_y + np.sum(shifts**2, axis=0)
        variance = variance_y + np.sum(tilts**2, axis=0)
        miss = block.y - curve + np.sum(tilts * shifts, axis=0)
        move = tilts * miss / variance - shifts
        gain = np.sum(move**2, axis=0) + np.sum(tilts * move, axis=0) ** 2 / variance_y
        return np.stack([cost, variance, miss, gain, *move])

    def _moved(self, shifts: Array, block: Problem, rows: Rows) -> dict[str, Array]:
        pairs = zip(self.variance_x.items(), shifts, strict=True)
        return {**block.x, **{n: block.x[n] + np.sqrt(v[rows]) * s for (n, v), s in pairs}}

    def terms(self, theta: Array, rows: Rows = slice(None)) -> Terms:
        block = self.problem.take(rows)
        values = dict(zip(block.free, theta.T[:, :, None], strict=True))
        shifts = np.zeros((len(self.variance_x), len(theta), len(block)))
        at, length = self._project(shifts, values, block, rows), np.ones(shifts.shape[1:])
        for _ in range(_FOOT_STEPS):
            cost, gain = at[0], at[3]
            if not np.any(length * gain > _FOOT_TOLERANCE * (1 + cost)):
                break
            trial = shifts + length * at[4:]
            new = self._project(trial, values, block, rows)
            # The next step takes the length that a parabola through this one says was best.
            best = gain * length**2 / (new[0] - cost + 2 * gain * length)
            best = np.where(np.isfinite(new[0]), np.where(best > 0, best, 2 * length), 0)
            length = np.minimum(np.clip(best, length / 10, 2 * length), 4)
            nearer = new[0] <= cost
            shifts, at = np.where(nearer, trial, shifts), np.where(nearer, new, at)
        x = self._moved(shifts, block, rows)
        curve, *slopes = self.program({**x, **values})
        return Terms(at[0], 1 / at[1], at[2], curve, slopes, x)
