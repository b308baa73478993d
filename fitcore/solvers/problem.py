"""What a solver is given, and what it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.formula import Node, simplify
from fitcore.solvers.roles import Roles, read_roles
from fitcore.solvers.structure import Separation, is_linear, separate

# So many rows stay in the processor's cache.
BLOCK = 8192
# Two sums of squares count as equal within this share.
SAME_COST = 1e-9
# Past this ratio of the largest sigma to the smallest, a problem is stiff.
STIFF = 5e3
Bounds = Mapping[str, tuple[float, float]]


@dataclass(frozen=True, eq=False)
class Problem:
    """Make the sum of `(sqrt_weights*(y - tree))^2` least over `free`.

    `x` is keyed by symbol. With `one_sign`, the formula's peaks must all be peaks, or all dips.
    """

    tree: Node
    free: tuple[str, ...]
    x: Mapping[str, Array]
    y: Array
    sqrt_weights: Array | None = None
    bounds: Bounds = field(default_factory=dict)
    one_sign: bool = False

    def __len__(self) -> int:
        return int(self.y.shape[-1])

    @property
    def linear(self) -> bool:
        return is_linear(self.tree, frozenset(self.free))

    @property
    def split(self) -> Separation:
        """The linear and the nonlinear parameters. A bounded one counts as nonlinear."""
        return separate(self.tree, self.free, frozenset(self.bounds))

    @property
    def roles(self) -> Roles:
        return read_roles(self.tree, self.free, self.split.nonlinear)

    @property
    def row_scales(self) -> Array:
        """`sqrt_weights`, or ones if there are none."""
        return np.ones(len(self)) if self.sqrt_weights is None else self.sqrt_weights

    @cached_property
    def stiff(self) -> bool:
        scales = self.sqrt_weights
        return scales is not None and bool(scales.max() > STIFF * scales.min())

    def take(self, rows: Index | slice) -> "Problem":
        x = {name: values[rows] for name, values in self.x.items()}
        sqrt_weights = None if self.sqrt_weights is None else self.sqrt_weights[rows]
        return Problem(
            self.tree, self.free, x, self.y[rows], sqrt_weights, self.bounds, self.one_sign
        )

    def blocks(self) -> Iterable["Problem"]:
        """The rows in runs short enough to stay in the processor's cache."""
        if len(self) <= BLOCK:
            return [self]
        return (self.take(slice(start, start + BLOCK)) for start in range(0, len(self), BLOCK))

    def weigh(self, values: Any) -> Any:
        return values if self.sqrt_weights is None else values * self.sqrt_weights

    def unbounded(self) -> "Problem":
        return replace(self, bounds={})

    def allows(self, values: Mapping[str, float]) -> bool:
        return all(low <= values[name] <= high for name, (low, high) in self.bounds.items())


def fix_params(problem: Problem, values: Mapping[str, float]) -> Problem:
    """The problem with some parameters no longer free."""
    if not values:
        return problem
    free = tuple(name for name in problem.free if name not in values)
    bounds = {name: ends for name, ends in problem.bounds.items() if name in free}
    return replace(problem, tree=simplify(problem.tree, values), free=free, bounds=bounds)


@dataclass(frozen=True, eq=False)
class Curve:
    """A tree, and values for the parameters in it."""

    tree: Node
    params: Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Solution:
    """The least sum, and the fit's linear approximation there.

    `curve` is the form that is safest to evaluate, and `shown` the form to print. `basis` spans
    the derivatives of the curve (it uses the names in `curve.params`), and `basis @ whitener`
    has orthonormal columns over the weighted points. `factor @ factor.T` is the unscaled
    covariance of the free parameters, of which those in `tangled` are not determined.
    `drift` holds the step that each parameter would still take, if the fit has not settled. Unless
    it is `sure`, the search has reason to think that it missed a lower sum.
    """

    values: Mapping[str, float]
    cost: float
    curve: Curve
    shown: Curve
    basis: tuple[Node, ...]
    whitener: Array
    factor: Array
    tangled: tuple[str, ...] = ()
    drift: Mapping[str, float] = field(default_factory=dict)
    sure: bool = True

    @property
    def rank(self) -> int:
        return int(np.shape(self.whitener)[1])
