"""Whether residuals still hold a pattern, by the portmanteau test of Ljung and Box (1978)."""

import numpy as np

from fitcore.arrays import Array

_MAX_LAGS = 8
# Standard normal deviates: pure noise passes this about once in 200 times.
_DEVIATES = 2.6


def has_pattern(residuals: Array) -> bool:
    """The residuals are in the order of x."""
    count = len(residuals)
    unit = residuals / np.linalg.norm(residuals)
    lags = np.arange(1, max(1, min(_MAX_LAGS, count // 5)) + 1)
    correlations = np.array([unit[lag:] @ unit[:-lag] for lag in lags])
    statistic = count * (count + 2) * np.sum(correlations**2 / np.maximum(count - lags, 1))
    # Wilson and Hilferty's approximation to the quantile of chi-square.
    spread = 2 / (9 * len(lags))
    return bool(statistic > len(lags) * (1 - spread + _DEVIATES * spread**0.5) ** 3)
