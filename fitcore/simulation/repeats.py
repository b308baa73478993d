"""The same experiment many times over, with new noise each time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.fitting.distributions import critical_value
from fitcore.formula import Program, derivative, evaluate
from fitcore.simulation.experiment import LEVEL, Sample
from fitcore.solvers.repeat import refit_many
from fitcore.text.errors import FitError

MAX_REPEATS = 1000
FAN_CURVES = 100
# A batch stays small enough for the processor's cache, yet has enough repeats to share its set-up.
_BATCH_VALUES, _BATCH_REPEATS = 20_000, (8, 100)
_FAN_STEPS = 120


class Spread(NamedTuple):
    """One parameter over the repeats. `caught` is out of `intervals`, the repeats that gave one."""

    truth: float
    estimates: Array
    lower: Array
    upper: Array
    hits: NDArray[np.bool_]
    caught: int
    intervals: int
    mean: float
    deviation: float
    typical_stderr: float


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
    def spread(self, name: str) -> Spread:
        fit, truth = self.sample.fit, self.sample.experiment.truth.values[name]
        column = fit.model.params.index(name)
        estimates, stderr = self.estimates[:, column], self.stderr[:, column]
        reach = critical_value(LEVEL, fit.n - len(fit.params)) * stderr
        hits, good = np.abs(estimates - truth) <= reach, np.isfinite(estimates + stderr)
        if good.sum() < 2:
            raise FitError(
                f"The repeats gave no estimates of {name}. Add points or lower the noise."
            )
        return Spread(
            truth,
            estimates,
            estimates - reach,
            estimates + reach,
            hits,
            caught=int((hits & good).sum()),
            intervals=int(good.sum()),
            mean=float(estimates[good].mean()),
            deviation=float(estimates[good].std(ddof=1)),
            typical_stderr=float(np.median(stderr[good])),
        )

    def histogram(self, name: str) -> tuple[Array, Array, int]:
        """Counts, their bins' edges, and how many wild estimates lie beyond them."""
        spread = self.spread(name)
        values = spread.estimates[np.isfinite(spread.estimates)]
        low, high = np.percentile(values, [25, 75])
        near = values[np.abs(values - (low + high) / 2) <= 4 * (high - low)]
        bins = max(round(len(near) ** 0.5), 5)
        edges = np.unique(np.linspace(near.min(), np.nextafter(near.max(), np.inf), bins + 1))
        return np.histogram(near, edges)[0].astype(float), edges, len(values) - len(near)


@quiet
def repeat(
    sample: Sample, count: int, progress: Callable[[float], object] | None = None
) -> Repeats:
    """Draw and fit `count` samples. `progress` is told the share that is done.

    A nonlinear fit starts from the truth, so it finds the minimum nearest to that.
    """
    _refuse_pointless(sample, count)
    experiment, fit = sample.experiment, sample.fit
    grid = np.linspace(experiment.low, experiment.high, _FAN_STEPS)
    refit = _project if fit.model.linear else _descend
    generator = experiment.generator()
    size = int(np.clip(_BATCH_VALUES // experiment.count, *_BATCH_REPEATS))
    parts = []
    for done in range(0, count, size):
        parts.append(refit(sample, experiment.measure(generator, min(size, count - done)), grid))
        if progress is not None:
            progress(min(done + size, count) / count)
    estimates, stderr, fan = map(np.concatenate, zip(*parts, strict=True))
    return Repeats(sample, estimates, stderr, grid, fan[:FAN_CURVES].copy())


def _refuse_pointless(sample: Sample, count: int) -> None:
    fit = sample.fit
    if not 2 <= count <= MAX_REPEATS:
        raise FitError(f"There are {count:,} repeats. Ask for 2 to {MAX_REPEATS:,}.")
    if fit.n <= len(fit.params):
        raise FitError("There are as many parameters as points, so no intervals. Add points.")
    if fit.exact:
        raise FitError("With so little noise every repeat would be the same. Add some noise.")
    if fit.model.linear and fit.solution.tangled:
        raise FitError(
            f"The points cannot tell {' and '.join(fit.solution.tangled)} apart. "
            "Take one of them out of the formula."
        )


def _project(sample: Sample, y: Array, grid: Array) -> tuple[Array, Array, Array]:
    """Every sample has the same columns, so one factorisation serves them all."""
    fit = sample.fit
    basis, factor = fit.whitened(fit.problem.x, fit.n), fit.solution.factor
    gaps = y - fit.fitted
    along = gaps @ basis
    gaps -= along @ basis.T
    scale = np.sqrt(np.vecdot(gaps, gaps) / fit.dof)
    return (
        np.array(list(fit.params.values())) + along @ factor.T,
        np.outer(scale, np.hypot.reduce(factor, axis=1, initial=0)),
        fit.predict(grid) + along @ fit.whitened({"x": grid}, len(grid)).T,
    )


def _descend(sample: Sample, y: Array, grid: Array) -> tuple[Array, Array, Array]:
    truth, x = sample.experiment.truth, sample.experiment.x
    tree = truth.model.tree
    found = refit_many(replace(sample.fit.problem, y=y), truth.values)
    at = {name: found[name][:, None] for name in truth.values}
    curve, *columns = Program([tree, *(derivative(tree, name) for name in at)])({"x": x, **at})
    gaps = y - curve
    scale = np.sqrt(np.vecdot(gaps, gaps) / (len(x) - len(at)))
    slopes = np.stack(np.broadcast_arrays(*columns, y)[:-1], axis=1)
    slopes[~np.isfinite(slopes)] = 0
    sizes = np.abs(slopes).max(axis=2, keepdims=True)
    slopes /= np.where(sizes, sizes, 1)
    _, singular, right = np.linalg.svd(np.linalg.qr(slopes.mT, mode="r"))
    stderr = np.linalg.norm(right / singular[:, :, None], axis=1) / sizes[..., 0] * scale[:, None]
    stderr[singular[:, -1] <= 1e-13 * singular[:, 0]] = np.nan
    return np.hstack(list(at.values())), stderr, evaluate(tree, {"x": grid, **at})
