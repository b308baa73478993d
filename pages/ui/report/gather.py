"""From the workspace to an analysis of the chosen model in every group."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from fitcore import lab
from fitcore.text import FitError, tr
from pages.ui.session import progress, state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.series import Series, usable_series
from pages.ui.workspace.record import ModelSpec


@dataclass(frozen=True, eq=False)
class Work:
    """`series` goes by group, and includes groups that have points but no fit."""

    spec: ModelSpec
    series: dict[str, Series]
    analysis: lab.Analysis
    table: pd.DataFrame
    doubts: list[str]

    @cached_property
    def peaks(self) -> dict[str, pd.DataFrame]:
        """Each group's table of peaks, where there are several."""
        analysis = self.analysis
        tables = {
            name: lab.peak_table(fit, analysis.x, analysis.y[name])
            for name, fit in analysis.fits.items()
        }
        return {name: table for name, table in tables.items() if len(table) > 1}

    @property
    def first(self) -> Series:
        return next(iter(self.series.values()))


def gather(spec: ModelSpec) -> Work:
    workspace = state.get()
    formulas = [own.formula for own in workspace.views.report.derived if own.model == spec.text]
    return memoize(("report", workspace.digest, spec, formulas), lambda: _gather(spec, formulas))


def _gather(spec: ModelSpec, formulas: list[str]) -> Work:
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
            test = memoize(("group test", *key), lambda: lab.compare_groups(fits))
        except FitError as error:
            problems.append(
                tr("No shared curve could be fitted, so there is no test. {error}", error=error)
            )
    headers = {name: own.y_label for name, own in series.items()}
    notes = state.get().data.notes
    analysis = lab.analyse(
        fits, formulas, x=first.x_label, y=headers, test=test or False, notes=notes
    )
    analysis = replace(analysis, problems=(*problems, *analysis.problems))
    with progress.task(tr("Checking the fit and finding its intervals")):
        return Work(spec, series, analysis, analysis.side_by_side(), analysis.doubts())
