"""What the residuals are like, and how much each point matters.

Everything here is of the weighted residuals, as in R and statsmodels, and is NaN for an exact
fit, whose residuals are only rounding error.
"""

import math
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.fitting.result import Fit

# A point this near to a leverage of one fixes a parameter alone, so its residual says nothing.
ALONE = 1 - 1e-10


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
        return "There are as many parameters as points."
    return "The fit is exact." if fit.exact else ""


def weighted_residuals(fit: Fit) -> Array:
    return np.asarray(fit.problem.weigh(fit.residuals))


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


@quiet
def shape(values: Array) -> Shape:
    n = len(values)
    centred = values - values.mean()
    squares = centred * centred
    variance = squares.mean()
    if not variance > 1e-20 * (values @ values) / n:
        return Shape(*[math.nan] * 6)
    skew = float(squares @ centred / n / variance**1.5)
    kurtosis = float(squares @ squares / n / variance**2)
    jarque_bera = n / 6 * (skew**2 + (kurtosis - 3) ** 2 / 4)
    omnibus = _skew_z(skew, n) ** 2 + _kurtosis_z(kurtosis, n) ** 2 if n >= 8 else math.nan
    tails = math.exp(-jarque_bera / 2), math.exp(-omnibus / 2)  # Chi-square on two degrees.
    return Shape(skew, kurtosis, jarque_bera, tails[0], omnibus, tails[1])


def _skew_z(skew: float, n: int) -> float:
    """D'Agostino's transformation to a normal score."""
    y = skew * math.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
    beta = 3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
    w2 = math.sqrt(2 * (beta - 1)) - 1
    return math.asinh(y * math.sqrt((w2 - 1) / 2)) / math.sqrt(math.log(w2) / 2)


def _kurtosis_z(kurtosis: float, n: int) -> float:
    """Anscombe and Glynn's transformation to a normal score."""
    variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    x = (kurtosis - 3 * (n - 1) / (n + 1)) / math.sqrt(variance)
    third = 6 * (n * n - 5 * n + 2) / ((n + 7) * (n + 9))
    third *= math.sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)))
    a = 6 + 8 / third * (2 / third + math.sqrt(1 + 4 / third**2))
    ratio = np.divide(1 - 2 / a, 1 + x * math.sqrt(2 / (a - 4)))
    return (1 - 2 / (9 * a) - float(np.cbrt(ratio))) / math.sqrt(2 / (9 * a))


@quiet
def studentise(standardised: Array, dof: int) -> Array:
    if dof < 2:
        return np.full(len(standardised), np.nan)
    return np.asarray(standardised * np.sqrt((dof - 1) / np.maximum(dof - standardised**2, 0)))


@quiet
def influence(fit: Fit) -> Influence:
    """For a nonlinear model these are of its linear approximation at the fit."""
    free = np.where(fit.leverage < ALONE, 1 - fit.leverage, np.nan)
    standardised = scaled_residuals(fit) / np.sqrt(free)
    cooks = standardised**2 * fit.leverage / (free * fit.rank)
    return Influence(standardised, studentise(standardised, fit.dof), cooks)
