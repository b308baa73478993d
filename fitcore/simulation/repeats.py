"""The same experiment many times over, with new noise each time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from fitcore.arrays import Array, Mask, quiet
from fitcore.fitting import FitOptions, critical_value
from fitcore.formula import evaluate
from fitcore.progress import checkpoint
from fitcore.simulation.experiment import LEVEL, Sample
from fitcore.solvers.refits import refit_samples
from fitcore.text import FitError, listed, tr

MAX_REPEATS = 1000
FAN_CURVES = 100
# A batch stays small enough for the processor's cache.
_BATCH_VALUES, _MAX_BATCH = 20_000, 100
# With small batches, nonlinear refits spend most of their time asking the system for memory.
_NONLINEAR_BATCH_VALUES = 400_000
_FAN_STEPS = 120

# From samples of y, a row each, to their estimates, standard errors and curves.
Refit = Callable[[Array], tuple[Array, Array, Array]]


@dataclass(frozen=True, eq=False)
class SamplingDistribution:
    """One parameter over the repeats.

    Each interval, from `lower` to `upper`, is the estimate plus or minus t standard errors, and
    `hits` tells which hold the truth. `intervals` counts the repeats that gave one. The mean, the
    standard deviation and the median standard error are over those repeats.
    """

    truth: float
    estimates: Array
    lower: Array
    upper: Array
    hits: Mask
    intervals: int
    mean: float
    deviation: float
    typical_stderr: float

    @property
    def caught(self) -> int:
        """How many intervals hold the truth."""
        return int(self.hits.sum())

    def histogram(self) -> tuple[Array, Array, int]:
        """Counts, their bins' edges, and how many wild estimates lie beyond them."""
        values = self.estimates[np.isfinite(self.estimates)]
        low, high = np.percentile(values, [25, 75])
        near = values[np.abs(values - (low + high) / 2) <= 4 * (high - low)]
        bins = max(round(len(near) ** 0.5), 5)
        edges = np.unique(np.linspace(near.min(), np.nextafter(near.max(), np.inf), bins + 1))
        return np.histogram(near, edges)[0].astype(float), edges, len(values) - len(near)


@dataclass(frozen=True, eq=False)
class Repeats:
    """`estimates` and `stderr` have a row a repeat, NaN where it failed; the first is the sample.

    `fan` holds the first repeats' curves along `grid`.
    """

    sample: Sample
    estimates: Array
    stderr: Array
    grid: Array
    fan: Array

    def __len__(self) -> int:
        return len(self.estimates)

    @quiet
    def spread(self, name: str) -> SamplingDistribution:
        """How one parameter's estimates vary, and how often their intervals hold the truth.

        Parameters
        ----------
        name
            The parameter, as the true formula names it.

        Returns
        -------
        SamplingDistribution
        """
        fit = self.sample.fit
        fit.model.require(name)
        truth = self.sample.experiment.truth.values[name]
        column = fit.model.params.index(name)
        estimates, stderr = self.estimates[:, column], self.stderr[:, column]
        reach = critical_value(LEVEL, fit.t_dof) * stderr
        good = np.isfinite(estimates + stderr)
        if good.sum() < 2:
            raise FitError(
                tr(
                    "The repeats gave no estimates of {name}. Add points or lower the noise.",
                    name=name,
                )
            )
        return SamplingDistribution(
            truth,
            estimates,
            estimates - reach,
            estimates + reach,
            hits=good & (np.abs(estimates - truth) <= reach),
            intervals=int(good.sum()),
            mean=float(estimates[good].mean()),
            deviation=float(estimates[good].std(ddof=1)),
            typical_stderr=float(np.median(stderr[good])),
        )


@quiet
def repeat(sample: Sample, count: int) -> Repeats:
    """Draw and fit many samples. A nonlinear fit finds the minimum nearest to the truth.

    Parameters
    ----------
    sample
        The first sample, from `draw_sample`.
    count
        How many samples to fit, from 2 to 1,000.

    Returns
    -------
    Repeats

    Examples
    --------
    >>> from fitcore.simulation import Experiment, draw_sample, read_truth
    >>> sample = draw_sample(Experiment(read_truth("1 + 10x")))
    >>> repeat(sample, 200).spread("b").intervals
    200
    """
    _check_repeatable(sample, count)
    experiment, fit = sample.experiment, sample.fit
    grid = np.linspace(experiment.low, experiment.high, _FAN_STEPS)
    method = _by_projection if fit.model.linear else _by_gauss_newton
    if not fit.plain or replace(fit.options, start={}) != FitOptions():
        method = _one_by_one
    refit, generator = method(sample, grid), experiment.generator()
    values = _NONLINEAR_BATCH_VALUES if method is _by_gauss_newton else _BATCH_VALUES
    size = min(values // experiment.count, _MAX_BATCH)
    parts = []
    for done in range(0, count, size):
        parts.append(refit(experiment.measure(generator, min(size, count - done))))
        checkpoint(min(done + size, count) / count)
    estimates, stderr, fan = map(np.concatenate, zip(*parts, strict=True))
    return Repeats(sample, estimates, stderr, grid, fan[:FAN_CURVES].copy())


def _check_repeatable(sample: Sample, count: int) -> None:
    fit = sample.fit
    if not 2 <= count <= MAX_REPEATS:
        raise FitError(
            tr("There are {count:,} repeats. Ask for 2 to {most:,}.", count=count, most=MAX_REPEATS)
        )
    if fit.n <= len(fit.params):
        raise FitError(tr("There are as many parameters as points, so no intervals. Add points."))
    if fit.exact:
        raise FitError(tr("With so little noise every repeat would be the same. Add some noise."))
    if fit.model.linear and fit.tangled:
        raise FitError(
            tr(
                "The points cannot tell {names} apart. Take one of them out of the formula.",
                names=listed(fit.tangled),
            )
        )


def _by_projection(sample: Sample, grid: Array) -> Refit:
    """Every sample has the same columns, so one factorisation serves them all."""
    fit = sample.fit
    basis, factor = fit.whitened(fit.x, fit.n), fit.unscaled_root
    params, errors = np.array(list(fit.params.values())), np.hypot.reduce(factor, axis=1, initial=0)
    fitted, curve, grid_basis = fit.fitted, fit.predict(grid), fit.whitened({"x": grid}, len(grid))

    def refit(y: Array) -> tuple[Array, Array, Array]:
        gaps = y - fitted
        along = gaps @ basis
        gaps -= along @ basis.T
        scale = np.sqrt(np.vecdot(gaps, gaps) / fit.dof)
        return params + along @ factor.T, np.outer(scale, errors), curve + along @ grid_basis.T

    return refit


def _by_gauss_newton(sample: Sample, grid: Array) -> Refit:
    """A whole batch of samples takes its steps together, from the true values."""
    truth = sample.experiment.truth

    def refit(y: Array) -> tuple[Array, Array, Array]:
        estimates, stderr = refit_samples(sample.fit.problem, truth.values, y)
        at = dict(zip(truth.values, estimates.T[..., None], strict=True))
        return estimates, stderr, evaluate(truth.model.tree, {"x": grid, **at})

    return refit


def _one_by_one(sample: Sample, grid: Array) -> Refit:
    """The short cuts know only least squares with every parameter free. This keeps any option."""

    def refit(y: Array) -> tuple[Array, Array, Array]:
        fits = [sample.fit.refit_points(replace(sample.fit.points, y=row)) for row in y]
        return (
            np.array([list(fit.params.values()) for fit in fits]),
            np.array([list(fit.stderr.values()) for fit in fits]),
            np.array([fit.predict(grid) for fit in fits]),
        )

    return refit
