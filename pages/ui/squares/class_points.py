"""Points that students have measured, as undoable edits to the teacher's table."""

from dataclasses import replace

import pandas as pd

from fitcore import DataError
from fitcore.text import tr, tr_n
from pages.ui.session import columns, sources, state
from pages.ui.session.edits import edit_table
from pages.ui.session.series import current_series
from pages.ui.squares.point_edits import borrowed_cells
from pages.ui.workspace.views.rounds import Received, Round


def checked_columns(x: str, y: str) -> tuple[str, str]:
    """The names of the two things to be measured. Raises `FitError` if they will not do."""
    x, y = x.strip(), y.strip()
    if not x or not y or x == y:
        raise DataError(
            tr("Give the two measurements different names, such as Arm span and Height.")
        )
    return x, y


def take_into_table(kept: Round, received: tuple[Received, ...]) -> Round:
    """The round with these points, of which the new ones have joined the table as one step.

    They start a table of their own if this one has no such columns of numbers. While the teacher
    has other data open, they wait.
    """
    if state.get().data.origin not in (kept.origin, kept.id):
        return replace(kept, received=received)
    waiting = [each for each in received if each.row is None]
    present = {each.id for each in received}
    rows = {each.id: each.row for each in kept.received if _is_in_table(each, kept)}
    gone = [row for student, row in rows.items() if student not in present and row is not None]
    if gone and len(gone) < len(state.get().data.frame):
        edit_table(deleted=gone, label=tr("remove a student's point"))
    if not waiting:
        return replace(kept, received=received)

    def cells(point: Received) -> dict[str, float]:
        return dict(zip(kept.columns, point.values, strict=True))

    label = tr_n("add a student's point", "add the students' points", len(waiting))
    with state.step(label):
        if _has_columns(kept):
            series = current_series()
            moved = {row: cells(p) for p in waiting if (row := rows.get(p.id)) is not None}
            new = [point for point in waiting if point.id not in rows]
            ids = edit_table(moved, [borrowed_cells(series, p.values[0]) | cells(p) for p in new])
        else:
            new, ids = waiting, list(range(len(waiting)))
            sources.open_frame(
                pd.DataFrame(map(cells, waiting), dtype=float), tr("The class's points")
            )
            state.change("", data=replace(state.get().data, origin=kept.id))
        if all(point.row is None for point in kept.received):
            columns.set_axes(*kept.columns)
    rows |= {point.id: row for point, row in zip(new, ids, strict=True)}
    return replace(kept, received=tuple(replace(p, row=rows.get(p.id, p.row)) for p in received))


def _has_columns(kept: Round) -> bool:
    frame = state.get().data.frame
    return all(name in frame and frame[name].dtype.kind in "fiu" for name in kept.columns)


def _is_in_table(point: Received, kept: Round) -> bool:
    """After an Undo its row may be gone, or its id may have passed to another point."""
    frame = state.get().data.frame
    if point.row is None or not _has_columns(kept) or point.row not in frame.index:
        return False
    return tuple(frame.loc[[point.row], list(kept.columns)].iloc[0]) == point.values
