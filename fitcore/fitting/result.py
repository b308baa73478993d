"""The result of a fit: a scored curve, with its errors, its intervals and its refits."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack

import numpy as np
import pandas as pd

from fitcore.arrays import Array, quiet
from fitcore.data.columns import Column, Data, look_up
from fitcore.data.frozen import copied_property
from fitcore.data.points import Points
from fitcore.fitting.distributions import critical_value, two_sided_p
from fitcore.fitting.new_points import points_like
from fitcore.fitting.scores import ScoredCurve, ratio
from fitcore.text import FitError, tr

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from fitcore.figures import PlotOptions


class Interval(NamedTuple):
    lower: Array
    upper: Array


class Profile(NamedTuple):
    """Rising values of one parameter, and how far each lies from the estimate, as a t statistic."""

    values: Array
    t: Array


@dataclass(frozen=True, eq=False, repr=False)
class Fit(ScoredCurve):
    """A model fitted to points. Whatever is undefined is NaN.

    The dicts, arrays and frames that it gives are copies, so changing one never changes the fit.
    The methods that refit, or that describe the fit, are built on this class, and so import what
    they need when they are called.
    """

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

    # The parameters' uncertainty

    @property
    def t_dof(self) -> float:
        """Degrees of freedom for t: infinite, which makes it z, when sigma is known."""
        return math.inf if self.as_fitted.known_scale else self.dof or math.nan

    @copied_property
    @quiet
    def covariance_root(self) -> Array:
        """F with `F @ F.T` the covariance; `|gradient @ F|` propagates errors with no cancelling.

        It has a row a parameter: zeros for a fixed one, NaN for one with no defined error.
        """
        if self.log_line:
            return np.asarray(np.diag([self.params["a"], 1.0]) @ self.log_line.covariance_root)
        estimated = self.solution.factor * self.scale
        if self.problem.free == self.model.params and not self.solution.tangled:
            return estimated
        rows = dict(zip(self.problem.free, estimated, strict=True))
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
        pairs = zip(self.model.params, errors, strict=True)
        return {name: math.nan if name in self.options.fixed else error for name, error in pairs}

    @copied_property
    def tvalues(self) -> dict[str, float]:
        if (self.joint.fit if self.joint else self).exact and not self.known_scale:
            return dict.fromkeys(self.params, math.nan)
        errors = self.stderr
        return {name: ratio(value, errors[name]) for name, value in self.params.items()}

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

    # Bands, figures and text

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

    def plot(self, **options: "Unpack[PlotOptions]") -> "Figure":
        """A Plotly figure of the points, curve, band and residuals. See `figures.plot_fit`."""
        from fitcore.figures import plot_fit

        return plot_fit(self, **options)

    def summary(self) -> str:
        """The equation, parameters, scores and residual statistics, as text."""
        from fitcore.diagnostics import summary  # The diagnostics are built on this class.

        return summary(self)
