"""Student's t (the normal distribution, when its degrees of freedom are infinite) and F."""

import math
from numbers import Real

from fitcore.text.errors import FitError


def critical_value(level: float, dof: float) -> float:
    """How many standard errors each side of an estimate cover `level` of the cases."""
    from scipy import special  # Importing SciPy takes longer than most fits.

    if not (isinstance(level, Real) and 0 < level < 1):
        raise FitError(f"The level is {level}. It must lie between 0 and 1, as 0.95 does.")
    tail = (1 + level) / 2
    return float(special.ndtri(tail) if math.isinf(dof) else special.stdtrit(dof, tail))


def two_sided_p(t: float, dof: float) -> float:
    from scipy import special

    return 2 * float(special.ndtr(-abs(t)) if math.isinf(dof) else special.stdtr(dof, -abs(t)))


def extra_squares_test(simpler: float, larger: float, extra: int, dof: int) -> tuple[float, float]:
    """F and its p, from the sums of squares of a model and of one with `extra` more parameters."""
    from scipy import special

    f = max(simpler - larger, 0) / extra / (larger / dof) if larger else math.inf
    return f, float(special.fdtrc(extra, dof, f))
