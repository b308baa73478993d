"""y at new x, with both intervals."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.data.columns import Column, Data
from fitcore.fitting.new_points import read_new_x
from fitcore.fitting.result import Fit

PREDICTION_COLUMNS = (
    *("y", "confidence_lower", "confidence_upper"),
    *("prediction_lower", "prediction_upper", "extrapolated"),
)


@quiet
def predict_y(
    fit: Fit,
    x: Column | Data,
    level: float = 0.95,
    *,
    sigma: Column | None = None,
    weights: Column | None = None,
) -> pd.DataFrame:
    """y at new x, with the confidence interval of the curve and the interval for one new point.

    Parameters
    ----------
    fit
        Any fit.
    x, level, sigma, weights
        As for `Fit.interval`. A weighted fit needs the new point's `sigma` or `weights`.

    Returns
    -------
    pandas.DataFrame
        A row for each x: `y`, the limits of both intervals, and whether x is `extrapolated`.

    Examples
    --------
    >>> predict_y(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]), [2, 9])["extrapolated"].tolist()
    [False, True]
    """
    curve = fit.interval(x, "confidence", level)
    point = fit.interval(x, "prediction", level, sigma=sigma, weights=weights)
    y = fit.predict(x)
    numbers = [np.where(np.isfinite(y), column, np.nan) for column in (y, *curve, *point)]
    columns = (*numbers, _outside(fit, *read_new_x(x, fit.model, fit.points)))
    return pd.DataFrame(dict(zip(PREDICTION_COLUMNS, columns, strict=True)))


def _outside(fit: Fit, new: Mapping[str, Array], count: int) -> NDArray[np.bool_]:
    outside = np.zeros(count, dtype=bool)
    for name, seen in fit.x.items():
        outside |= (new[name] < seen.min()) | (new[name] > seen.max())
    if len(new) > 1:
        # Values that are each in range may still be a combination unlike any that was fitted.
        weights = fit.information
        furthest = np.max((fit.leverage / weights)[weights > 0])
        outside |= np.sum(fit.whitened(new, count) ** 2, axis=1) > furthest * (1 + 1e-9)
    return outside


def typical_spread(fit: Fit) -> dict[str, float]:
    """The median sigma or weight, as an argument for a prediction; empty if none is needed."""
    weights = fit.points.weights
    if weights is None or not np.ptp(weights):
        return {}
    if fit.points.known_sigma:
        return {"sigma": float(np.median(weights**-0.5))}
    return {"weights": float(np.median(weights))}
