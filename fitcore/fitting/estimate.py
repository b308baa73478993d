"""What a fit keeps when it is more than plain least squares on its own points."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fitcore.arrays import Array
from fitcore.data.points import Points
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.options import FitOptions
from fitcore.fitting.scatter import SCATTERS
from fitcore.text import listed, sentences, tr, tr_later

if TYPE_CHECKING:
    from fitcore.fitting.result import Fit


@dataclass(frozen=True, eq=False)
class Estimate:
    """The outcome of a method other than least squares.

    The covariance is that of least squares at the places `x` (by symbol), with the weights
    `information`. The sum of `costs` was minimised. A robust loss has its own `scale`, and a
    distribution other than the normal its own `loglik`.
    """

    x: Mapping[str, Array]
    information: Array
    costs: Array
    scale: float | None = None
    loglik: float | None = None
    robust_weights: Array | None = None

    def take(self, rows: slice, predictors: Iterable[str]) -> "Estimate":
        """One group's part of a joint estimate."""
        x = {name: self.x[name][rows] for name in predictors}
        shares = None if self.robust_weights is None else self.robust_weights[rows]
        return Estimate(x, self.information[rows], self.costs[rows], self.scale, None, shares)


class Joint(NamedTuple):
    """The fit of several groups at once, and one group's place in it.

    `names` has the joint fit's name for each of the group's parameters, and `rows` its points.
    """

    fit: "Fit"
    names: Mapping[str, str]
    groups: Mapping[Hashable, Points]
    group: Hashable
    rows: slice


_ORTHOGONAL = tr_later(
    "Both x and y are uncertain, so the curve minimises the squared distances to the "
    "points, in units of their uncertainties (orthogonal distance regression; for a "
    "line, York's method)."
)
_LIKELIHOODS = ("loglik", "aic", "aicc", "bic")


def method_text(points: Points, options: FitOptions, joint: bool = False) -> str:
    """How the fit differs from least squares on one series."""
    return sentences(
        tr(_ORTHOGONAL) if points.sigma_x else "",
        tr(SCATTERS[options.scatter].method),
        tr(LOSSES[options.loss].method),
        tr("The groups were fitted together, sharing {shared}.", shared=listed(options.shared))
        if joint
        else "",
    )


def inapplicable_scores(points: Points, options: FitOptions, joint: bool) -> dict[str, str]:
    """The scores that mean nothing for such a fit, each with the reason."""
    reasons: dict[str, str] = {}
    if joint:
        reason = tr("The groups share parameters, so this score belongs to their joint fit.")
        reasons |= dict.fromkeys(("adjusted_r2", *_LIKELIHOODS), reason)
    if method_text(points, options):
        reason = tr("R² judges the squares in y, which this fit does not minimise.")
        reasons |= dict.fromkeys(("r2", "adjusted_r2"), reason)
    if LOSSES[options.loss].rho:
        reason = tr("Chi-square counts outliers in full, which a robust fit does not.")
        reasons |= dict.fromkeys(("chi2", "reduced_chi2"), reason)
        reason = tr(
            "A robust fit assumes no distribution for the scatter, so it has no likelihood."
        )
        reasons |= dict.fromkeys(_LIKELIHOODS, reason)
    return reasons
