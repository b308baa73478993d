"""Polynomials of rising degree, scored on the sample that they were fitted to and on a new one."""

from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.fitting import Fit, fit_points
from fitcore.fitting.catalogue import MAX_DEGREE
from fitcore.simulation.experiment import Experiment

FRESH_POINTS = 2000
# Errors that differ by this share of y differ only by rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Overfitting:
    """`fits` and both errors go by degree, from 0. An error is a root mean square."""

    fits: list[Fit]
    sample_error: Array
    fresh_error: Array
    fresh_x: Array
    fresh_y: Array

    @property
    def best(self) -> int:
        """The lowest degree that does best on the fresh points, rounding error aside."""
        slack = _ROUNDING * np.abs(self.fresh_y).max()
        return int(np.argmax(self.fresh_error <= self.fresh_error.min() + slack))


@quiet
def overfit(experiment: Experiment) -> Overfitting:
    """The fresh points lie at random within the same range, and have noise of their own."""
    points, generator = experiment.points(), experiment.generator(1)
    x = generator.uniform(experiment.low, experiment.high, FRESH_POINTS)
    y = experiment.true_y(x) + experiment.noise * generator.standard_normal(FRESH_POINTS)
    degrees = range(min(MAX_DEGREE + 1, len(np.unique(experiment.x))))
    fits = [fit_points(f"polynomial {degree}" if degree else "mean", points) for degree in degrees]
    fresh = [np.sqrt(np.mean((y - fit.predict(x)) ** 2)) for fit in fits]
    return Overfitting(fits, np.array([fit.rmse for fit in fits]), np.array(fresh), x, y)
