"""The one way from the workspace to points."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, Index, quiet
from fitcore.errors import DataError
from fitcore.notes import Note, name_rows
from fitcore.points import Points, make_points, to_numbers
from pages.ui import state
from pages.ui.cache import remember
from pages.ui.workspace import Workspace, digest_of

ROW_NUMBER = "Row"


@dataclass(frozen=True, eq=False)
class Marks:
    """Points to draw. `rows` are positions in the table, and `ids` the rows' ids."""

    x: Array
    y: Array
    sigma: Array | None
    rows: Index
    ids: Index

    def __len__(self) -> int:
        return len(self.y)

    def take(self, which: Index | NDArray[np.bool_]) -> "Marks":
        sigma = None if self.sigma is None else self.sigma[which]
        return Marks(self.x[which], self.y[which], sigma, self.rows[which], self.ids[which])


@dataclass(frozen=True, eq=False)
class Series(Marks):
    """The points that are fitted, in the table's order; `points` holds the same for fitcore.

    Where x holds dates, it is in days since `date_origin`. `sigma` is for error bars, so it is
    None with relative weights. `name` is the group's, and is empty if there is only one.
    """

    points: Points
    excluded: Marks
    name: str
    x_label: str
    y_label: str
    date_origin: pd.Timestamp | None
    digest: str

    def on_axis(self, x: Array) -> NDArray[Any]:
        """Values of x as a chart shows them: dates as dates."""
        if self.date_origin is None:
            return x
        # Past this many days either way, a date no longer fits in its type.
        days = np.clip(x, -1e7, 1e7)
        offsets = np.round(days * 86_400_000).astype("timedelta64[ms]")
        return np.asarray(self.date_origin.to_datetime64().astype("datetime64[ms]") + offsets)

    def from_axis(self, values: Any) -> Array:
        """Values read off a chart's x axis, as numbers."""
        if self.date_origin is not None:
            values = pd.to_datetime(values, format="mixed")
        return to_numbers(values, self.x_label, self.date_origin)[0]


def full_table() -> pd.DataFrame:
    """The table with its computed columns."""
    return state.get().data.frame


def series_names() -> list[str]:
    """The groups' names, or one empty name if the data are not split."""
    return [""]


def current_series() -> Series:
    """The series that single-series pages show. Raises `FitError` if there are no points."""
    names, shown = series_names(), state.get().columns.shown
    return series_named(shown if shown in names else names[0])


def series_named(name: str) -> Series:
    workspace = state.get()
    return remember(("series", workspace.digest, name), lambda: _build(workspace, name))


@quiet
def _build(workspace: Workspace, name: str) -> Series:
    frame, columns = full_table(), workspace.columns
    if columns.y is None:
        raise DataError("The table has no column of numbers. Add one on the Data page.")
    x_label = columns.x or ROW_NUMBER
    x = np.arange(1.0, len(frame) + 1) if columns.x is None else frame[columns.x]
    predictors = {x_label: x, **{column: frame[column] for column in columns.predictors}}
    y, y_origin = to_numbers(frame[columns.y], columns.y)
    sigma, weights = _spread(workspace, frame, y)
    ids = frame.index.to_numpy()
    out = np.isin(ids, workspace.excluded)
    if len(out) and out.all():
        raise DataError("Every row is left out. Bring some back on the Data page.")

    # Rows that are left out keep their places, so messages number rows as the table does.
    response = pd.Series(np.where(out, np.nan, y), name=columns.y)
    points = make_points(predictors, response, sigma=sigma, weights=weights)
    notes = _notes(points, out)
    if y_origin is not None:
        notes += (Note("dates", f"{columns.y} is in days since {y_origin:%Y-%m-%d %H:%M}."),)
    origin = points.date_origins.get(x_label)
    every = Marks(to_numbers(x, x_label)[0], y, sigma, np.arange(len(y)), ids)
    return Series(
        points.x[x_label],
        points.y,
        None if sigma is None else sigma[points.rows],
        points.rows,
        ids[points.rows],
        points=replace(points, notes=notes),
        excluded=every.take(out & np.isfinite(every.x) & np.isfinite(y)),
        name=name,
        x_label=x_label,
        y_label=columns.y,
        date_origin=origin,
        digest=digest_of(workspace.digest, name),
    )


def _spread(
    workspace: Workspace, frame: pd.DataFrame, y: Array
) -> tuple[Array | None, Array | None]:
    """Sigma and weights, of which at most one is given."""
    rule = workspace.columns.uncertainty
    if rule.kind in ("sigma", "weights") and rule.column is not None:
        values = to_numbers(frame[rule.column], rule.column)[0]
        return (values, None) if rule.kind == "sigma" else (None, values)
    return None, None


def _notes(points: Points, out: NDArray[np.bool_]) -> tuple[Note, ...]:
    """The points' notes, telling rows that the user left out from rows with a gap."""
    if not out.any():
        return points.notes
    notes = [note for note in points.notes if note.kind != "missing"]
    gaps = ~out
    gaps[points.rows] = False
    for note in notes:
        gaps[list(note.rows)] = False
    for kind, mask, why in (
        ("missing", gaps, "where a value is missing"),
        ("excluded", out, "by choice"),
    ):
        if rows := tuple(np.flatnonzero(mask).tolist()):
            notes.append(Note(kind, f"Left out {name_rows(rows)}, {why}.", rows))
    return tuple(notes)
