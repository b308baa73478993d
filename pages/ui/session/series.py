"""The one way from the workspace to points."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from fitcore import FitError, lab
from fitcore.arrays import Array, Index, Mask, quiet
from fitcore.data import Points, days_since, make_points, to_numbers
from fitcore.figures import Dataset, Marks, scale_of
from fitcore.text import DataError, Note, name_rows, tr, tr_later
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.uncertainty import weighting_of
from pages.ui.workspace.record import Workspace, digest_of, row_ids


@dataclass(frozen=True, eq=False)
class Series(Dataset):
    """The points that are fitted, in the table's order; `points` holds the same for fitcore.

    `sigma` and `sigma_x` are only for drawing error bars, and `points` has what the fit uses.
    `left_out` has the ids of the rows that are left out of every group.
    """

    points: Points
    scatter: str
    robust: bool
    left_out: Index
    digest: str

    def from_axis(self, values: Any) -> Array:
        """Values read off a chart's x axis, as numbers."""
        return scale_of([self], "x", state.get().axes.log_x).read(values)


def full_sheet() -> lab.Sheet:
    """The table with its computed columns, and how they were made."""
    data, computed = state.get().data, state.get().computed
    return memoize(("sheet", data.digest, computed), lambda: lab.compute(data.frame, computed))


def full_table() -> pd.DataFrame:
    return full_sheet().frame


def _groups(column: str) -> tuple[dict[str, Index], tuple[Note, ...]]:
    return memoize(("groups", state.get().digest), lambda: lab.split_by(full_table(), column))


def series_names() -> list[str]:
    """The groups' names, or one empty name if the data are not split."""
    columns = state.get().columns
    if columns.split is not None:
        return list(_groups(columns.split)[0]) or [""]
    if columns.y and columns.more_y:
        return [columns.y, *columns.more_y][: lab.MAX_GROUPS]
    return [""]


def current_series() -> Series:
    """The series that single-series pages show. Raises `FitError` if there are no points."""
    names, shown = series_names(), state.get().columns.shown
    return series_named(shown if shown in names else names[0])


def usable_series() -> tuple[dict[str, Series], list[str]]:
    """The groups that have points, and why any others have none. Raises if none has."""
    found, errors = memoize(
        ("every series", state.get().digest), lambda: _every_series(state.get())
    )
    if not found:
        raise next(iter(errors.values())).with_traceback(None)
    return found, [
        tr("{name} is left out. {error}", name=name, error=error) for name, error in errors.items()
    ]


def _every_series(workspace: Workspace) -> tuple[dict[str, Series], dict[str, FitError]]:
    found, errors = {}, {}
    for name in series_names():
        try:
            found[name] = _series(workspace, name)
        except FitError as error:
            errors[name] = error
    return found, errors


def series_with(excluded: Index) -> Series:
    """The current series as it would be with these ids left out instead."""
    return _series(replace(state.get(), excluded=row_ids(excluded)), current_series().name)


def siblings(series: Series) -> dict[str, Series]:
    """Every group that has points, with the same rows left out as this one has."""
    return _every_series(replace(state.get(), excluded=series.left_out))[0]


def series_named(name: str) -> Series:
    return _series(state.get(), name)


def _series(workspace: Workspace, name: str) -> Series:
    return memoize(("series", workspace.digest, name), lambda: _build(workspace, name))


@quiet
def _build(workspace: Workspace, name: str) -> Series:
    sheet, columns = full_sheet(), workspace.columns
    frame, ids = sheet.frame, sheet.frame.index.to_numpy()
    y_label = name if name and columns.split is None else columns.y
    if y_label is None:
        raise DataError(tr("The table has no column of numbers. Add one on the Data page."))
    predictors = workspace.predictors
    for column in (columns.x, y_label, *predictors):
        if column in sheet.broken:
            raise DataError(str(sheet.notes(column)[-1]))
    x_label = x_label_of(workspace)
    x = np.arange(1.0, len(frame) + 1) if columns.x is None else frame[columns.x]
    y, y_origin = to_numbers(frame[y_label], y_label)

    own, notes = _members(name, columns.split, len(frame))
    out = own & np.isin(ids, workspace.excluded)
    used = own & ~out
    if out.any() and not used.any():
        raise DataError(tr("Every row is left out. Bring some back on the Data page."))
    weighting = weighting_of(sheet, columns.x, y_label, uncertainties(), used)
    notes += (*sheet.notes(columns.x, y_label, *predictors), *weighting.notes)
    if y_origin is not None:
        notes += (days_since(y_label, y_origin),)

    # Unused rows keep their places, so messages number rows as the table does, and all groups
    # count dates from the same day.
    points = make_points(
        {x_label: x, **{column: frame[column] for column in predictors}},
        pd.Series(np.where(used, y, np.nan), name=y_label),
        sigma=weighting.sigma,
        weights=weighting.weights,
        sigma_x=None if weighting.sigma_x is None else {x_label: weighting.sigma_x},
    )
    numbers = to_numbers(x, x_label)[0]
    every = Marks(numbers, y, weighting.bars, np.arange(len(y)), ids, sigma_x=weighting.x_bars)
    return Series(
        points.x[x_label],
        points.y,
        None if weighting.bars is None else weighting.bars[points.rows],
        points.rows,
        ids[points.rows],
        sigma_x=None if weighting.x_bars is None else weighting.x_bars[points.rows],
        scatter=weighting.scatter,
        robust=columns.robust,
        left_out=workspace.excluded,
        points=replace(points, notes=(*_notes(points, used, out), *notes)),
        excluded=every.take(out & np.isfinite(every.x) & np.isfinite(y)),
        name=name,
        x_label=x_label,
        y_label=y_label,
        date_origin=points.date_origins.get(x_label),
        digest=digest_of(workspace.digest, name),
    )


def x_label_of(workspace: Workspace) -> str:
    return workspace.columns.x or (
        tr("Row number") if tr("Row") in workspace.column_names else tr("Row")
    )


def uncertainties() -> list[lab.Uncertainty]:
    """The columns' rules. A mean's own standard error is too rough to be taken as known."""
    sheet = full_sheet()
    return [
        rule
        for rule in state.get().columns.uncertainties
        if not (rule.kind == "sigma" and rule.column in sheet.errors and rule.of in sheet.trials)
    ]


def _members(name: str, split: str | None, count: int) -> tuple[Mask, tuple[Note, ...]]:
    """Which rows belong to the series."""
    if split is None:
        return np.ones(count, dtype=bool), ()
    groups, notes = _groups(split)
    own = np.zeros(count, dtype=bool)
    own[groups.get(name, [])] = True
    return own, notes


def _notes(points: Points, used: Mask, out: Mask) -> tuple[Note, ...]:
    """The points' notes, telling rows with a gap from those that are unused by choice."""
    if used.all():
        return points.notes
    notes = [note for note in points.notes if note.kind != "missing"]
    gaps = used.copy()
    gaps[points.rows] = False
    for note in notes:
        gaps[list(note.rows)] = False
    reasons = (
        ("missing", gaps, tr_later("Left out {rows}, where a value is missing.")),
        ("excluded", out, tr_later("Left out {rows}, by choice.")),
    )
    for kind, mask, reason in reasons:
        if rows := tuple(np.flatnonzero(mask).tolist()):
            notes.append(Note(kind, tr(reason, rows=name_rows(rows)), rows))
    return tuple(notes)
