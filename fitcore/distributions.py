"""Student's t, which is the normal distribution when its degrees of freedom are infinite."""

import math

from fitcore.errors import FitError


def critical_value(level: float, dof: float) -> float:
    """How many standard errors each side of an estimate cover `level` of the cases."""
    from scipy import special  # Importing SciPy takes longer than most fits.

    if not 0 < level < 1:
        raise FitError(f"The level is {level}. It must lie between 0 and 1, as 0.95 does.")
    tail = (1 + level) / 2
    return float(special.ndtri(tail) if math.isinf(dof) else special.stdtrit(dof, tail))


def two_sided_p(t: float, dof: float) -> float:
    from scipy import special

    return 2 * float(special.ndtr(-abs(t)) if math.isinf(dof) else special.stdtr(dof, -abs(t)))
