"""The sum of squares of every straight line, from a few centred sums.

A line of slope a, whose height at the centre of the data is h, scores
`sse + sxx*(a - slope)^2 + weight*(h - y)^2`. No term is negative, so nothing cancels.
"""

import math
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.text import tr
from fitcore.text.errors import DataError


@dataclass(frozen=True)
class CentredSums:
    """(`x`, `y`) is the centre of the data, and `weight` the sum of the weights, or the count.

    `slope` and `sse` are those of the least-squares line, `tss` is the sum of squares about the
    mean, and `r` is the correlation. `x_scale` and `y_scale`
    are the standard deviations, or stand-ins where a column is constant.
    """

    weight: float
    x: float
    y: float
    sxx: float
    slope: float
    sse: float
    tss: float
    r: float
    x_scale: float
    y_scale: float


def _centred(values: Array, weights: Array | None) -> tuple[float, Array]:
    # Exactly zero for a constant column, and at the point whose weight would magnify rounding.
    origin = values[0 if weights is None else weights.argmax()]
    shifted = values - origin
    mean = np.average(shifted, weights=weights)
    return float(origin + mean), shifted - mean


@quiet
def centred_sums(x: Array, y: Array, weights: Array | None = None) -> CentredSums:
    def dot(first: Array, second: Array) -> float:
        return float(first @ (second if weights is None else weights * second))

    (x_mean, dx), (y_mean, dy) = _centred(x, weights), _centred(y, weights)
    weight = float(len(x) if weights is None else weights.sum())
    sxx, sxy, syy = dot(dx, dx), dot(dx, dy), dot(dy, dy)
    if not math.isfinite(weight + sxx + syy):
        raise DataError(
            tr("The squares of these numbers are too large to add up. Change their unit.")
        )
    slope = sxy / sxx if sxx else 0.0
    residuals = dy - slope * dx
    r = sxy / math.sqrt(sxx) / math.sqrt(syy) if sxx and syy else math.nan
    return CentredSums(
        weight=weight,
        x=x_mean,
        y=y_mean,
        sxx=sxx,
        slope=slope,
        sse=dot(residuals, residuals),
        tss=syy,
        r=float(np.clip(r, -1, 1)),
        x_scale=math.sqrt(sxx / weight) or abs(x_mean) / 4 or 0.5,
        y_scale=math.sqrt(syy / weight) or abs(y_mean) / 4 or 0.5,
    )
