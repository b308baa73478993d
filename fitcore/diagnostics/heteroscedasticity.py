"""Whether the residuals' spread changes along an axis.

The test is the likelihood ratio for a variance that changes by a steady factor from rank to rank,
or from the middle outwards. It is scaled down for heavy tails, which would pass for uneven spread.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, Index, quiet
from fitcore.diagnostics.lack_of_fit import FITTED, Evidence, axes
from fitcore.fitting.result import Fit

_BINS = 48
# The log of the ratio of the variances at the two extremes.
_RATES = np.linspace(-8, 8, 321)


@quiet
def heteroscedasticity(
    fit: Fit, standardised: Array, kept: NDArray[np.bool_]
) -> list[tuple[Evidence, str]]:
    """Each test of the kept points, with where the scatter is widest: high, low, ends or middle.

    `size` is the ratio of the widest standard deviation to the narrowest.
    """
    squares = standardised[kept] ** 2
    along = axes(fit)
    count = len(along.keys() - {FITTED})
    found = []
    for name, values in along.items():
        groups = _groups(values[kept])
        sums = [np.bincount(groups, weights) for weights in (None, squares, squares * squares)]
        counts, totals, fourths = (each[sums[0] > 0].astype(float) for each in sums)
        rank = (np.cumsum(counts) - counts / 2) / len(squares)
        if count == 1:
            shares = (0.2, 0.0) if name == FITTED else (0.6, 0.2)
        else:
            shares = (0.5, 0.0) if name == FITTED else (0.5 / count, 0.0)
        profiles = {("low", "high"): rank, ("middle", "ends"): np.abs(rank - 0.5)}
        for (places, profile), share in zip(profiles.items(), shares, strict=True):
            if share and np.ptp(profile) > 1e-9:
                p, rate = _ratio_test(profile, counts, totals, fourths, fit.dof / fit.n)
                found.append((Evidence(p / share, math.exp(abs(rate) / 2), name), places[rate > 0]))
    return found


def _groups(values: Array) -> Index:
    """Bins of equal counts, in which equal values stay together."""
    ordered = np.sort(values)
    edges = ordered[np.linspace(0, len(values), _BINS, endpoint=False).astype(int)]
    return np.searchsorted(edges, values, side="right")


def _ratio_test(
    profile: Array, counts: Array, totals: Array, fourths: Array, freedom: float
) -> tuple[float, float]:
    n = counts.sum()
    profile = (profile - counts @ profile / n) / np.ptp(profile)
    scales = np.exp(-np.outer(_RATES, profile))
    best = int(np.argmin(scales @ totals))
    total = scales[best] @ totals
    if not total > 0:
        return 1.0, 0.0
    kurtosis = n * (scales[best] ** 2 @ fourths) / total**2
    # Residuals that share few degrees of freedom move together, which would also pass for it.
    statistic = n * math.log(totals.sum() / total) * freedom / max((kurtosis - 1) / 2, 1)
    return math.erfc(math.sqrt(max(statistic, 0) / 2)), float(_RATES[best])
