"""One model fitted to several groups, and the test of whether one curve would do for all.

The test is the extra sum of squares F test. For a linear model it is exact, and the same as
comparing a regression with every interaction against one with none.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from fitcore.data.points import Points
from fitcore.fitting.distributions import extra_squares_test
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.result import Fit
from fitcore.text.errors import DataError, FitError
from fitcore.text.rounding import format_number, state_p

LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class GroupTest:
    """`fits` are the separate curves and `shared` the one for all. `reason` says why `f` is NaN."""

    fits: Mapping[str, Fit]
    shared: Fit
    f: float
    dof: tuple[int, int]
    p: float
    reason: str = ""

    @property
    def statistic(self) -> str:
        test = f"F({self.dof[0]}, {self.dof[1]}) = {format_number(self.f)}"
        return f"{test}, {state_p(self.p)}"

    @property
    def verdict(self) -> str:
        if self.reason:
            return f"The groups cannot be tested. {self.reason}"
        if self.p < LEVEL:
            return "The curves differ: separate curves fit better than chance would explain."
        return "No clear difference: these data do not rule out one shared curve."

    @property
    def assumption(self) -> str:
        alike = "equal scatter in every group"
        if self.shared.points.weights is not None:
            alike = "scatter in proportion to the uncertainties"
        rough = "" if self.shared.model.linear else " It is approximate for a nonlinear model."
        return f"The F test assumes independent points and {alike}.{rough}"

    def __str__(self) -> str:
        return self.verdict if self.reason else f"{self.verdict} {self.statistic}."


def compare_groups(fits: Mapping[str, Fit]) -> GroupTest:
    """Test one shared curve against these separate fits of one model.

    A group is fitted again where the shared curve shows that it missed its best, or where its
    origin was moved to a place of its own, so that the parameters can stand side by side.
    """
    if len(fits) < 2:
        raise DataError("There is only one group. It takes two to compare curves.")
    first = next(iter(fits.values()))
    if len({(fit.model.params, fit.model.name) for fit in fits.values()}) > 1:
        raise DataError("The groups have different models. Fit the same one to each.")
    pooled = _pooled([fit.points for fit in fits.values()])
    shared = _refit(first, make_model(first.model.name, list(pooled.x)), pooled)
    if not shared.model.linear:
        for fit in fits.values():
            shared = _bettered(shared, fit)
        fits = {name: _bettered(_aligned(fit, shared), shared) for name, fit in fits.items()}

    apart = sum(fit.chi2 for fit in fits.values())
    dof = sum(fit.rank for fit in fits.values()) - shared.rank, sum(f.dof for f in fits.values())
    reason = ""
    if dof[0] < 1:
        reason = "Separate curves have no more freedom than a shared one."
    elif dof[1] < 1:
        reason = "Each has only as many points as parameters, so the scatter is unknown."
    elif all(fit.exact for fit in fits.values()):
        reason = "Every point is on its curve, so there is no scatter to judge by."
    if reason:
        return GroupTest(fits, shared, math.nan, dof, math.nan, reason)
    f, p = extra_squares_test(shared.chi2, apart, *dof)
    return GroupTest(fits, shared, f, dof, p)


def _refit(like: Fit, model: Model, points: Points, start: Fit | None = None) -> Fit:
    options = like.options if start is None else replace(like.options, start=start.params)
    return replace(fit_points(model, points, options), options=like.options)


def _aligned(fit: Fit, shared: Fit) -> Fit:
    """The fit, with its origin where the shared curve has it, if it can be."""
    if fit.model.tree is not shared.model.tree:
        with suppress(FitError):
            moved = _refit(fit, replace(shared.model, entry=None), fit.points)
            if moved.chi2 <= fit.chi2 * (1 + 1e-6) or moved.exact:
                notes = (*moved.notes, *(n for n in shared.notes if n.kind == "origin"))
                model = replace(moved.model, entry=fit.model.entry)
                return replace(moved, model=model, notes=notes)
    return fit


def _bettered(fit: Fit, hint: Fit) -> Fit:
    """The fit, or a better one that starts from the hint's parameters."""
    if fit.model.tree is hint.model.tree:
        with suppress(FitError):
            other = _refit(fit, fit.model, fit.points, hint)
            if other.chi2 < fit.chi2 * (1 - 1e-6):
                return other
    return fit


def _pooled(groups: Sequence[Points]) -> Points:
    first = groups[0]
    if len({(*g.x, g.known_sigma, g.weights is None) for g in groups}) > 1:
        raise DataError("The groups differ in their columns or uncertainties. Give all the same.")
    if any(group.date_origins != first.date_origins for group in groups):
        raise DataError("The groups count days from different dates. Give x as numbers.")
    weights = [group.weights for group in groups if group.weights is not None]
    return replace(
        first,
        x={name: np.concatenate([group.x[name] for group in groups]) for name in first.x},
        y=np.concatenate([group.y for group in groups]),
        weights=np.concatenate(weights) if weights else None,
        rows=np.concatenate([group.rows for group in groups]),
        notes=(),
    )
