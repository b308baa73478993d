"""From the workspace to an analysis of the chosen model in every group."""

from dataclasses import dataclass, replace

import pandas as pd

from fitcore import Fit, lab
from fitcore.text import FitError, tr
from pages.ui.session import progress, state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of, groups_of
from pages.ui.session.series import Series, usable_series
from pages.ui.workspace.record import ModelSpec


@dataclass(frozen=True, eq=False)
class Report:
    """`series` goes by group, and includes groups that have points but no fit."""

    spec: ModelSpec
    series: dict[str, Series]
    analysis: lab.Analysis
    table: pd.DataFrame
    doubts: list[str]

    @property
    def first(self) -> Series:
        return next(iter(self.series.values()))


def gather(spec: ModelSpec) -> Report:
    workspace = state.get()
    formulas = [own.formula for own in workspace.views.report.derived if own.model == spec.text]
    return memoize(("report", workspace.digest, spec, formulas), lambda: _gather(spec, formulas))


def reference_of(report: Report) -> str:
    """The group that the others are compared with."""
    chosen, fits = state.get().views.report.reference, report.analysis.fits
    return chosen if chosen in fits else next(iter(fits))


def contrasts_of(report: Report) -> lab.Contrasts | None:
    """The differences or ratios that the visitor asked for, if any. Raises `FitError`."""
    kind, reference = state.get().views.report.contrast, reference_of(report)
    if kind == "none" or len(report.analysis.fits) < 2:
        return None

    def find() -> lab.Contrasts:
        with progress.task(tr("Comparing the groups' parameters")):
            return lab.contrast_groups(report.analysis, kind, reference)

    return memoize(("contrasts", *fit_key(report.spec, report.first), kind, reference), find)


def _gather(spec: ModelSpec, formulas: list[str]) -> Report:
    series, unusable = usable_series()
    fits, errors, problems = {}, [], [*unusable]
    for name, own in progress.counted(list(series.items())):
        try:
            fits[name] = fit_of(spec, own)
        except FitError as error:
            errors.append(error)
            problems.append(tr("{name} cannot be fitted. {error}", name=name, error=error))
    if not fits:
        raise errors[0]

    first = next(iter(series.values()))
    key, test = fit_key(spec, first), None
    if len(fits) > 1 and spec.log_y:
        problems.append(tr("The groups are not tested, because the fit was made on log y."))
    elif len(fits) > 1:
        try:
            test = memoize(("group test", *key), lambda: _test(spec, first, fits))
        except FitError as error:
            problems.append(tr("The groups are not tested. {error}", error=error))
    headers = {name: own.y_label for name, own in series.items()}
    notes = state.get().data.notes
    with progress.task(tr("Checking the fit and finding its intervals")):
        analysis = lab.analyse(
            fits, formulas, x=first.x_label, y=headers, test=test or False, notes=notes
        )
        analysis = replace(analysis, problems=(*problems, *analysis.problems))
        return Report(spec, series, analysis, analysis.side_by_side(), analysis.doubts())


def _test(spec: ModelSpec, first: Series, fits: dict[str, Fit]) -> lab.GroupTest:
    with progress.task(tr("Testing whether the groups differ")):
        return groups_of(spec, first).test if spec.shared else lab.compare_groups(fits)
