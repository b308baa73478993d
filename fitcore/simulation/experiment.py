"""An experiment's design, and one sample from it, fitted with the true formula."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from fitcore.arrays import Array, quiet
from fitcore.data.points import LARGEST, Points, make_points
from fitcore.fitting import Fit, FitOptions, fit_points
from fitcore.fitting.least_squares import evaluate_at
from fitcore.simulation.truth import Truth
from fitcore.solvers.refits import refit_many
from fitcore.text import DataError, tr

MAX_POINTS = 10_000
LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class Experiment:
    """Measurements of a true curve, with normal noise, at evenly spaced values of x.

    Parameters
    ----------
    truth
        The curve, from `read_truth`.
    low, high, count
        The ends of the range of x, and the number of points: from 2 to 10,000.
    noise
        The standard deviation of the error that is added to each y.
    seed
        The same seed gives the same samples.
    """

    truth: Truth
    low: float = 0.0
    high: float = 10.0
    count: int = 100
    noise: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise DataError(
                tr(
                    "x runs from {low:g} to {high:g}. Make the end larger than the start.",
                    low=self.low,
                    high=self.high,
                )
            )
        if not -LARGEST < self.low < self.high < LARGEST:
            raise DataError(
                tr("x is too large. Keep both of its ends within {largest:g}.", largest=LARGEST)
            )
        if not 2 <= self.count <= MAX_POINTS:
            raise DataError(
                tr(
                    "There are {count:,} points. Ask for 2 to {most:,}.",
                    count=self.count,
                    most=MAX_POINTS,
                )
            )
        if not 0 <= self.noise < math.inf or self.seed < 0:
            raise DataError(tr("The noise and the seed cannot be negative. Use 0 or more."))
        self.true_y(self.x)  # It refuses a curve that is not finite.

    @cached_property
    def x(self) -> Array:
        return np.linspace(self.low, self.high, self.count)

    @cached_property
    def y(self) -> Array:
        """The true values at `x`."""
        return self.true_y(self.x)

    def true_y(self, x: Array) -> Array:
        y = self.truth(x)
        if (bad := ~np.isfinite(y)).any():
            raise DataError(
                tr(
                    "{text} is not a finite number at x = {x:g}. Change the range of x or "
                    "the parameters.",
                    text=self.truth.text,
                    x=x[bad][0],
                )
            )
        return y

    def generator(self, stream: int = 0) -> np.random.Generator:
        """Stream 0 gives the noise of the samples, one after another."""
        return np.random.default_rng([self.seed, stream])

    @quiet
    def measure(self, generator: np.random.Generator, samples: int) -> Array:
        """The next samples' values of y, a row each."""
        return self.y + self.noise * generator.standard_normal((samples, self.count))

    def points(self) -> Points:
        """The first sample."""
        return make_points(self.x, self.measure(self.generator(), 1)[0])


@dataclass(frozen=True, eq=False)
class Sample:
    experiment: Experiment
    fit: Fit

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"x": self.experiment.x, "y": self.fit.points.y})

    @property
    def error_is_invisible(self) -> bool:
        """Whether fits typically miss the truth by too little to see at the scale of the data."""
        miss = self.experiment.noise * math.sqrt(self.fit.rank / self.fit.n)
        return bool(miss < np.ptp(self.fit.points.y) / 100)

    @property
    def table(self) -> pd.DataFrame:
        """A row a parameter. `covered` tells if its interval holds the truth, if it has one."""
        table = pd.DataFrame(self.fit.confint(LEVEL, "linear"), index=["lower", "upper"]).T
        table = table.assign(
            truth=pd.Series(self.experiment.truth.values),
            estimate=pd.Series(self.fit.params),
            stderr=pd.Series(self.fit.stderr),
        )
        covered = table["truth"].between(table["lower"], table["upper"]).astype("boolean")
        return table.assign(covered=covered.mask(table["stderr"].isna() | self.fit.exact))


def draw_sample(experiment: Experiment) -> Sample:
    """The experiment's first sample, fitted with the true formula from the true values.

    Parameters
    ----------
    experiment
        The truth, the values of x, the noise and the seed.

    Returns
    -------
    Sample

    Examples
    --------
    >>> from fitcore.simulation import read_truth
    >>> sample = draw_sample(Experiment(read_truth("1 + 10x"), noise=0))
    >>> sample.fit.equation
    'y = 1 + 10*x'
    """
    truth, points = experiment.truth, experiment.points()
    options = FitOptions(start={} if truth.model.linear else truth.values)
    fit = fit_points(truth.model, points, options)
    if fit.model.tree is not truth.model.tree:
        # The origin was moved, so these estimates are not of the true formula's parameters.
        problem = replace(fit.problem, tree=truth.model.tree)
        found = {name: float(v[0]) for name, v in refit_many(problem, truth.values).items()}
        fit = evaluate_at(truth.model, points, found, options)
    return Sample(experiment, fit)
