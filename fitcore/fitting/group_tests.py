"""Whether groups need separate curves: the extra sum of squares F test.

For a linear model it is exact, and the same as comparing a regression that has every interaction
with one that has fewer.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fitcore.fitting.distributions import SIGNIFICANCE, extra_squares_test
from fitcore.fitting.result import Fit
from fitcore.fitting.scatter import SCATTERS
from fitcore.text import format_number, listed, sentences, state_p, tr


@dataclass(frozen=True, eq=False)
class GroupTest:
    """A simpler fit, `shared`, against wholly separate curves.

    `fits` has each group's fit, which is its part of the joint one if the parameters in `sharing`
    are shared. With none, the simpler fit is one curve for all. `sums` are the deviances of the
    simpler fit and of the separate curves. `reason` says why `f` is NaN.
    """

    fits: Mapping[Any, Fit]
    shared: Fit
    sharing: tuple[str, ...]
    sums: tuple[float, float]
    f: float
    dof: tuple[int, float]
    p: float
    reason: str = ""

    @property
    def statistic(self) -> str:
        extra, left = self.dof
        if math.isinf(left):
            return f"χ²({extra}) = {format_number(self.f * extra)}, {state_p(self.p)}"
        return f"F({extra}, {left}) = {format_number(self.f)}, {state_p(self.p)}"

    @property
    def verdict(self) -> str:
        if self.reason:
            return sentences(tr("The groups cannot be tested."), self.reason)
        if self.sharing and self.p < SIGNIFICANCE:
            return tr(
                "The data speak against sharing {sharing}: separate curves fit better "
                "than chance would explain.",
                sharing=listed(self.sharing),
            )
        if self.sharing:
            return tr("These data do not rule out sharing {sharing}.", sharing=listed(self.sharing))
        if self.p < SIGNIFICANCE:
            return tr("The curves differ: separate curves fit better than chance would explain.")
        return tr("No clear difference: these data do not rule out one shared curve.")

    @property
    def assumption(self) -> str:
        if math.isinf(self.dof[1]):
            return tr("The likelihood-ratio test assumes independent counts. It is approximate.")
        if self.shared.weights is None:
            text = tr("The F test assumes independent points and equal scatter in every group.")
        elif self.shared.options.scatter != "even":
            text = tr(
                "The F test assumes independent points and the same relative scatter throughout."
            )
        else:
            text = tr(
                "The F test assumes independent points and scatter in proportion to the "
                "uncertainties."
            )
        if not self.shared.model.linear:
            return sentences(text, tr("It is approximate for a nonlinear model."))
        return sentences(
            text, "" if self.shared.plain else tr("It is approximate for this method.")
        )

    def __str__(self) -> str:
        if self.reason:
            return self.verdict
        return sentences(self.verdict, tr("{statistic}.", statistic=self.statistic))


def compare_with_separate(
    fits: Mapping[Any, Fit], shared: Fit, separate: Mapping[Any, Fit], sharing: tuple[str, ...] = ()
) -> GroupTest:
    """`separate` lacks any group that could not be fitted alone."""
    apart = [fit.as_fitted for fit in separate.values()]
    sums = shared.as_fitted.deviance, sum(fit.deviance for fit in apart)
    counted = shared.known_scale and SCATTERS[shared.options.scatter].family is not None
    extra = sum(fit.rank for fit in apart) - shared.rank
    dof = extra, math.inf if counted else sum(fit.dof for fit in apart)
    reason = ""
    if len(fits) < 2:
        reason = tr("There is only one group.")
    elif lacking := [group for group in fits if group not in separate]:
        reason = tr("The group {group} cannot be fitted by itself.", group=lacking[0])
    elif shared.robust_weights is not None:
        reason = tr("The F test compares sums of squares, which a robust fit does not minimise.")
    elif extra < 1:
        reason = tr("Separate curves have no more freedom than a shared one.")
    elif dof[1] < 1:
        reason = tr("Each has only as many points as parameters, so the scatter is unknown.")
    elif not counted and all(fit.exact for fit in apart):
        reason = tr("Every point is on its curve, so there is no scatter to judge by.")
    f, p = (math.nan, math.nan) if reason else extra_squares_test(*sums, *dof)
    return GroupTest(fits, shared, sharing, sums, f, dof, p, reason)
