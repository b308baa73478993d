"""One model fitted to several groups, which may share some of its parameters."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import pandas as pd

from fitcore.arrays import quiet
from fitcore.data.columns import Column, Data, look_up
from fitcore.data.frozen import FrozenDict, copied_property
from fitcore.data.grouping import split_points
from fitcore.data.points import Points, pool
from fitcore.fitting.contrasts import Contrast, contrast
from fitcore.fitting.estimation import fit_points, read_input
from fitcore.fitting.group_tests import GroupTest, compare_with_separate
from fitcore.fitting.joint import design, fit_jointly
from fitcore.fitting.least_squares import least_squares_many
from fitcore.fitting.methods import check_method, fit_from, is_plain
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.options import FitOptions, Limits, Values, read_options
from fitcore.fitting.result import Fit
from fitcore.formula import derivative
from fitcore.solvers.structure import separate
from fitcore.text import DataError, FitError, sentences, tr

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from fitcore.figures import PlotOptions

_SEEDS = 8
# Two deviances count as equal within this share.
_SAME_COST = 1e-6


@dataclass(frozen=True, eq=False, repr=False)
class Groups:
    """`fits` has each group's Fit by its label. Where parameters are shared, its errors, degrees
    of freedom and intervals are the joint fit's, and `separate` has the groups as fitted alone."""

    fits: Mapping[Any, Fit]
    options: FitOptions
    separate: Mapping[Any, Fit] = field(default_factory=FrozenDict)

    def __repr__(self) -> str:
        lines = [f"\n  {group}: {fit!r}" for group, fit in list(self.fits.items())[:10]]
        return f"<Groups: {len(self.fits):,}{''.join(lines)}>"

    def _repr_html_(self) -> str:
        from fitcore.export.notebook import groups_html  # The exports are built on the fits.

        return groups_html(self)

    @property
    def shared(self) -> tuple[str, ...]:
        """The parameters that the groups have in common."""
        return tuple(self.options.shared)

    @property
    def sse(self) -> float:
        """The plain sum of squared residuals over every group."""
        return sum(fit.sse for fit in self.fits.values())

    @copied_property
    def table(self) -> pd.DataFrame:
        """A row for each group: its parameters and their standard errors, `points` and `sse`."""
        rows = []
        for fit in self.fits.values():
            errors, row = fit.stderr, dict[str, float]()
            for name, value in fit.params.items():
                row |= {name: value, f"{name} stderr": errors[name]}
            rows.append({**row, "points": fit.n, "sse": fit.sse} | row)
        return pd.DataFrame(rows, pd.Index(list(self.fits), name="group", tupleize_cols=False))

    @cached_property
    @quiet
    def test(self) -> GroupTest:
        """The shared parameters against wholly separate curves. With none, one curve for all."""
        first = next(iter(self.fits.values()))
        if first.joint:
            apart = {g: _restarted(fit, [self.fits[g]]) for g, fit in self.separate.items()}
            return compare_with_separate(self.fits, first.joint.fit, apart, self.shared)
        fits = list(self.fits.values())
        one = _restarted(_one_curve(first.model, [f.points for f in fits], self.options), fits)
        apart = {group: _restarted(fit, [one]) for group, fit in self.fits.items()}
        return compare_with_separate(apart, one, apart)

    def difference(
        self, name: str, group: Hashable, reference: Hashable, level: float = 0.95
    ) -> Contrast:
        """A parameter in one group, less its value in another.

        Parameters
        ----------
        name
            A parameter that is not shared.
        group, reference
            The two groups' labels.
        level
            The share of such intervals that hold the true value.

        Returns
        -------
        Contrast
            `value`, `stderr`, and the profile interval from `lower` to `upper`. With nothing
            shared, the scatter of the two groups is pooled.

        Examples
        --------
        >>> groups = fit_groups("line", [1, 2, 3] * 2, [1, 2, 4, 3, 5, 6], by=list("aaabbb"))
        >>> round(groups.difference("b", "b", "a").value, 2)
        2.33
        """
        return contrast(self.fits, name, (group, reference), "+", level)

    def ratio(
        self, name: str, group: Hashable, reference: Hashable, level: float = 0.95
    ) -> Contrast:
        """A parameter in one group, over its value in another. See `difference`."""
        return contrast(self.fits, name, (group, reference), "*", level)

    def plot(self, **options: "Unpack[PlotOptions]") -> "Figure":
        """A Plotly figure of each group's points and curve. See `figures.plot_fit`."""
        from fitcore.figures import plot_groups  # The figures are built on the fits.

        return plot_groups(self.fits, **options)


