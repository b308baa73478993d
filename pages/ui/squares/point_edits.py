"""Points moved, added and removed on the board, as undoable edits to the table."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from fitcore.text import DataError, tr, tr_later
from pages.ui.session import state
from pages.ui.session.edits import edit_table
from pages.ui.session.series import Series, current_series
from pages.ui.squares.board_state import BoardState

_LABELS = {
    "move": tr_later("move a point"),
    "add": tr_later("add a point"),
    "remove": tr_later("remove a point"),
}


@dataclass(frozen=True)
class PointEdit:
    """`row` is a row id. A date comes as days since its column's earliest."""

    kind: Literal["move", "add", "remove"]
    row: int = -1
    x: float = 0.0
    y: float = 0.0


def why_locked(series: Series) -> str:
    """Why the points cannot be edited on the board, or nothing if they can."""
    workspace = state.get()
    x, y = workspace.columns.x, series.y_label
    if x is None:
        return tr("x is the row number, so it cannot be dragged. Edit the table on the Data page.")
    if x == y:
        return tr("x and y are the same column. Choose two columns to edit the points.")
    if not {x, y} <= set(workspace.data.frame.columns):
        return tr("x or y is a computed column. Edit the columns it comes from on the Data page.")
    return ""


def date_origins(series: Series) -> tuple[pd.Timestamp | None, pd.Timestamp | None]:
    """Where x and y count their days from, if they are dates."""
    column = state.get().data.frame.get(series.y_label)
    if column is None or column.dtype.kind != "M":
        return series.date_origin, None
    return series.date_origin, column.min()


def apply_edit(edit: PointEdit, board: BoardState) -> int | None:
    """Make the edit and keep the board's view, as one step. Returns the id of any new row.

    A `FitError` leaves the table as it was.
    """
    if reason := why_locked(board.series):
        raise DataError(reason)
    origins = date_origins(board.series)
    with state.step(tr(_LABELS[edit.kind])):
        state.set_view(board.view)
        row = _edit_row(edit, board.series)
        if board.spec is None:
            _hold_lines_still(board, origins)
    return row


def _edit_row(edit: PointEdit, series: Series) -> int | None:
    row = edit.row
    if edit.kind == "remove":
        if len(series) == 1:
            raise DataError(tr("That is the last point. Add another before you remove it."))
        edit_table(deleted=[row])
        return None
    axes = zip(
        (series.x_label, series.y_label), (edit.x, edit.y), date_origins(series), strict=True
    )
    cells = {name: _cell(value, origin) for name, value, origin in axes}
    if edit.kind == "move":
        edit_table(cells={row: cells})
    else:
        [row] = edit_table(added=[borrowed_cells(series, edit.x) | cells])
    if row not in current_series().ids:
        raise DataError(tr("A point there would lack a value that it needs. Use the Data page."))
    return row


def _cell(value: float, origin: pd.Timestamp | None) -> Any:
    if origin is None:
        return value
    try:
        return origin + pd.Timedelta(seconds=round(value * 86_400))
    except (ValueError, OverflowError):
        raise DataError(tr("That date is too far from the others. Choose a nearer one.")) from None


def borrowed_cells(series: Series, x: float) -> dict[str, Any]:
    """A new point takes its uncertainty, group and other predictors from the nearest in x."""
    workspace = state.get()
    frame, columns = workspace.data.frame, workspace.columns
    nearest = series.ids[np.abs(series.x - x).argmin()]
    rules = columns.uncertainties
    needed = (*(rule.column for rule in rules), columns.split, *workspace.predictors)
    return {name: frame.at[nearest, name] for name in needed if name and name in frame.columns}


def _hold_lines_still(board: BoardState, before: tuple[pd.Timestamp | None, ...]) -> None:
    """Days count from the earliest date. If that has moved, the intercepts must move with it."""
    dx, dy = (
        0.0 if old is None or new is None else (new - old) / pd.Timedelta(days=1)
        for old, new in zip(before, date_origins(current_series()), strict=True)
    )
    if not (dx or dy):
        return
    view = board.view

    def moved(values: tuple[float, ...]) -> tuple[float, ...]:
        if len(values) != 2:
            return values
        return values[0], float(f"{values[1] + values[0] * dx - dy:.12g}")

    pins = (replace(p, values=moved(p.values)) if p.form == view.form else p for p in view.pins)
    marker = None if view.marker is None else view.marker - dx
    state.set_view(replace(view, guess=moved(view.guess), pins=tuple(pins), marker=marker))
