"""Gradient descent on a line's sum of squares, in standardised coordinates.

With x and y in standard deviations from their means, the mean square of the line `u*x + v` is
`1 - r^2 + (u - r)^2 + v^2` for any data. A step multiplies the distance from the minimum by
`1 - 2*rate`, so every rate below 1 converges and every rate above it diverges.
"""

import math
from dataclasses import dataclass
from typing import Literal

from fitcore.teaching.sums import CentredSums
from fitcore.text import tr

MAX_STEPS = 1000
# Distances from the minimum, in standard deviations.
_ARRIVED = 1e-5
_LOST = 8.0
_SWINGS = 12


@dataclass(frozen=True)
class Descent:
    """`steps` holds the slope, and the height at the centre, after each step."""

    steps: tuple[tuple[float, float], ...]
    outcome: Literal["converged", "undecided", "diverged", "swinging", "unfinished"]

    @property
    def verdict(self) -> str:
        return {
            "converged": tr("Converged: the ground is flat here, at the best line."),
            "undecided": tr("The ground is flat here, but with one value of x no slope is best."),
            "diverged": tr(
                "Diverging: each step overshoots, and the sum grows. Use a rate below 1."
            ),
            "swinging": tr("Each step jumps right across the valley. Use a rate below 1."),
            "unfinished": tr("Still on the way down. A rate nearer 0.5 is quicker."),
        }[self.outcome]


def descend(sums: CentredSums, slope: float, height: float, rate: float) -> Descent:
    """Walk downhill from the line with this slope and this height at the centre."""
    slope_scale = sums.y_scale / sums.x_scale
    steps: list[tuple[float, float]] = []
    for count in range(MAX_STEPS):
        # The gradient of the standardised mean square.
        du = 2 * (slope - sums.slope) / slope_scale if sums.sxx else 0.0
        dv = 2 * (height - sums.y) / sums.y_scale
        distance = math.hypot(du, dv) / 2
        if distance < _ARRIVED:
            return Descent(tuple(steps), "converged" if sums.sxx else "undecided")
        if rate > 1 and distance > _LOST and count >= 3:
            break
        if rate == 1 and count == _SWINGS:
            return Descent(tuple(steps), "swinging")
        slope -= rate * du * slope_scale
        height -= rate * dv * sums.y_scale
        steps.append((slope, height))
    return Descent(tuple(steps), "diverged" if rate > 1 else "unfinished")
