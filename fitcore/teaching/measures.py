"""Three ways to score a line, and the best line by each."""

from typing import Literal, NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.teaching.least_absolute import least_absolute
from fitcore.teaching.sums import CentredSums, centred_sums
from fitcore.text import tr
from fitcore.text.errors import DataError

Measure = Literal["vertical", "horizontal", "absolute"]
# A correlation below this is only the rounding of the arithmetic.
_UNCORRELATED = 1e-12


class BestLine(NamedTuple):
    """The line of this slope through (`x`, `y`), and what it scores."""

    slope: float
    x: float
    y: float
    cost: float

    def at(self, x: float) -> float:
        return self.y + self.slope * (x - self.x)


@quiet
def total(
    residuals: Array, weights: Array | None, measure: Measure = "vertical", slope: float = 1.0
) -> float:
    """The score of these vertical residuals. Horizontal squares need the line's `slope`.

    A weight is 1/variance, so it multiplies a square, and its root multiplies a length.
    """
    scaled = residuals if weights is None else residuals * np.sqrt(weights)
    if measure == "absolute":
        return float(np.abs(scaled).sum())
    squares = scaled @ scaled
    return float(squares / slope / slope if measure == "horizontal" and squares else squares)


def best_line(
    x: Array,
    y: Array,
    weights: Array | None = None,
    measure: Measure = "vertical",
    sums: CentredSums | None = None,
) -> BestLine:
    """The line with the least total. Pass the points' `sums` if it is at hand."""
    sums = sums or centred_sums(x, y, weights)
    if len(x) == 1:
        raise DataError(tr("Every line through a lone point is a best one. Add another point."))
    if not sums.sxx:
        raise DataError(
            tr("Every x is the same, so no one slope is best. Add a point at another x.")
        )
    if measure == "vertical" or not sums.tss:
        return BestLine(sums.slope, sums.x, sums.y, sums.sse)
    if measure == "horizontal":
        if abs(sums.r) < _UNCORRELATED:
            raise DataError(tr("x and y are uncorrelated, so the best line sideways is upright."))
        swapped = centred_sums(y, x, weights)
        return BestLine(1 / swapped.slope, sums.x, sums.y, swapped.sse)
    dx, dy = x - sums.x, y - sums.y
    sqrt_weights = np.ones(len(x)) if weights is None else np.sqrt(weights)
    slope, height = least_absolute(dx, dy, sqrt_weights, sums.slope)
    return BestLine(
        slope, sums.x, sums.y + height, total(dy - slope * dx - height, weights, measure)
    )
