"""What the residuals are like, and how much each point matters.

Everything here is of the weighted residuals, as in R and statsmodels, and is NaN for an exact
fit, whose residuals are only rounding error.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.fitting import fit_points
from fitcore.fitting.result import Fit
from fitcore.text.translation import tr

# A point this near to a leverage of one fixes a parameter alone, so its residual says nothing.
ALONE = 1 - 1e-10
# The fewest values on which the omnibus test is defined.
MIN_OMNIBUS = 8


class Shape(NamedTuple):
    """`kurtosis` is 3 for a normal distribution."""

    skew: float
    kurtosis: float
    jarque_bera: float
    jarque_bera_p: float
    omnibus: float
    omnibus_p: float


class Influence(NamedTuple):
    """Residuals in their own standard deviations, estimated with the point and without it."""

    standardised: Array
    studentised: Array
    cooks_distance: Array


def why_no_scatter(fit: Fit) -> str:
    """Why the residuals cannot be studied; empty if they can."""
    if not fit.dof:
        return tr("There are as many parameters as points.")
    return tr("The fit is exact.") if fit.exact else ""


def fit_to_check(fit: Fit) -> Fit:
    """The fit whose residuals the checks study.

    That is the line through ln y for a fit on log y, and for a group the fit with its shared
    parameters held. For a robust fit it is least squares on the points that are not discounted.
    """
    options, points = fit.options, fit.points
    if fit.joint is None and fit.robust_weights is None:
        return fit.as_fitted
    params = fit.params
    fixed = {**options.fixed, **{name: params[name] for name in options.shared}}
    options = replace(options, start=params, fixed=fixed, loss="squares", shared=())
    return fit_points(
        replace(fit.model, entry=None) if fit.joint else fit.model,
        points.take(~fit.discounted),
        options,
    )


@quiet
def weighted_residuals(fit: Fit) -> Array:
    """For counts they are deviance residuals, which are nearly normal even when counts are low."""
    if fit.estimate and fit.options.scatter == "counts":
        return np.asarray(np.sign(fit.residuals) * np.sqrt(np.maximum(fit.estimate.costs, 0)))
    return fit.weigh(fit.residuals)


def scaled_residuals(fit: Fit) -> Array:
    """The weighted residuals in units of the residual standard error."""
    if why_no_scatter(fit):
        return np.full(fit.n, np.nan)
    return weighted_residuals(fit) / fit.residual_stderr


def quartiles(fit: Fit) -> list[float]:
    """The least residual, the three quartiles and the greatest."""
    if why_no_scatter(fit):
        return [0.0] * 5
    return [float(q) for q in np.quantile(weighted_residuals(fit), np.linspace(0, 1, 5))]


def durbin_watson(fit: Fit) -> float:
    scaled = scaled_residuals(fit)
    steps = np.diff(scaled)
    return float(steps @ steps / (scaled @ scaled))


def all_alike(values: Array) -> bool:
    """Whether they differ by no more than rounding error."""
    return not values.var() > 1e-20 * np.mean(values**2)


@quiet
def shape(values: Array) -> Shape:
    from scipy import stats  # It takes longer to import than most fits take.

    if all_alike(values):
        return Shape(*[math.nan] * 6)
    omnibus = stats.normaltest(values) if len(values) >= MIN_OMNIBUS else (math.nan, math.nan)
    moments = stats.skew(values), stats.kurtosis(values, fisher=False)
    return Shape(*map(float, (*moments, *stats.jarque_bera(values), *omnibus)))


@quiet
def studentise(standardised: Array, dof: int) -> Array:
    if dof < 2:
        return np.full(len(standardised), np.nan)
    return np.asarray(standardised * np.sqrt((dof - 1) / np.maximum(dof - standardised**2, 0)))


@quiet
def influence(fit: Fit) -> Influence:
    """For a nonlinear model these are of its linear approximation at the fit."""
    leverage = fit.leverage
    free = np.where(leverage < ALONE, 1 - leverage, np.nan)
    standardised = scaled_residuals(fit) / np.sqrt(free)
    cooks = standardised**2 * leverage / (free * fit.rank)
    if fit.robust_weights is not None:  # Its scale already takes no notice of an outlier.
        return Influence(standardised, standardised, cooks)
    return Influence(standardised, studentise(standardised, fit.dof), cooks)