def fit_groups(
    model: str,
    x: Column | Data,
    y: Column,
    *,
    by: Column,
    shared: Sequence[str] = (),
    data: Data | None = None,
    sigma: Column | None = None,
    weights: Column | None = None,
    sigma_x: Column | Data | None = None,
    start: Values | None = None,
    bounds: Limits | None = None,
    fixed: Values | None = None,
    log_y: bool = False,
    scatter: str = "even",
    loss: str = "squares",
) -> Groups:
    """Fit one model to each of several groups. No starting values are needed.

    Parameters
    ----------
    by
        Each row's group, or with `data` the name of the column that holds it.
    shared
        The parameters that have one value for all the groups, which are then fitted together.
    model, x, y, data, sigma, weights, sigma_x, start, bounds, fixed, log_y, scatter, loss
        As for `fit`. They hold for every group.

    Returns
    -------
    Groups
        Each group's fit, a table, the F test, and differences and ratios between groups.

    Raises
    ------
    FitError
        As for `fit`. If one group is at fault, the message names it.

    Examples
    --------
    >>> x, y = [1, 2, 3, 1, 2, 3], [1, 2, 4, 3, 5, 6]
    >>> fit_groups("line", x, y, by=list("aaabbb"), shared=["a"]).fits["b"].equation
    'y = 1.5*x + 1.667'
    """
    bound, points = read_input(model, x, y, data, sigma=sigma, weights=weights, sigma_x=sigma_x)
    groups = split_points(points, look_up(data, None, None, by=by)[2]["by"])
    named: dict[str, Any] = {"start": start, "bounds": bounds, "fixed": fixed}
    options = FitOptions(**named, log_y=log_y, scatter=scatter, loss=loss, shared=shared)
    return fit_grouped(bound, groups, options)


@quiet
def fit_grouped(
    model: Model | str, groups: Mapping[Any, Points], options: FitOptions | None = None
) -> Groups:
    """`fit_groups`, for points that are already checked and split."""
    if not groups:
        raise DataError(tr("There are no groups. Give each row's group."))
    if isinstance(model, str):
        model = make_model(model, list(next(iter(groups.values())).x))
    options = read_options(model, options or FitOptions())
    options = replace(options, shared=[n for n in options.shared if n not in options.fixed])
    if options.shared and len(groups) > 1:
        return _together(model, FrozenDict(groups), options)
    fits = {}
    for group, fit in _each(model, groups, options).items():
        if isinstance(fit, FitError):
            fit.args = (
                sentences(tr("The group {group} cannot be fitted.", group=group), str(fit)),
            )
            raise fit
        fits[group] = fit
    return side_by_side(fits)


def side_by_side(fits: Mapping[Any, Fit]) -> Groups:
    """Separate fits of one model, with any moved origins brought to one place where they can be."""
    first = next(iter(fits.values()))
    if any(fit.model.tree is not first.model.tree for fit in fits.values()):
        written = replace(first.model, tree=make_model(first.model.name, list(first.points.x)).tree)
        one = _one_curve(written, [fit.points for fit in fits.values()], first.options)
        fits = {group: _aligned(fit, one) for group, fit in fits.items()}
    return Groups(FrozenDict(fits), first.options)


def _together(model: Model, groups: Mapping[Any, Points], options: FitOptions) -> Groups:
    if options.log_y:
        raise FitError(tr("log_y cannot be combined with shared. Fit on y itself."))
    design(model, groups, options)  # It refuses too large a fit before any work is done.
    one = _one_curve(model, list(groups.values()), options)
    amplitudes = set(options.shared).intersection(separate(model.tree, model.params).linear)
    if any(derivative(model.tree, n) is not derivative(one.model.tree, n) for n in amplitudes):
        # To share an amplitude at another origin would be another model.
        one = _one_curve(replace(model, entry=None), list(groups.values()), options)
        one = replace(one, model=replace(one.model, entry=model.entry))
    alone = _each(replace(one.model, entry=None), groups, options)
    fitted = {group: fit for group, fit in alone.items() if isinstance(fit, Fit)}
    return Groups(FrozenDict(fit_jointly(groups, one, fitted)), options, FrozenDict(fitted))


def _each(
    model: Model, groups: Mapping[Any, Points], options: FitOptions
) -> dict[Any, Fit | FitError]:
    every = list(groups.values())
    if not (options.log_y or model.notes) and all(is_plain(points, options) for points in every):
        return dict(zip(groups, least_squares_many(model, every, options), strict=True))
    if not is_plain(every[0], options):
        check_method(every[0].take(slice(0)), options)  # A clash of options is no group's fault.
    fits: dict[Any, Fit | FitError] = {}
    for group, points in groups.items():
        try:
            fits[group] = fit_points(model, points, options)
        except FitError as error:
            fits[group] = error
    return fits


def _one_curve(model: Model, groups: Sequence[Points], options: FitOptions) -> Fit:
    return fit_points(model, pool(groups), options)


def _aligned(fit: Fit, one: Fit) -> Fit:
    """The fit, with its origin where the one curve has it, if it can be."""
    if fit.model.tree is not one.model.tree:
        with suppress(FitError):
            moved = fit_points(replace(one.model, entry=None), fit.points, fit.options)
            if moved.deviance <= fit.deviance * (1 + _SAME_COST) or moved.exact:
                notes = (*moved.notes, *(note for note in one.notes if note.kind == "origin"))
                return replace(
                    moved, model=replace(moved.model, entry=fit.model.entry), notes=notes
                )
    return fit


def _restarted(fit: Fit, hints: Sequence[Fit]) -> Fit:
    """The fit, or a better one that starts from a hint. Nested sums are then in their order."""
    seeds = [hint.params for hint in hints[:_SEEDS] if hint.model.tree is fit.model.tree]
    if seeds and not (fit.model.linear or fit.options.log_y) and fit.robust_weights is None:
        with suppress(FitError):
            other = fit_from(fit.model, fit.points, fit.options, seeds)
            if other.deviance < fit.deviance * (1 - _SAME_COST):
                return replace(other, notes=fit.notes)
    return fit
