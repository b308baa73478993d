"""Student's t and F, which with infinite degrees of freedom are the normal and chi-square."""

import math
from numbers import Real

import numpy as np

from fitcore.arrays import Array
from fitcore.text import FitError, tr

# A test is called significant where its p is below this.
SIGNIFICANCE = 0.05


def critical_value(level: float, dof: float) -> float:
    """How many standard errors each side of an estimate cover `level` of the cases."""
    from scipy import special  # Importing SciPy takes longer than most fits.

    if not (isinstance(level, Real) and 0 < level < 1):
        raise FitError(
            tr("The level is {level}. It must lie between 0 and 1, as 0.95 does.", level=level)
        )
    if level < 0.5:
        raise FitError(
            tr(
                "The level is {level:g}, so the interval would usually miss. For a "
                "{percent:g}% interval, give the level {meant:g}.",
                level=level,
                percent=100 - 100 * level,
                meant=1 - level,
            )
        )
    tail = (1 + level) / 2
    return float(special.ndtri(tail) if math.isinf(dof) else special.stdtrit(dof, tail))


def two_sided_p(t: float, dof: float) -> float:
    from scipy import special

    return 2 * float(special.ndtr(-abs(t)) if math.isinf(dof) else special.stdtr(dof, -abs(t)))


def extra_squares_test(
    simpler: float, larger: float, extra: int, dof: float
) -> tuple[float, float]:
    """F and its p, from the sums of squares of a model and of one with `extra` more parameters.

    An infinite `dof` says that the scale is known to be one.
    """
    from scipy import special

    gain = max(simpler - larger, 0)
    if math.isinf(dof):
        return gain / extra, float(special.chdtrc(extra, gain))
    f = gain / extra / (larger / dof) if larger else math.inf
    return f, float(special.fdtrc(extra, dof, f))


def count_limits(mean: Array, variance: Array, level: float) -> tuple[Array, Array]:
    """The counts that hold at least `level` of a Poisson variable whose mean has this variance.

    With a gamma distribution for the mean, the count is negative binomial.
    """
    from scipy import special

    mean = np.maximum(mean, 1e-100)
    extra = np.clip(variance / mean, 1e-6, 1e100)
    size, chance = mean / extra, 1 / (1 + extra)

    def quantile(share: float) -> Array:
        exact = np.where(chance**size >= share, 0, np.ceil(special.nbdtrik(share, size, chance)))
        normal = np.round(mean + special.ndtri(share) * np.sqrt(mean + variance))
        return np.maximum(np.where(mean < 1e6, exact, normal), 0)

    return quantile((1 - level) / 2), quantile((1 + level) / 2)
