"""Gradient descent on a line's sum of squares, in standardised coordinates.

With x and y in standard deviations from their means, the mean square of the line `u*x + v` is
`1 - r^2 + (u - r)^2 + v^2` for any data. A step multiplies the distance from the minimum by
`1 - 2*rate`, so every rate below 1 converges and every rate above it diverges.
"""

import math
from typing import Literal

from fitcore.teaching.sums import CentredSums

MAX_STEPS = 1000
# Distances from the minimum, in standard deviations.
_CONVERGED = 1e-5
_DIVERGED = 8.0
# At a rate of exactly 1 the line oscillates for ever, so only this many steps are shown.
_MAX_OSCILLATIONS = 12

# "undecided" is convergence where x has one value, and so no slope is best.
Outcome = Literal["converged", "undecided", "diverged", "oscillating", "unfinished"]


def descend(
    sums: CentredSums, slope: float, height: float, rate: float
) -> tuple[list[tuple[float, float]], Outcome]:
    """The slope and the height at the centre after each step from these, and how the steps end."""
    slope_scale = sums.y_scale / sums.x_scale
    steps: list[tuple[float, float]] = []
    for count in range(MAX_STEPS):
        # The gradient of the standardised mean square.
        du = 2 * (slope - sums.slope) / slope_scale if sums.sxx else 0.0
        dv = 2 * (height - sums.y) / sums.y_scale
        distance = math.hypot(du, dv) / 2
        if distance < _CONVERGED:
            return steps, "converged" if sums.sxx else "undecided"
        if rate > 1 and distance > _DIVERGED and count >= 3:
            break
        if rate == 1 and count == _MAX_OSCILLATIONS:
            return steps, "oscillating"
        slope -= rate * du * slope_scale
        height -= rate * dv * sums.y_scale
        steps.append((slope, height))
    return steps, "diverged" if rate > 1 else "unfinished"
