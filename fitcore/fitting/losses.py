"""The losses: what a residual costs. To add one, add an entry to `LOSSES`.

Each function takes `u`, the residuals in units of a robust estimate of their scatter.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array
from fitcore.text import tr_later

# Tukey's constant for 95% of the efficiency of least squares on normal errors.
EFFICIENT = 4.685
# A point that keeps less than this share of its weight is marked as an outlier.
DISCOUNTED = 0.25


@dataclass(frozen=True)
class Rho:
    """A robust loss, as Huber (1981) writes it.

    `value(u)` is the cost, and `weight(u)` is its slope over 2u. `information(u, rank)` gives each
    point the weight under which least squares would have this estimate's covariance. It must be
    in proportion to `weight(u)`, unless the loss has a `corner` at zero; such a loss is finished
    by a linear program. A `convex` loss has one minimum for a linear model.
    """

    value: Callable[[Array], Array]
    weight: Callable[[Array], Array]
    information: Callable[[Array, int], Array]
    convex: bool = False
    corner: bool = False


@dataclass(frozen=True)
class Loss:
    """One way to count residuals. Least squares has no `rho`."""

    method: str = ""  # Sentences that describe the fit for a report, to be passed to `tr`.
    rho: Rho | None = None


def bisquare(u: Array, limit: float = EFFICIENT) -> Array:
    """Tukey's loss: u² near zero, and constant past the limit."""
    share = np.minimum((u / limit) ** 2, 1)
    return np.asarray(limit**2 * share * (1 - share + share**2 / 3))


def bisquare_weight(u: Array, limit: float = EFFICIENT) -> Array:
    return np.asarray((1 - np.minimum((u / limit) ** 2, 1)) ** 2)


def _bisquare_information(u: Array, rank: int) -> Array:
    """The weighted covariance of Yohai, Stahel and Zamar (1991), with Huber's correction.

    Only the points that keep some weight count towards the degrees of freedom.
    """
    weights = bisquare_weight(u)
    kept = weights > 0
    count, share = int(kept.sum()), (u[kept] / EFFICIENT) ** 2
    slopes = (1 - share) * (1 - 5 * share)
    correction = 1 + rank / count * slopes.var() / slopes.mean() ** 2
    variance = np.sum((u * weights) ** 2) / max(count - rank, 1) * (correction / slopes.mean()) ** 2
    return np.asarray(weights / weights[kept].mean() / variance)


def _absolute_information(u: Array, rank: int) -> Array:
    """From the density of the residuals at their median (McKean and Schrader, 1984).

    The curve passes through `rank` of the points, whose residuals say nothing of the scatter.
    """
    rest = np.sort(u[np.argsort(np.abs(u))[rank:]])
    count, z = len(rest), 1.96
    place = max((count + 1) / 2 - z * math.sqrt(count) / 2, 1)
    low, high = np.interp([place, count + 1 - place], np.arange(1, count + 1), rest)
    sparsity = (high - low) * (count + 1) / (count + 1 - 2 * place) / 2
    return np.full(len(u), sparsity**-2)


BISQUARE = Rho(bisquare, bisquare_weight, _bisquare_information)

LOSSES = {
    "squares": Loss(),
    "bisquare": Loss(
        tr_later(
            "The curve is an MM estimate: it minimises Tukey's bisquare loss, tuned to 95% "
            "efficiency, from a start that resists outliers. Points far from the curve carry "
            "little or no weight."
        ),
        BISQUARE,
    ),
    "absolute": Loss(
        tr_later(
            "The curve minimises the sum of the absolute residuals. Its standard errors come "
            "from the density of the residuals near zero."
        ),
        Rho(
            lambda u: 2 * np.abs(u),
            lambda u: 1 / np.maximum(np.abs(u), 1e-6),
            _absolute_information,
            convex=True,
            corner=True,
        ),
    ),
}
