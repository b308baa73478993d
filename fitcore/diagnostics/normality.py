"""Whether residuals are normal: the Q-Q plot's scores, and Shapiro and Wilk's test."""

import math

import numpy as np

from fitcore.arrays import Array
from fitcore.diagnostics.residuals import all_alike, shape

# The most values for which the test's p is accurate.
MAX_SHAPIRO = 5000


def normal_scores(n: int) -> Array:
    """Where n sorted normal values are expected to lie, at the positions of R's `qqnorm`."""
    from scipy import special

    offset = 3 / 8 if n <= 10 else 1 / 2
    return np.asarray(special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)))


def normality(values: Array) -> tuple[float, float]:
    """Shapiro and Wilk's W and its p.

    Past 5,000 values, W is Shapiro and Francia's, the squared correlation of the Q-Q plot, and p
    is the omnibus test's.
    """
    from scipy import stats  # It takes longer to import than most fits take.

    if all_alike(values):
        return math.nan, math.nan
    if len(values) > MAX_SHAPIRO:
        correlation = np.corrcoef(np.sort(values), normal_scores(len(values)))[0, 1]
        return float(correlation**2), shape(values).omnibus_p
    test = stats.shapiro(values)
    return float(test.statistic), float(test.pvalue)
