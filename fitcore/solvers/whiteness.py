"""Whether residuals still hold a pattern, by the portmanteau test of Ljung and Box (1978)."""

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array

_MAX_LAGS = 8
# Standard normal deviates: pure noise passes this about once in 200 times.
_DEVIATES = 2.6


def has_pattern(residuals: Array) -> NDArray[np.bool_]:
    """One answer for each row of residuals, which are in the order of x."""
    count = residuals.shape[-1]
    lags = max(1, min(_MAX_LAGS, count // 5))
    unit = residuals / np.sqrt(np.vecdot(residuals, residuals))[..., None]
    statistic = sum(
        np.vecdot(unit[..., lag:], unit[..., :-lag]) ** 2
        * count
        * (count + 2)
        / max(count - lag, 1)
        for lag in range(1, lags + 1)
    )
    # Wilson and Hilferty's approximation to the quantile of chi-square.
    spread = 2 / (9 * lags)
    return np.asarray(statistic > lags * (1 - spread + _DEVIATES * spread**0.5) ** 3)
