"""All that a report says of one model: each group's fit and results, and the test between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from fitcore.diagnostics import Quantity, format_score
from fitcore.fitting.result import Fit
from fitcore.lab.derived import derive, derive_usual, parameter_results
from fitcore.lab.groups import GroupTest, compare_groups
from fitcore.text.errors import FitError
from fitcore.text.notes import listed
from fitcore.text.rounding import DASH, format_number

ALONE = "Result"


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each mapping goes by group; a lone series is the group with an empty name.

    `derived` has the usual results, then those of `formulas`. `problems` are sentences on what
    could not be done.
    """

    fits: Mapping[str, Fit]
    x: str
    y: Mapping[str, str]
    parameters: Mapping[str, list[Quantity]]
    derived: Mapping[str, list[Quantity]]
    formulas: tuple[str, ...]
    test: GroupTest | None
    problems: tuple[str, ...]

    @property
    def first(self) -> Fit:
        return next(iter(self.fits.values()))

    def side_by_side(self) -> pd.DataFrame:
        """Text: a row a result, then the main scores, and a column a group."""
        columns = {}
        for group, fit in self.fits.items():
            cells = {("own", _label(q)): q.text for q in self.parameters[group]}
            cells |= {("derived", _label(q)): q.text for q in self.derived[group]}
            cells["score", "R²"] = format_score("r2", fit.r2)
            if fit.points.known_sigma:
                cells["score", "Reduced chi-square"] = format_number(fit.reduced_chi2)
            columns[group or ALONE] = cells | {("score", "Points"): f"{fit.n:,}"}
        rows = list(dict.fromkeys(row for cells in columns.values() for row in cells))
        rows.sort(key=lambda row: ("own", "derived", "score").index(row[0]))
        table = {name: [cells.get(row, DASH) for row in rows] for name, cells in columns.items()}
        return pd.DataFrame(table, [label for _, label in rows])

    def remarks(self) -> list[str]:
        """What was left out or assumed, and why a value is undefined."""
        found = {}
        for group, fit in self.fits.items():
            results = (*self.parameters[group], *self.derived[group])
            # With no freedom, each result's own note says so.
            found[group] = [str(note) for note in fit.notes if note.kind != "no freedom"]
            for note in dict.fromkeys(q.note for q in results if q.note):
                names = listed([q.name for q in results if q.note == note])
                found[group].append(f"{names}: {note}")
            if math.isnan(fit.r2):
                found[group].append("R² is undefined, because y is constant.")
        return _by_group(found)

    def doubts(self) -> list[str]:
        """The findings of every fit."""
        return _by_group({group: list(map(str, fit.findings)) for group, fit in self.fits.items()})


def _label(quantity: Quantity) -> str:
    """`slope (a)` or `half-life = ln(2)/k`."""
    if quantity.formula in ("", quantity.name):
        return quantity.name
    if quantity.formula.isidentifier():
        return f"{quantity.name} ({quantity.formula})"
    return f"{quantity.name} = {quantity.formula}"


def _by_group(sentences: Mapping[str, list[str]]) -> list[str]:
    """What holds for every group is said once."""
    said = (
        text if all(text in other for other in sentences.values()) else f"{group}: {text}"
        for group, own in sentences.items()
        for text in own
    )
    return list(dict.fromkeys(said))


def analyse(
    fits: Fit | Mapping[str, Fit],
    formulas: Sequence[str] = (),
    *,
    x: str | None = None,
    y: str | Mapping[str, str] = "y",
    test: GroupTest | bool = True,
) -> Analysis:
    """Gather the results of one fit, or of one for each group. `x` and `y` are the headers.

    `test` says whether to test the groups, or is that test if it has been made.
    """
    fits = {"": fits} if isinstance(fits, Fit) else fits
    if test is True and len(fits) > 1:
        test = compare_groups(fits)
    made = test if isinstance(test, GroupTest) else None
    fits = made.fits if made else fits
    headers = dict.fromkeys(fits, y) if isinstance(y, str) else y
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
            problems.append(f"{formula} cannot be worked out. {error}")
    return Analysis(fits, x, headers, parameters, derived, tuple(sound), made, tuple(problems))
