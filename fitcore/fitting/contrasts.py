"""The difference or ratio of one parameter between two groups, with its interval.

The joint fit is rewritten with the contrast as a parameter, whose profile is then the interval.
For a ratio in a linear model, that is Fieller's interval.
"""

import math
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from fitcore.fitting.distributions import critical_value
from fitcore.fitting.joint import design
from fitcore.fitting.methods import fit_at
from fitcore.fitting.options import read_options
from fitcore.fitting.profile import profile_limits
from fitcore.fitting.result import Fit
from fitcore.formula import apply, substitute, symbol
from fitcore.text import FitError, tr


class Contrast(NamedTuple):
    """A difference or a ratio, its standard error, and its interval."""

    value: float
    stderr: float
    lower: float
    upper: float


def contrast(
    fits: Mapping[Hashable, Fit],
    name: str,
    pair: tuple[Hashable, Hashable],
    operation: Literal["+", "*"],
    level: float,
) -> Contrast:
    """The term, or the factor, that turns the second group's parameter into the first's."""
    _check(fits, name, pair)
    own, reference = (fits[group] for group in pair)
    critical_value(level, own.t_dof)
    top, bottom = own.params[name], reference.params[name]
    value = top - bottom if operation == "+" else top / bottom if bottom else math.nan
    if math.isnan(value + own.stderr[name] + reference.stderr[name]):
        return Contrast(value, math.nan, math.nan, math.nan)

    used = fits if own.joint else {group: fits[group] for group in pair}
    points = {group: fit.points for group, fit in used.items()}
    plan = design(own.model, points, read_options(own.model, own.options))
    moved, base = (plan.names[group][name] for group in pair)
    tree = substitute(plan.model.tree, {moved: apply(operation, symbol(base), symbol(moved))})
    bounds = {other: ends for other, ends in plan.options.bounds.items() if other != moved}
    fit = fit_at(
        replace(plan.model, tree=tree),
        plan.points,
        replace(plan.options, bounds=bounds),
        plan.values({group: fit.params for group, fit in used.items()}, own.params)
        | {moved: value},
        math.sqrt((own.scale**2 + reference.scale**2) / 2),
    )
    limits = fit.confint(level, "linear") | profile_limits(fit, level, [moved])
    return Contrast(value, fit.stderr[moved], *limits[moved])


def _check(fits: Mapping[Hashable, Fit], name: str, pair: tuple[Hashable, Hashable]) -> None:
    for group in pair:
        if group not in fits:
            raise FitError(tr("There is no group {group!r}. Use a key of fits.", group=group))
    own, reference = (fits[group] for group in pair)
    if pair[0] == pair[1]:
        raise FitError(tr("The group and its reference are the same. Choose two groups."))
    own.model.require(name)
    if name in (*own.options.shared, *own.options.fixed):
        raise FitError(
            tr("{name} is shared or fixed, so it is the same in every group.", name=name)
        )
    if own.options.log_y:
        raise FitError(tr("Differences and ratios cannot be combined with log_y. Fit on y itself."))
    if own.model.tree is not reference.model.tree:
        raise FitError(tr("The groups count x from different origins. Subtract one origin from x."))
