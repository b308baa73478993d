"""Whether residuals are normal: the Q-Q plot's scores, and Shapiro and Wilk's test.

The test's coefficients and p-value are Royston's approximations, which hold to 5,000 values.
"""

import math

import numpy as np
from numpy.polynomial.polynomial import polyval

from fitcore.arrays import Array
from fitcore.diagnostics.residuals import shape

_MOST = 5000
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


def normal_scores(n: int) -> Array:
    """Where n sorted normal values are expected to lie, at the positions of R's `qqnorm`."""
    from scipy import special

    offset = 3 / 8 if n <= 10 else 1 / 2
    return np.asarray(special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)))


def normality(values: Array) -> tuple[float, float]:
    """Shapiro and Wilk's W for six values or more, and a p: the omnibus test's past 5,000."""
    from scipy import special

    n = len(values)
    scores = special.ndtri((np.arange(1, n + 1) - 3 / 8) / (n + 1 / 4))
    ends = scores[:-3:-1] / math.sqrt(scores @ scores)
    ends += [polyval(n**-0.5, correction) for correction in _CORRECTIONS]
    middle = scores[2:-2] * math.sqrt((1 - 2 * ends @ ends) / (scores[2:-2] @ scores[2:-2]))
    centred = np.sort(values) - values.mean()
    if not centred @ centred > 1e-20 * (values @ values):
        return math.nan, math.nan
    w = float((np.concatenate([-ends, middle, ends[::-1]]) @ centred) ** 2 / (centred @ centred))
    if n > _MOST:
        return w, shape(values).omnibus_p
    gap = math.log(max(1 - w, 1e-300))
    if n < 12:
        gap = -math.log(max(0.459 * n - 2.273 - gap, 1e-300))
        mean = polyval(n, (0.5440, -0.39978, 0.025054, -0.0006714))
        log_deviation = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        mean = polyval(math.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_deviation = polyval(math.log(n), (-0.4803, -0.082676, 0.0030302))
    return w, float(special.ndtr((mean - gap) / math.exp(log_deviation)))
