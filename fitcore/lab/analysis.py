"""All that a report says of one model: each group's fit and results, and the test between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from fitcore.diagnostics import (
    Check,
    Quantity,
    checklist,
    describe_score,
    error_bar_check,
    flagged,
    format_score,
    limits,
)
from fitcore.fitting import Fit, Groups, GroupTest
from fitcore.lab.derived import derive, derive_usual, parameter_results, peak_table
from fitcore.lab.groups import compare_groups
from fitcore.lab.method import describe_method
from fitcore.progress import checkpoint
from fitcore.text import DASH, FitError, Note, listed, sentences, tr, tr_later

# A row of the table of results is known by its section and its label.
_Row = tuple[int, str]
_PARAMETERS, _DERIVED, _SCORES = range(3)
_ERROR_SOURCES = {
    "scatter": tr_later("Each ± is one standard error, from the scatter of the points."),
    "given": tr_later("Each ± is one standard error, from the given uncertainties."),
    "counts": tr_later("Each ± is one standard error, from the Poisson scatter of counts."),
}


class IntervalEstimate(NamedTuple):
    """A result, and the limits of its 95% interval. They are NaN if it has none."""

    quantity: Quantity
    lower: float
    upper: float

    def __str__(self) -> str:
        if self.span == DASH:
            return str(self.quantity)
        return tr("{result} (95% interval: {span})", result=self.quantity, span=self.span)

    @property
    def span(self) -> str:
        return self.quantity.span(self.lower, self.upper)

    @property
    def label(self) -> str:
        """`slope (a)` or `half-life = ln(2)/k`."""
        title, formula = self.quantity.title, self.quantity.formula
        if formula in ("", self.quantity.name):
            return title
        return f"{title} ({formula})" if formula.isidentifier() else f"{title} = {formula}"

    @property
    def cell(self) -> str:
        """For a table: the result, with any interval beneath it."""
        return self.quantity.text if self.span == DASH else f"{self.quantity.text}\n{self.span}"


@dataclass(frozen=True, eq=False)
class Analysis:
    """What the screen and the report both say. It prints as the results and the doubts.

    Each mapping goes by group, and a lone series is the group with an empty name. `derived` has
    the usual results, then those of `formulas`. `problems` are sentences on what could not be
    done, and `notes` say how the table was read.
    """

    fits: Mapping[str, Fit]
    x: str
    y: Mapping[str, str]
    parameters: Mapping[str, list[Quantity]]
    derived: Mapping[str, list[Quantity]]
    formulas: tuple[str, ...]
    test: GroupTest | None
    problems: tuple[str, ...]
    notes: tuple[Note, ...] = ()

    def __str__(self) -> str:
        lines = []
        for group, results in self._results.items():
            lines += [f"{group}:"] if group else []
            lines += map(str, results.values())
        lines += [str(self.test)] if self.test else []
        lines += [tr("Warning: {text}", text=text) for text in self.doubts()]
        return "\n".join(lines)

    @property
    def first(self) -> Fit:
        return next(iter(self.fits.values()))

    @cached_property
    def checks(self) -> dict[str, list[Check]]:
        """Each fit's checks of its residuals, and of any error bars."""
        checks = {}
        for group, fit in self.fits.items():
            checkpoint()
            checks[group] = [*checklist(fit), *filter(None, [error_bar_check(fit.as_fitted)])]
        return checks

    @cached_property
    def peaks(self) -> dict[str, pd.DataFrame]:
        """Each group's table of peaks, where it has several."""
        tables = {group: peak_table(fit, self.x, self.y[group]) for group, fit in self.fits.items()}
        return {g: table.rename_axis(tr("Peak")) for g, table in tables.items() if len(table) > 1}

    @property
    def error_source(self) -> str:
        """What each ± is, or nothing if there is none."""
        if not any(r.quantity.error > 0 for own in self._results.values() for r in own.values()):
            return ""
        fit = self.first.as_fitted
        known = "given" if fit.points.known_sigma else "counts"
        said = tr(_ERROR_SOURCES[known if fit.known_scale else "scatter"])
        return sentences(said, tr("Beneath it is the 95% interval.") * any(self.fits))

    def side_by_side(self) -> pd.DataFrame:
        """Text: a row a result, then the main scores, and a column a group.

        The 95% interval is a further column for a lone fit, and a cell's second line for groups.
        """
        columns: dict[str, dict[_Row, str]] = {}
        for group, fit in self.fits.items():
            results = self._results[group]
            keys = ["r2", *["reduced_chi2"] * fit.known_scale, "n"]
            scores = {
                (_SCORES, describe_score(key, fit).label): format_score(key, getattr(fit, key))
                for key in keys
            }
            if group:
                columns[group] = scores | {row: own.cell for row, own in results.items()}
            else:
                values = {row: own.quantity.text for row, own in results.items()}
                spans = {row: own.span for row, own in results.items()}
                columns[tr("Result")] = scores | values
                columns[tr("95% interval")] = dict.fromkeys(scores, "") | spans
        rows = list(dict.fromkeys(row for cells in columns.values() for row in cells))
        rows.sort(key=lambda row: row[0])
        table = {name: [cells.get(row, DASH) for row in rows] for name, cells in columns.items()}
        return pd.DataFrame(table, [label for _, label in rows])

    def method(self) -> list[str]:
        """How the curves were fitted and their intervals found."""
        return list(describe_method(self.fits))

    def remarks(self) -> list[str]:
        """What was left out or assumed, and why a value is undefined."""
        found = {}
        for group, fit in self.fits.items():
            results = (*self.parameters[group], *self.derived[group])
            # With no freedom, each result's own note says so.
            found[group] = [str(note) for note in fit.notes if note.kind != "no freedom"]
            for note in dict.fromkeys(q.note for q in results if q.note):
                names = listed([q.title for q in results if q.note == note])
                found[group].append(_about(names, note))
            if math.isnan(fit.r2):
                found[group].append(
                    fit.not_applicable.get("r2", tr("R² is undefined: y is constant."))
                )
            found[group] += [
                check.text
                for check in self.checks[group]
                if check.status == "ok" and (check.kind == "error bars" or check.rows)
            ]
        return [*(str(note) for note in self.notes if not self._doubtful(note)), *_by_group(found)]

    def doubts(self) -> list[str]:
        """Every reason to doubt the results: suspect cells, findings and flagged checks."""
        found = {
            group: [*map(str, fit.findings), *(check.text for check in flagged(self.checks[group]))]
            for group, fit in self.fits.items()
        }
        return [*(str(note) for note in self.notes if self._doubtful(note)), *_by_group(found)]

    def _doubtful(self, note: Note) -> bool:
        """Whether it tells of a value such as -999 in a row that was fitted."""
        fitted = (np.isin(note.rows, fit.points.rows).any() for fit in self.fits.values())
        return note.kind == "placeholder" and any(fitted)

    @cached_property
    def _results(self) -> dict[str, dict[_Row, IntervalEstimate]]:
        """Each group's results with their intervals."""
        results: dict[str, dict[_Row, IntervalEstimate]] = {group: {} for group in self.fits}
        for group, fit in self.fits.items():
            for section, quantities in (_PARAMETERS, self.parameters), (_DERIVED, self.derived):
                for quantity in quantities[group]:
                    estimate = IntervalEstimate(quantity, *limits(fit, quantity))
                    results[group][section, estimate.label] = estimate
        return results


