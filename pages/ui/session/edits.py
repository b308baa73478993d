"""Edits to the table, by row id. Each is one step of the undo history.

pandas copies a column only when it is written to, so old and new tables share the rest.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fitcore import lab
from fitcore.data import MAX_ROWS
from fitcore.fitting import lookup
from fitcore.text import DataError, Note, tr, tr_later
from pages.ui.session import state
from pages.ui.workspace.record import row_ids

Row = Mapping[str, Any]


def edit_table(
    cells: Mapping[int, Row] | None = None,
    added: Sequence[Row] = (),
    deleted: Iterable[int] = (),
    label: str = "",
) -> list[int]:
    """Set `{row id: {column: value}}`, append rows and delete rows. Returns the new rows' ids."""
    frame = state.get().data.frame.copy(deep=False)
    for row, values in (cells or {}).items():
        if row not in frame.index:
            raise DataError(tr("That row is no longer in the table. Pick another."))
        for name, value in values.items():
            _put(frame, row, name, value)
    if len(frame) + len(added) > MAX_ROWS:
        raise DataError(
            tr("A table holds at most {limit:,} rows. Delete some first.", limit=MAX_ROWS)
        )
    first = int(frame.index.max()) + 1 if len(frame) else 0
    ids = list(range(first, first + len(added)))
    if added:
        blank = frame.iloc[:0].reindex(ids)
        for row, values in zip(ids, added, strict=True):
            for name, value in values.items():
                _put(blank, row, name, value)
        frame = pd.concat([frame, blank])
    if len(gone := row_ids(deleted)):
        frame = frame[~frame.index.isin(gone)]
    set_frame(frame, label or tr("edit the table"))
    return ids


def _put(frame: pd.DataFrame, row: int, name: str, value: Any) -> None:
    if name not in frame.columns:
        raise DataError(
            tr("'{name}' is not a column of the table, so it cannot be edited.", name=name)
        )
    kind, blank = frame[name].dtype.kind, value is None or value == "" or pd.isna(value)
    try:
        if kind == "M":
            date = pd.NaT if blank else pd.Timestamp(value).tz_localize(None)
            frame.loc[row, name] = date if blank else date.as_unit(frame[name].dt.unit)
        elif kind == "O":
            frame.loc[row, name] = None if blank else str(value)
        else:
            frame[name] = frame[name].astype(float)
            frame.loc[row, name] = np.nan if blank else float(value)
    except (TypeError, ValueError, OverflowError):
        said = tr_later("'{value}' is not a number, as '{name}' needs.")
        if kind == "M":
            said = tr_later("'{value}' is not a date, as '{name}' needs.")
        raise DataError(tr(said, value=str(value)[:40], name=name)) from None


def set_frame(frame: pd.DataFrame, label: str, notes: Iterable[Note] = ()) -> None:
    """Any edit, such as adding a column. The index must keep the rows' ids.

    `notes` say how its values were read. They offer no other reading, since the source lacks them.
    """
    workspace = state.get()
    said = [Note(note.kind, note.text) for note in notes]
    old = (note for note in workspace.data.notes if note not in said)
    data = replace(workspace.data.edited(frame), notes=(*old, *said))
    state.change(label, data=data, excluded=data.among_rows(workspace.excluded))


def rename_column(old: str, new: str) -> None:
    """Rename a column, and every choice that names it."""
    workspace, new = state.get(), new.strip()
    if new == old:
        return
    if not new or new in workspace.column_names:
        raise DataError(tr("'{new}' is empty or already a column's name. Choose another.", new=new))

    def one(name: str | None) -> str | None:
        return new if name == old else name

    def each(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    def rule(given: lab.Uncertainty) -> lab.Uncertainty:
        return replace(given, column=one(given.column), of=one(given.of))

    was = workspace.columns
    columns = replace(
        was,
        x=one(was.x),
        y=one(was.y),
        predictors=each(was.predictors),
        uncertainties=tuple(map(rule, was.uncertainties)),
        split=one(was.split),
        more_y=each(was.more_y),
        shown=was.shown if was.split else one(was.shown),
    )
    table = list(workspace.data.frame.columns)
    computed = lab.follow_renaming(workspace.computed, table, {old: new})
    data = workspace.data.edited(workspace.data.frame.rename(columns={old: new}))
    before = workspace.column_names
    after = each(before)

    def text(formula: str, keep: tuple[str, ...] = ()) -> str:
        named = not formula or lookup(formula)
        return formula if named else lab.respelled(formula, before, after, ("x", "y", *keep))

    models = {
        m.name: replace(m, text=text(m.text, m.not_columns), moved=text(m.moved, m.not_columns))
        for m in workspace.models
    }
    picked = models[workspace.picked].name if workspace.picked else None
    derived = tuple(
        replace(own, model=models[own.model].text) if own.model in models else own
        for own in workspace.views.report.derived
    )
    renamed = replace(workspace, data=data, columns=columns, computed=computed, picked=picked)
    with state.step(tr("rename {old}", old=old)):
        state.adopt("", renamed.with_models(models.values()))
        state.set_at("views.report.derived", derived)


def exclude(ids: Iterable[int]) -> None:
    """Leave rows out of every fit. They stay in the table."""
    workspace = state.get()
    excluded = np.union1d(workspace.excluded, workspace.data.among_rows(row_ids(ids)))
    state.change(tr("leave rows out"), excluded=excluded)


def bring_back(ids: Iterable[int] | None = None) -> None:
    """Bring back these rows, or all."""
    old = state.get().excluded
    excluded = row_ids() if ids is None else np.setdiff1d(old, row_ids(ids), assume_unique=True)
    state.change(tr("bring rows back"), excluded=excluded)
