"""What every fit holds: its record, its method, and the curve that it draws."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.data.columns import Column, Data
from fitcore.data.frozen import FrozenDict, copied_property
from fitcore.data.points import Points
from fitcore.fitting.equation import rounded_curve, rounded_params
from fitcore.fitting.estimate import Estimate, Joint, method_text
from fitcore.fitting.losses import DISCOUNTED, LOSSES
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.new_points import read_new_x
from fitcore.fitting.options import FitOptions
from fitcore.fitting.scatter import SCATTERS
from fitcore.formula import (
    Node,
    Program,
    derivative,
    evaluate,
    latex_name,
    quote,
    to_latex,
    to_text,
    walk,
)
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.stiff import product
from fitcore.solvers.structure import Separation, separate
from fitcore.text import Note, sentences

if TYPE_CHECKING:
    from fitcore.fitting.result import Fit

_FULL_LEVERAGE, _ROUNDING = 0.999, 1e-13


@dataclass(frozen=True, eq=False, repr=False)
class FittedCurve:
    """The first layer of `Fit`.

    `held` has the parameters that were fixed, or that ended at a bound. A fit on log y takes its
    uncertainties from `log_line`, and a group that shares parameters takes them from `joint`.

    `problem` and `solution` are the solvers' records. Other packages read the properties below
    instead, and take `problem` only to pose a new least-squares problem on the same points.
    """

    model: Model
    points: Points
    problem: Problem
    solution: Solution
    held: Mapping[str, float]
    options: FitOptions
    notes: tuple[Note, ...] = ()
    findings: tuple[Note, ...] = ()
    log_line: "Fit | None" = None
    estimate: Estimate | None = None
    joint: Joint | None = None

    def __post_init__(self) -> None:
        vars(self).update(held=FrozenDict(self.held))

    def __getstate__(self) -> dict[str, Any]:
        """The fields, without what has been cached."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @copied_property
    def params(self) -> dict[str, float]:
        values = {**self.held, **self.solution.values}
        return {name: values[name] for name in self.model.params}

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def free(self) -> tuple[str, ...]:
        """The parameters that were estimated: all but those in `held`."""
        return self.problem.free

    @property
    def tangled(self) -> tuple[str, ...]:
        """The free parameters that the data do not determine."""
        return self.solution.tangled

    @property
    def x(self) -> Mapping[str, Array]:
        """The predictors' values at the fitted points, by the formula's symbols."""
        return self.problem.x

    @property
    def rank(self) -> int:
        """How many parameters the data had to determine."""
        return self.solution.rank

    @property
    def dof(self) -> int:
        return self.joint.fit.dof if self.joint else self.n - self.rank

    # The method

    @property
    def plain(self) -> bool:
        """Whether this is ordinary weighted least squares on its own points, in y or log y."""
        return self.estimate is None and self.joint is None

    @property
    def method(self) -> str:
        """Sentences for a report on how the fit differs from least squares, if it does."""
        return method_text(self.points, self.options, self.joint is not None)

    @property
    def known_scale(self) -> bool:
        """Whether the size of the scatter was given, as by sigma or for counts, not estimated."""
        if family := SCATTERS[self.options.scatter].family:
            return family.known_scale
        return self.points.known_sigma and LOSSES[self.options.loss].rho is None

    @property
    def weights(self) -> Array | None:
        """Each point's 1/variance as fitted, up to `scale`, before any discount for outliers."""
        if self.estimate is None or self.estimate.robust_weights is not None:
            return self.points.weights
        return self.estimate.information.copy()

    @property
    def information(self) -> Array:
        """The weights under which least squares has this fit's covariance."""
        weights = self.estimate.information if self.estimate else self.points.weights
        return np.ones(self.n) if weights is None else weights.copy()

    @property
    def stiff(self) -> bool:
        """Whether the weights differ so much that ordinary sums would lose the lighter points."""
        return self.problem.stiff

    def weigh(self, values: Array) -> Array:
        """Values at the fitted points, each times the root of its point's weight."""
        return np.asarray(self.problem.weigh(values))

    @property
    def robust_weights(self) -> Array | None:
        """The share of its weight, from 0 to 1, that a robust loss leaves to each point."""
        shares = self.estimate.robust_weights if self.estimate else None
        return None if shares is None else shares.copy()

    @property
    def discounted(self) -> NDArray[np.bool_]:
        """Which points a robust loss treats as outliers."""
        shares = self.robust_weights
        return np.zeros(self.n, dtype=bool) if shares is None else shares < DISCOUNTED

    # The curve

    @property
    def formula(self) -> str:
        """What the parameters refer to, with any moved origin."""
        return self.model.formula

    @property
    def tree(self) -> Node:
        """The formula, with the values in `held` written in."""
        return self.problem.tree

    @property
    def separation(self) -> Separation:
        """`tree`, split into the free parameters that enter it linearly, and the rest."""
        return separate(self.tree, self.free)

    @property
    def stable_curve(self) -> Curve:
        """The curve in the form that is safest to evaluate, as with centred powers of x."""
        return self.solution.curve

    @property
    def curve(self) -> Curve:
        """The formula and its estimates, or powers of `x - x0` where raw ones would cancel."""
        shown = self.solution.shown
        return Curve(shown.tree, dict(shown.params))

    @property
    def origin(self) -> dict[str, float]:
        """By predictor, the x from which `formula` counts, where the origin was moved."""
        own = self.model.predictors
        written = set(walk(make_model(self.model.name, list(self.points.x)).tree))
        return {
            own[node.args[0].name]: -float(evaluate(node, {node.args[0].name: 0.0}))
            for node in walk(self.model.tree)
            if node.op in ("+", "-") and node not in written
            if node.args[0].name in own and node.args[1].op == "number"
        }

    @cached_property
    def rounded(self) -> Node:
        """The right side of the equation, as a tree."""
        return rounded_curve(self.curve, self.rounded_params, self.problem.x, len(self.points.y))

    @cached_property
    def rounded_params(self) -> Mapping[str, float]:
        """The parameters as the equation has them."""
        return FrozenDict(rounded_params(self.curve, self.problem.x, self.points.y))

    @property
    def equation(self) -> str:
        return f"{quote(self.model.response)} = {to_text(self.rounded)}"

    @property
    def latex(self) -> str:
        return f"{latex_name(self.model.response)} = {to_latex(self.rounded)}"

    @property
    def caption(self) -> str:
        """What a reader of the equation must know: where dates are counted from."""
        return sentences(*(note.text for note in self.notes if note.kind == "dates"))

    @copied_property
    def fitted(self) -> Array:
        return np.concatenate(
            [self.curve_at(block.x, len(block)) for block in self.problem.blocks()]
        )

    @copied_property
    @quiet
    def residuals(self) -> Array:
        residuals = self.points.y - self.fitted
        if self.problem.stiff:
            # At a constraint, the curve's rounding times the weight would look like a miss.
            residuals[self.constrained & (np.abs(residuals) < _ROUNDING * self._sizes)] = 0
        return residuals

    @copied_property
    @quiet
    def leverage(self) -> Array:
        """The diagonal of the hat matrix."""
        problem = self.problem
        if self.estimate:
            problem = replace(
                problem, x=self.estimate.x, sqrt_weights=self.estimate.information**0.5
            )
        parts = [b.weigh(self.whitened(b.x, len(b)).T) for b in problem.blocks()]
        return np.concatenate([np.einsum("ij,ij->j", part, part) for part in parts])

    @property
    def constrained(self) -> NDArray[np.bool_]:
        """The points that the curve must pass through, as if they were equality constraints."""
        return self.leverage > _FULL_LEVERAGE

    @property
    def weighted_basis(self) -> Array:
        """Orthonormal columns that span the weighted Jacobian: the Q of its QR factorisation."""
        return self.weigh(self.whitened(self.x, self.n).T).T

    @property
    def whitener(self) -> Array:
        """The matrix that takes the solver's columns to `weighted_basis`: the inverse of R."""
        return self.solution.whitener.copy()

    @property
    def unscaled_root(self) -> Array:
        """A row for each free parameter: `covariance_root`, if `scale` were one."""
        return self.solution.factor.copy()

    @quiet
    def slope(self, name: str, x: Mapping[str, Array]) -> Array:
        """The curve's derivative by one predictor, with x by symbol."""
        curve = self.stable_curve
        return evaluate(derivative(curve.tree, name), {**x, **curve.params})

    @quiet
    def whitened(self, x: Mapping[str, Array], count: int) -> Array:
        """The curve's derivatives at x (by symbol), a row a point, in coordinates in which the
        weighted columns over the fitted points are orthonormal."""
        rows = np.empty((len(self.solution.basis), count))
        values = self._basis({**x, **self.solution.curve.params})
        for row, value in zip(rows, values, strict=True):
            row[:] = value
        rows[np.isnan(rows)] = 0
        whitener = self.solution.whitener
        return product(rows.T, whitener) if self.problem.stiff else (whitener.T @ rows).T

    def to_frame(self) -> pd.DataFrame:
        """x, y, `fitted` and `residual` for each point used, under the caller's index."""
        columns = {"y": self.points.y, "fitted": self.fitted, "residual": self.residuals}
        if (shares := self.robust_weights) is not None:
            columns["robust_weight"] = shares
        x = {f"{n} (x)" if n in columns else n: values for n, values in self.points.x.items()}
        return pd.DataFrame(x | columns, index=self.points.labels)

    def predict(self, x: Column | Data) -> Array:
        """The curve at new x.

        Parameters
        ----------
        x
            Given as the fit's x was. Where that was dates, numbers are days since the same origin.

        Returns
        -------
        numpy.ndarray

        Examples
        --------
        >>> import fitcore as fc
        >>> fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).predict([5]).round(6).tolist()
        [10.5]
        """
        return self.curve_at(*read_new_x(x, self.model, self.points))

    @property
    def _sizes(self) -> Array:
        """For each point, the size of the numbers whose rounding reaches its residual."""
        sizes = np.abs(self.points.y)
        return sizes + float(np.median(sizes))

    @cached_property
    def _basis(self) -> Program:
        return Program(self.solution.basis)

    @cached_property
    def _curve(self) -> Program:
        return Program([self.solution.curve.tree])

    @quiet
    def curve_at(self, x: Mapping[str, Array], count: int) -> Array:
        """The curve at `count` points that are already checked, with x by symbol."""
        return np.full(count, self._curve({**x, **self.solution.curve.params})[0], dtype=float)