def _about(name: str, text: str) -> str:
    return tr("{name}: {text}", name=name, text=text)


def _by_group(texts: Mapping[str, list[str]]) -> list[str]:
    """What holds for every group is said once."""
    said = (
        text if all(text in other for other in texts.values()) else _about(group, text)
        for group, own in texts.items()
        for text in own
    )
    return list(dict.fromkeys(said))


def analyse(
    fits: Fit | Groups | Mapping[str, Fit],
    formulas: Sequence[str] = (),
    *,
    x: str | None = None,
    y: str | Mapping[str, str] = "y",
    test: GroupTest | bool = True,
    notes: Sequence[Note] = (),
) -> Analysis:
    """Gather all that a report says of one model.

    Parameters
    ----------
    fits
        One fit, the result of `fit_groups`, or a fit for each group by name.
    formulas
        Results to work out from the parameters, such as `"g = 4*pi^2/slope"`.
    x, y
        The columns' headers, from which the units come. `y` may go by group.
    test
        Whether to test the groups, or that test if it has been made.
    notes
        The table's notes on how it was read.

    Returns
    -------
    Analysis
        It prints as text, and `fitcore.export` turns it into files.

    Examples
    --------
    >>> import fitcore as fc
    >>> fit = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])
    >>> print(analyse(fit, x="t (s)", y="d (m)").parameters[""][0])
    slope = 1.40 ± 0.65 m/s
    """
    if isinstance(fits, Groups):
        test = fits.test if test is True and len(fits.fits) > 1 else test
        fits = fits.fits
    fits = {"": fits} if isinstance(fits, Fit) else fits
    if test is True and len(fits) > 1:
        test = compare_groups(fits)
    made = test if isinstance(test, GroupTest) else None
    fits = {str(group): fit for group, fit in (made.fits if made else fits).items()}
    headers = dict.fromkeys(fits, y) if isinstance(y, str) else {str(g): y[g] for g in y}
    x = x or next(iter(next(iter(fits.values())).points.x))
    parameters = {group: parameter_results(fit, x, headers[group]) for group, fit in fits.items()}
    derived = {group: derive_usual(fit, x, headers[group]) for group, fit in fits.items()}
    sound, problems = [], []
    for formula in formulas:
        try:
            for group, fit in fits.items():
                derived[group].append(derive(fit, formula, x, headers[group]))
            sound.append(formula)
        except FitError as error:
            problems.append(
                tr("{formula} cannot be worked out. {error}", formula=formula, error=error)
            )
    return Analysis(
        fits, x, headers, parameters, derived, tuple(sound), made, tuple(problems), tuple(notes)
    )
