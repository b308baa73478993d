"""How the scatter of y depends on the curve: the variance functions and deviances of generalised
linear models (McCullagh and Nelder, 1989), which serve for any formula."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array
from fitcore.data.points import Points, refuse_rows
from fitcore.text import tr, tr_later


@dataclass(frozen=True)
class Distribution:
    """A distribution for y, whose variance is `variance(mu)` times a constant.

    `floor(y)` is the least mean that is used. Below it the variance stays at the floor's, so that
    a curve which strays to zero or beyond has a finite deviance that leads it back.
    """

    variance: Callable[[Array], Array]
    deviance: Callable[[Array, Array], Array]
    loglik: Callable[[Array, Array, Array], float]
    floor: Callable[[Array], Array]
    check: Callable[[Points], None]
    known_scale: bool


@dataclass(frozen=True)
class Scatter:
    """One way in which y may scatter. Even scatter has no `family`: it is normal."""

    method: str = ""  # Sentences that describe the fit for a report, to be passed to `tr`.
    family: Distribution | None = None


def _gamma_deviance(y: Array, mu: Array) -> Array:
    share = (y - mu) / mu
    return 2 * (share - np.where(share > -0.5, np.log1p(share), np.log(y / mu)))


def _gamma_loglik(y: Array, mu: Array, weights: Array) -> float:
    """With the dispersion at deviance/n, as in R."""
    from scipy import special  # Importing SciPy takes longer than most fits.

    deviances = _gamma_deviance(y, mu)
    shape = weights * len(y) / (weights @ deviances)
    stirling = np.log(shape / (2 * math.pi)) / 2 - 1 / (12 * shape)
    constant = np.where(shape > 1e4, stirling, shape * (np.log(shape) - 1) - special.gammaln(shape))
    return float(np.sum(constant - shape * deviances / 2 - np.log(y)))


def _check_shares(points: Points) -> None:
    advice = tr("Scatter cannot be a share of it: leave out such points, or use even scatter.")
    refuse_rows(points.rows[points.y == 0], tr("scatter is 'proportional', but y is zero"), advice)
    negative = points.y < 0
    odd = negative if 2 * negative.sum() <= len(points) else ~negative
    refuse_rows(points.rows[odd], tr("scatter is 'proportional', but y has the other sign"), advice)


def _poisson_deviance(y: Array, mu: Array) -> Array:
    share = (y - mu) / mu
    logs = np.where(share > -0.5, np.log1p(share), np.log(y / mu))
    return 2 * (np.where(y > 0, y * logs, 0) - (y - mu))


def _poisson_loglik(y: Array, mu: Array, weights: Array) -> float:
    """The weights are numbers of trials, whose total is a count too."""
    from scipy import special

    total, expected = weights * y, weights * mu
    return float(np.sum(special.xlogy(total, expected) - expected - special.gammaln(total + 1)))


def _check_counts(points: Points) -> None:
    total = points.y if points.weights is None else points.y * points.weights
    refuse_rows(
        points.rows[(total < 0) | (np.abs(total - np.round(total)) > 1e-9 * (1 + total))],
        tr("scatter is 'counts', but y is not a whole number from 0 upwards"),
        tr("Fit the raw counts, with any background or counting time in the formula."),
    )


SCATTERS = {
    "even": Scatter(),
    "proportional": Scatter(
        tr_later(
            "The standard deviation of y was taken to be a constant share of the curve's "
            "value, and the curve was fitted by maximum likelihood for the gamma "
            "distribution."
        ),
        Distribution(
            variance=np.square,
            deviance=_gamma_deviance,
            loglik=_gamma_loglik,
            floor=lambda y: 1e-3 * y,
            check=_check_shares,
            known_scale=False,
        ),
    ),
    "counts": Scatter(
        tr_later(
            "The values of y were taken to be counts, and the curve was fitted by maximum "
            "likelihood for the Poisson distribution."
        ),
        Distribution(
            variance=lambda mu: mu,
            deviance=_poisson_deviance,
            loglik=_poisson_loglik,
            floor=lambda y: np.where(y > 0, 1e-20, 1e-7),
            check=_check_counts,
            known_scale=True,
        ),
    ),
}
