"""The result of a fit. Each statistic is a short function of it, under its textbook name."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from fitcore.arrays import EPS, Array, quiet
from fitcore.data.points import Points, make_points
from fitcore.fitting.distributions import critical_value, two_sided_p
from fitcore.fitting.equation import rounded_curve
from fitcore.fitting.model import Model
from fitcore.fitting.new_points import new_variance, read_new_x, undetermined
from fitcore.fitting.options import FitOptions
from fitcore.formula import (
    Node,
    Program,
    latex_name,
    quote,
    to_latex,
    to_text,
)
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.stiff import product
from fitcore.text.errors import FitError
from fitcore.text.notes import Note


class Interval(NamedTuple):
    lower: Array
    upper: Array


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model fitted to points. Whatever is undefined is NaN.

    `problem.free` names the parameters that were estimated; `held` has those that were fixed,
    or that ended at a bound. A fit on log y takes its uncertainties from `log_line`.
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

    def __repr__(self) -> str:
        return f"<Fit {self.equation}>"

    @property
    def as_fitted(self) -> "Fit":
        """The fit whose residuals were made small: for one on log y, the line through ln y."""
        return self.log_line or self

    def refit(self, x: Any, y: Any) -> "Fit":
        """The same model and options on other points, starting from this solution."""
        return self.refit_points(make_points(x, y))

    def refit_points(self, points: Points) -> "Fit":
        from fitcore.fitting.estimation import refit  # Which makes instances of this class.

        return refit(self, points)

    # The parameters

    @cached_property
    def params(self) -> dict[str, float]:
        values = {**self.held, **self.solution.values}
        return {name: values[name] for name in self.model.params}

    @cached_property
    @quiet
    def covariance_root(self) -> Array:
        """F with `F @ F.T` the covariance; `|gradient @ F|` propagates errors with no cancelling.

        It has a row a parameter: zeros for a fixed one, NaN for one with no defined error.
        """
        if self.log_line:
            return np.asarray(np.diag([self.params["a"], 1.0]) @ self.log_line.covariance_root)
        rows = dict(zip(self.problem.free, self.solution.factor * self.scale, strict=True))
        root = np.full((len(self.params), max(self.rank, 1)), np.nan)
        for row, name in zip(root, self.params, strict=True):
            if name in self.options.fixed:
                row[:] = 0
            elif name in rows and name not in self.solution.tangled:
                row[:] = rows[name]
        return root

    @cached_property
    @quiet
    def covariance(self) -> pd.DataFrame:
        root, names = self.covariance_root, list(self.params)
        return pd.DataFrame(root @ root.T, index=names, columns=names)

    @cached_property
    @quiet
    def stderr(self) -> dict[str, float]:
        errors = np.hypot.reduce(self.covariance_root, axis=1, initial=0).tolist()
        pairs = zip(self.params, errors, strict=True)
        return {name: math.nan if name in self.options.fixed else error for name, error in pairs}

    @cached_property
    def tvalues(self) -> dict[str, float]:
        if self.exact and not self.points.known_sigma:
            return dict.fromkeys(self.params, math.nan)
        return {name: _ratio(value, self.stderr[name]) for name, value in self.params.items()}

    @cached_property
    def pvalues(self) -> dict[str, float]:
        return {name: two_sided_p(t, self.t_dof) for name, t in self.tvalues.items()}

    def confint(self, level: float = 0.95) -> dict[str, tuple[float, float]]:
        reach = critical_value(level, self.t_dof)
        return {
            name: (value - reach * self.stderr[name], value + reach * self.stderr[name])
            for name, value in self.params.items()
        }

    # Counts and scores

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def rank(self) -> int:
        """How many parameters the data had to determine."""
        return self.solution.rank

    @property
    def dof(self) -> int:
        return self.n - self.rank

    @property
    def t_dof(self) -> float:
        """Degrees of freedom for t: infinite, which makes it z, when sigma is known."""
        return math.inf if self.as_fitted.points.known_sigma else self.dof or math.nan

    @property
    def chi2(self) -> float:
        """The sum that was minimised: `sse`, unless there are weights or sigmas."""
        return self.solution.cost

    @property
    def reduced_chi2(self) -> float:
        return _ratio(self.chi2, self.dof)

    @cached_property
    @quiet
    def sse(self) -> float:
        return self.chi2 if self.points.weights is None else float(self.residuals @ self.residuals)

    @cached_property
    @quiet
    def tss(self) -> float:
        """The sum of squares about the mean, weighted if the fit is."""
        y = self.points.y
        if y[0] == y[-1] and not np.ptp(y):
            return 0.0
        weights = self.points.weights
        if weights is not None and self.problem.stiff:
            y = y - y[weights.argmax()]  # Or the mean's rounding would count at that point.
            return float(weights @ (y - (weights / weights.sum()) @ y) ** 2)
        mean = np.average(y, weights=weights)
        parts = (block.weigh(block.y - mean) for block in self.problem.blocks())
        return float(sum(part @ part for part in parts))

    @property
    def r2(self) -> float:
        return 1 - _ratio(self.chi2, self.tss)

    @property
    def adjusted_r2(self) -> float:
        return 1 - (1 - self.r2) * _ratio(self.n - 1, self.dof)

    @property
    def mse(self) -> float:
        return self.sse / self.n

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def residual_stderr(self) -> float:
        return math.sqrt(self.reduced_chi2)

    @property
    def scale(self) -> float:
        """The standard deviation of a point of weight one."""
        return 1.0 if self.points.known_sigma else self.residual_stderr

    @cached_property
    @quiet
    def exact(self) -> bool:
        """Whether the residuals are no more than rounding error."""
        if self.problem.stiff:
            return bool(np.all(np.abs(self.residuals) <= 64 * EPS * self._sizes))
        y = self.problem.weigh(self.points.y)
        last_digit = EPS**2 * float(y @ y)
        # Where y varies in its last few digits alone, a miss as large as that variation is real.
        slack = min(256 * last_digit, 1e-4 * self.tss) if self.tss else 256 * last_digit
        return self.chi2 <= max(last_digit, slack, 1e-24 * self.tss)

    @cached_property
    @quiet
    def loglik(self) -> float:
        weights = self.points.weights
        common = self.n * math.log(2 * math.pi) - (0 if weights is None else np.log(weights).sum())
        if self.points.known_sigma:
            return -float(common + self.chi2) / 2
        if self.exact or not self.dof:
            return math.inf if self.dof else math.nan
        return -float(common + self.n * (1 + math.log(self.chi2) - math.log(self.n))) / 2

    @property
    def k(self) -> int:
        """Parameters in the likelihood: those at a bound, and the noise unless sigma gives it."""
        at_bound = len(self.held) - len(self.options.fixed)
        return self.rank + at_bound + (not self.points.known_sigma)

    @property
    def aic(self) -> float:
        return 2 * self.k - 2 * self.loglik

    @property
    def aicc(self) -> float:
        return self.aic + _ratio(2 * self.k * (self.k + 1), max(self.n - self.k - 1, 0))

    @property
    def bic(self) -> float:
        return self.k * math.log(self.n) - 2 * self.loglik

    # The curve

    @property
    def formula(self) -> str:
        """What the parameters refer to, with any moved origin."""
        return self.model.formula

    @property
    def curve(self) -> Curve:
        """The formula and its estimates, or powers of `x - x0` where raw ones would cancel."""
        return self.solution.shown

    @cached_property
    def rounded(self) -> Node:
        """The right side of the equation, as a tree."""
        return rounded_curve(self.curve, self.problem.x, self.points.y)

    @property
    def equation(self) -> str:
        return f"{quote(self.model.response)} = {to_text(self.rounded)}"

    @property
    def latex(self) -> str:
        return f"{latex_name(self.model.response)} = {to_latex(self.rounded)}"

    @property
    def caption(self) -> str:
        """What a reader of the equation must know: where dates are counted from."""
        return " ".join(note.text for note in self.notes if note.kind == "dates")

    @cached_property
    def fitted(self) -> Array:
        return np.concatenate([self._at(block.x, len(block)) for block in self.problem.blocks()])

    @cached_property
    @quiet
    def residuals(self) -> Array:
        residuals = self.points.y - self.fitted
        if self.problem.stiff:
            # The curve's rounding at a point that pins it, times the weight, would look a miss.
            residuals[(self.leverage > 0.999) & (np.abs(residuals) < 1e-13 * self._sizes)] = 0
        return residuals

    @cached_property
    @quiet
    def leverage(self) -> Array:
        """The diagonal of the hat matrix."""
        parts = [b.weigh(self.whitened(b.x, len(b)).T) for b in self.problem.blocks()]
        return np.concatenate([np.einsum("ij,ij->j", part, part) for part in parts])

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

    def predict(self, x: Any) -> Array:
        """The curve at new x, given as the fit's x was. Where that was dates, numbers are days."""
        return self._at(*read_new_x(x, self.model, self.points))

    @quiet
    def interval(
        self,
        x: Any,
        kind: Literal["confidence", "prediction"] = "confidence",
        level: float = 0.95,
        *,
        sigma: Any = None,
        weights: Any = None,
    ) -> Interval:
        """Limits for the curve itself, or for a new point with the given sigma or weight."""
        if kind not in ("confidence", "prediction"):
            raise FitError(f"The kind is {kind!r}. Use 'confidence' or 'prediction'.")
        if self.log_line:
            return Interval(*np.exp(self.log_line.interval(x, kind, level)))
        values, count = read_new_x(x, self.model, self.points)
        variance = np.sum(self.whitened(values, count) ** 2, axis=1) * self.scale**2
        variance[undetermined(self.problem, self.solution, values, count)] = np.nan
        if kind == "prediction":
            variance += new_variance(self.points, self.scale, count, sigma, weights)
        reach = critical_value(level, self.t_dof) * np.sqrt(variance)
        centre = self._at(values, count)
        return Interval(centre - reach, centre + reach)

    def summary(self) -> str:
        """The equation, parameters, scores and residual statistics, as text."""
        from fitcore.diagnostics import summary  # The diagnostics are built on this class.

        return summary(self)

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
    def _at(self, x: Mapping[str, Array], count: int) -> Array:
        return np.full(count, self._curve({**x, **self.solution.curve.params})[0], dtype=float)


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan
