"""Limits for the curve at new x, and for a new point there."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.data.columns import to_numbers
from fitcore.data.points import by_predictor
from fitcore.fitting.distributions import count_limits, critical_value
from fitcore.fitting.new_points import read_new_x, undetermined
from fitcore.fitting.result import Fit, Interval
from fitcore.fitting.scatter import SCATTERS, Distribution
from fitcore.text import DataError, FitError, tr


@quiet
def band(
    fit: Fit, x: Any, kind: str, level: float, sigma: Any, weights: Any, sigma_x: Any
) -> Interval:
    """`Fit.interval`, by the delta method."""
    if kind not in ("confidence", "prediction"):
        raise FitError(tr("The kind is {kind!r}. Use 'confidence' or 'prediction'.", kind=kind))
    if fit.log_line:
        return Interval(*np.exp(band(fit.log_line, x, kind, level, None, None, None)))
    values, count = read_new_x(x, fit.model, fit.points)
    centre = fit.curve_at(values, count)
    variance = np.sum(fit.whitened(values, count) ** 2, axis=1) * fit.scale**2
    variance[undetermined(fit.problem, fit.solution, values, count)] = np.nan
    own = _variance_of_y(fit, count, sigma, weights) if kind == "prediction" else None
    if family := SCATTERS[fit.options.scatter].family:
        return _one_signed(fit, family, centre, variance, own, level)
    if own is not None:
        variance += own + _variance_from_x(fit, values, count, sigma_x)
    reach = critical_value(level, fit.t_dof) * np.sqrt(variance)
    return Interval(centre - reach, centre + reach)


def _one_signed(
    fit: Fit, family: Distribution, centre: Array, variance: Array, own: Array | None, level: float
) -> Interval:
    """Limits that do not pass zero. `own` scales the variance of a new point, if one is wanted."""
    critical, sign = critical_value(level, fit.t_dof), -1 if fit.points.y[0] < 0 else 1
    # A curve that rests on zero may pass it by a hair. Beyond that, there is no distribution.
    defined = sign * centre >= -1e-5 * np.abs(fit.points.y).max()
    mean = np.where(defined, np.maximum(sign * centre, 0), np.nan)
    if own is not None and family.known_scale:
        low, high = count_limits(mean / own, variance / own**2, level)
        return Interval(low * own, high * own)
    reach = critical * np.sqrt(variance if own is None else variance + own * family.variance(mean))
    return Interval(*(sign * np.maximum(mean - reach, 0), sign * (mean + reach))[::sign])


def _variance_of_y(fit: Fit, count: int, sigma: Any, weights: Any) -> Array:
    """The scatter of each new point. Where all the fitted points weigh alike, so does a new one."""
    points = fit.points
    if sigma is None and weights is None:
        if points.weights is not None and np.ptp(points.weights):
            word = "sigma" if points.known_sigma else "weights"
            raise FitError(
                tr("The fit is weighted, so a prediction interval needs {word}=.", word=word)
            )
        weights = 1 if points.weights is None else points.weights[0]
    if sigma is not None and fit.options.scatter != "even":
        raise FitError(
            tr("scatter='{scatter}' cannot be combined with sigma.", scatter=fit.options.scatter)
        )
    given = to_numbers(
        weights if sigma is None else sigma, "weights" if sigma is None else "sigma"
    )[0]
    if len(given) not in (1, count) or (given <= 0).any():
        raise DataError(tr("Give one positive sigma or weight, or one for each new point."))
    if sigma is None:
        return fit.scale**2 / given
    # A robust fit rescales the sigmas that it was given.
    return (given * (fit.scale if points.known_sigma else 1)) ** 2


def _variance_from_x(fit: Fit, x: Mapping[str, Array], count: int, sigma_x: Any) -> Array:
    """What the uncertainty of a new x adds, which by default is the fitted points' median."""
    spreads = {
        column: np.median(values, keepdims=True) for column, values in fit.points.sigma_x.items()
    }
    columns = list(fit.model.predictors.values())
    for column, given in by_predictor(sigma_x, columns).items():
        spreads[column] = to_numbers(given, "sigma_x")[0]
        if len(spreads[column]) not in (1, count) or (spreads[column] < 0).any():
            raise DataError(tr("Give one sigma_x of zero or more, or one for each new point."))
    variance = np.zeros(count)
    for name, column in fit.model.predictors.items():
        if column in spreads:
            variance += (fit.slope(name, x) * spreads[column]) ** 2
    return variance
