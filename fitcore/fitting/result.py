"""The result of a fit. Each statistic is a short function of it, under its textbook name."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import EPS, Array, quiet
from fitcore.data.columns import Column, Data, look_up
from fitcore.data.frozen import FrozenDict, copied_property
from fitcore.data.points import Points
from fitcore.fitting.distributions import critical_value, two_sided_p
from fitcore.fitting.equation import rounded_curve
from fitcore.fitting.estimate import Estimate, inapplicable_scores, method_text
from fitcore.fitting.losses import DISCOUNTED, LOSSES
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.new_points import points_like, read_new_x
from fitcore.fitting.options import FitOptions
from fitcore.fitting.scatter import SCATTERS
from fitcore.formula import Node, Program, evaluate, latex_name, quote, to_latex, to_text, walk
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.stiff import product
from fitcore.text import FitError, Note, sentences, tr

if TYPE_CHECKING:
    from fitcore.figures import PlotOptions


class Interval(NamedTuple):
    lower: Array
    upper: Array


class Profile(NamedTuple):
    """Rising values of one parameter, and how far each lies from the estimate, as a t statistic."""

    values: Array
    t: Array


class Joint(NamedTuple):
    """The fit of several groups at once, and one group's place in it.

    `names` has the joint fit's name for each of the group's parameters, and `rows` its points.
    """

    fit: "Fit"
    names: Mapping[str, str]
    groups: Mapping[Hashable, Points]
    group: Hashable
    rows: slice


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model fitted to points. Whatever is undefined is NaN.

    The dicts, arrays and frames that it gives are copies, so changing one never changes the fit.
    `problem.free` names the parameters that were estimated; `held` has those that were fixed, or
    that ended at a bound. A fit on log y takes its uncertainties from `log_line`, and a group that
    shares parameters takes them from `joint`.

    The methods that refit, or that describe the fit, are built on this class, and so import what
    they need when they are called.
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

    def __repr__(self) -> str:
        doubts = "".join(f"\n  {finding.kind}: {finding}" for finding in self.findings)
        return f"<Fit {self.equation}{doubts}>"

    def _repr_html_(self) -> str:
        from fitcore.export.notebook import fit_html

        return fit_html(self)

    @property
    def as_fitted(self) -> "Fit":
        """The fit whose residuals were made small: for one on log y, the line through ln y."""
        return self.log_line or self

    def refit(
        self,
        x: Column | Data,
        y: Column,
        *,
        data: Data | None = None,
        sigma: Column | None = None,
        weights: Column | None = None,
        sigma_x: Column | Data | None = None,
    ) -> "Fit":
        """Fit the same model with the same options to other points, starting from this solution.

        Parameters
        ----------
        x, y, data
            The new points, as for `fitcore.fit`. Dates keep this fit's origin.
        sigma, weights, sigma_x
            The new points' uncertainties. By default they are this fit's, which must then be one
            value for all rows, or as many as the new rows.

        Returns
        -------
        Fit

        Examples
        --------
        >>> import fitcore as fc
        >>> first = fc.fit("line", [1, 2, 3], [2, 4, 7], fixed={"b": 0})
        >>> first.refit([1, 2], [3, 6]).params
        {'a': 3.0, 'b': 0.0}
        """
        x, y, given = look_up(data, x, y, sigma=sigma, weights=weights, sigma_x=sigma_x)
        return self.refit_points(points_like(self.points, self.model, x, y, **given))

    def refit_points(self, points: Points) -> "Fit":
        """`refit`, for points that are already checked and have their own uncertainties."""
        from fitcore.fitting.estimation import refit
        from fitcore.fitting.groups import fit_grouped

        if joint := self.joint:
            groups = {**joint.groups, joint.group: points}
            return fit_grouped(self.model, groups, self.options).fits[joint.group]
        return refit(self, points)

    # The parameters

    @copied_property
    def params(self) -> dict[str, float]:
        values = {**self.held, **self.solution.values}
        return {name: values[name] for name in self.model.params}

    @copied_property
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

    @copied_property
    @quiet
    def covariance(self) -> pd.DataFrame:
        root, names = self.covariance_root, list(self.params)
        return pd.DataFrame(root @ root.T, index=names, columns=names)

    @copied_property
    @quiet
    def stderr(self) -> dict[str, float]:
        errors = np.hypot.reduce(self.covariance_root, axis=1, initial=0).tolist()
        pairs = zip(self.params, errors, strict=True)
        return {name: math.nan if name in self.options.fixed else error for name, error in pairs}

    @copied_property
    def tvalues(self) -> dict[str, float]:
        if (self.joint.fit if self.joint else self).exact and not self.known_scale:
            return dict.fromkeys(self.params, math.nan)
        errors = self.stderr
        return {name: _ratio(value, errors[name]) for name, value in self.params.items()}

    @copied_property
    def pvalues(self) -> dict[str, float]:
        return {name: two_sided_p(t, self.t_dof) for name, t in self.tvalues.items()}

    def confint(
        self, level: float = 0.95, method: Literal["profile", "linear"] = "profile"
    ) -> dict[str, tuple[float, float]]:
        """Confidence intervals for the parameters.

        Parameters
        ----------
        level
            The share of such intervals that hold the true value, from 0.5 up to 1.
        method
            `"profile"` follows the likelihood, so an interval may be lopsided, and an end is
            infinite where the data set none. `"linear"` gives the estimate ± t standard errors.
            For least squares and a linear model they are the same.

        Returns
        -------
        dict
            `(lower, upper)` by parameter name. NaN for a parameter with no standard error.

        Examples
        --------
        >>> import fitcore as fc
        >>> lower, upper = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).confint(0.9)["a"]
        >>> round(lower, 2), round(upper, 2)
        (-0.49, 3.29)
        """
        from fitcore.fitting.profile import profile_limits

        if method not in ("profile", "linear"):
            raise FitError(
                tr("The method is {method!r}. Use 'profile' or 'linear'.", method=method)
            )
        reach, errors = critical_value(level, self.t_dof), self.stderr
        limits = {n: (v - reach * errors[n], v + reach * errors[n]) for n, v in self.params.items()}
        if method == "linear":
            return limits
        if self.joint:
            together = self.joint.fit.confint(level)
            return {name: together[own] for name, own in self.joint.names.items()}
        if level not in self._profiled:
            self._profiled[level] = profile_limits(self, level, self.model.params)
        return limits | self._profiled[level]

    def profile(self, name: str) -> Profile:
        """How the fit worsens as one parameter is moved and the others are refitted.

        Parameters
        ----------
        name
            The parameter.

        Returns
        -------
        Profile
            Its `values`, and at each `t`: the root of the rise in `deviance`, over `scale`, with
            the sign of the move. Both are empty for a parameter with no standard error.

        Examples
        --------
        >>> import fitcore as fc
        >>> values, t = fc.fit("power", [1, 2, 3, 4], [1, 5, 8, 17]).profile("b")
        """
        from fitcore.fitting.profile import profile

        self.model.require(name)
        return self.joint.fit.profile(self.joint.names[name]) if self.joint else profile(self, name)

    @cached_property
    def _profiled(self) -> dict[float, dict[str, tuple[float, float]]]:
        return {}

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
    def likelihood(self) -> str:
        """The distribution behind `loglik`, or nothing. AIC compares fits that have the same."""
        family = SCATTERS[self.options.scatter].family
        if "loglik" in self.not_applicable:
            return ""
        return family.name if family else "orthogonal" if self.points.sigma_x else "normal"

    @property
    def not_applicable(self) -> dict[str, str]:
        """The scores that mean nothing for this method, which are NaN, each with the reason."""
        return inapplicable_scores(self.points, self.options, self.joint is not None)

    def _if_applicable(self, score: str, value: float) -> float:
        return math.nan if score in self.not_applicable else value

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
    def robust_weights(self) -> Array | None:
        """The share of its weight, from 0 to 1, that a robust loss leaves to each point."""
        shares = self.estimate.robust_weights if self.estimate else None
        return None if shares is None else shares.copy()

    @property
    def discounted(self) -> NDArray[np.bool_]:
        """Which points a robust loss treats as outliers."""
        shares = self.robust_weights
        return np.zeros(self.n, dtype=bool) if shares is None else shares < DISCOUNTED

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
        return self.joint.fit.dof if self.joint else self.n - self.rank

    @property
    def t_dof(self) -> float:
        """Degrees of freedom for t: infinite, which makes it z, when sigma is known."""
        return math.inf if self.as_fitted.known_scale else self.dof or math.nan

    @property
    def chi2(self) -> float:
        """The weighted sum of squares, which with no weights is `sse`."""
        return self._if_applicable("chi2", self.solution.cost)

    @property
    def deviance(self) -> float:
        """The sum that was minimised, which for least squares is `chi2`."""
        return float(self.estimate.costs.sum()) if self.estimate else self.solution.cost

    @property
    def reduced_chi2(self) -> float:
        return self.joint.fit.reduced_chi2 if self.joint else _ratio(self.chi2, self.dof)

    @cached_property
    @quiet
    def sse(self) -> float:
        if self.plain and self.points.weights is None:
            return self.chi2
        residuals = self.residuals
        return float(residuals @ residuals)

    @cached_property
    @quiet
    def tss(self) -> float:
        """The sum of squares about the mean, weighted if the fit is."""
        y = self.points.y
        if y[0] == y[-1] and not np.ptp(y):
            return 0.0
        weights = self.weights
        if weights is not None and self.problem.stiff:
            y = y - y[weights.argmax()]  # Or the mean's rounding would count at that point.
            return float(weights @ (y - (weights / weights.sum()) @ y) ** 2)
        mean = np.average(y, weights=weights)
        parts = (block.weigh(block.y - mean) for block in self.problem.blocks())
        return float(sum(part @ part for part in parts))

    @property
    def r2(self) -> float:
        return self._if_applicable("r2", 1 - _ratio(self.chi2, self.tss))

    @property
    def adjusted_r2(self) -> float:
        return self._if_applicable("adjusted_r2", 1 - (1 - self.r2) * _ratio(self.n - 1, self.dof))

    @property
    def mse(self) -> float:
        return self.sse / self.n

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def residual_stderr(self) -> float:
        if self.estimate and self.estimate.scale is not None:
            return self.estimate.scale
        return math.sqrt(self.reduced_chi2)

    @property
    def scale(self) -> float:
        """The standard deviation of a point of weight one."""
        return 1.0 if self.known_scale else self.residual_stderr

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
        return self.solution.cost <= max(last_digit, slack, 1e-24 * self.tss)

    @cached_property
    @quiet
    def loglik(self) -> float:
        if "loglik" in self.not_applicable:
            return math.nan
        if not self.known_scale and (self.exact or not self.dof):
            return math.inf if self.dof else math.nan
        if self.estimate and self.estimate.loglik is not None:
            return self.estimate.loglik
        weights = self.points.weights
        common = self.n * math.log(2 * math.pi) - (0 if weights is None else np.log(weights).sum())
        if self.points.known_sigma:
            return -float(common + self.chi2) / 2
        return -float(common + self.n * (1 + math.log(self.chi2) - math.log(self.n))) / 2

    @property
    def k(self) -> int:
        """Parameters in the likelihood: those at a bound, and the noise unless sigma gives it."""
        at_bound = len(self.held) - len(self.options.fixed)
        return self.rank + at_bound + (not self.known_scale)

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
            # The curve's rounding at a point that pins it, times the weight, would look a miss.
            residuals[(self.leverage > 0.999) & (np.abs(residuals) < 1e-13 * self._sizes)] = 0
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
        """The curve at new x, given as the fit's x was. Where that was dates, numbers are days."""
        return self.curve_at(*read_new_x(x, self.model, self.points))

    def interval(
        self,
        x: Column | Data,
        kind: Literal["confidence", "prediction"] = "confidence",
        level: float = 0.95,
        *,
        sigma: Column | None = None,
        weights: Column | None = None,
        sigma_x: Column | Data | None = None,
    ) -> Interval:
        """Limits for the curve, or for a new point, at new x.

        Parameters
        ----------
        x
            As for `predict`.
        kind
            `"confidence"` for the curve itself, or `"prediction"` for a new point.
        level
            The share of cases that the limits hold, from 0.5 up to 1.
        sigma, weights
            A new point's uncertainty in y. One is needed if the fitted points' differ.
        sigma_x
            Its uncertainty in x. The default is the median of the fitted points'.

        Returns
        -------
        Interval
            The arrays `lower` and `upper`.

        Examples
        --------
        >>> import fitcore as fc
        >>> lower, upper = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).interval([5], "prediction")
        """
        from fitcore.fitting.bands import band

        return band(self, x, kind, level, sigma, weights, sigma_x)

    def plot(self, **options: "Unpack[PlotOptions]") -> Any:
        """A Plotly figure of the points, curve, band and residuals. See `figures.plot_fit`."""
        from fitcore.figures import plot_fit

        return plot_fit(self, **options)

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
    def curve_at(self, x: Mapping[str, Array], count: int) -> Array:
        """The curve at `count` points that are already checked, with x by symbol."""
        return np.full(count, self._curve({**x, **self.solution.curve.params})[0], dtype=float)


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan
