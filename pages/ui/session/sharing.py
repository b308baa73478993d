"""The work with no more of the table than it uses, as a link should hold it."""

from contextlib import suppress
from dataclasses import replace

from fitcore import FitError
from pages.ui.session import state
from pages.ui.session.series import current_series, full_sheet
from pages.ui.workspace.record import Workspace


def columns_in_use() -> set[str]:
    """The columns that are fitted, grouped by or give an uncertainty, and all their sources."""
    workspace, sheet = state.get(), full_sheet()
    roles = workspace.columns
    used = set(sheet.chain(roles.x, *roles.every_y, *workspace.predictors, roles.split))
    used |= set(sheet.chain(*(rule.column for rule in roles.uncertainties if rule.of in used)))
    for column in reversed(workspace.computed):
        if column.name in used:
            used |= set(sheet.chain(*column.trials))
    return used


def unused_columns() -> list[str]:
    """Those of the table's own columns that nothing uses. An example is no secret."""
    data, used = state.get().data, columns_in_use()
    unused = [name for name in data.frame.columns if name not in used]
    return [] if data.example or len(unused) == len(data.frame.columns) else unused


def without_unused_columns() -> Workspace:
    """A note on reading may quote any cell, so only those about the columns in use stay."""
    whole, used = state.get(), columns_in_use()
    if not (unused := unused_columns()):
        return whole
    data = replace(whole.data, frame=whole.data.frame.drop(columns=unused))
    data = replace(data, notes=tuple(note for note in data.notes if _names_only(note.text, used)))
    computed = tuple(column for column in whole.computed if column.name in used)
    part = replace(whole, data=data, computed=computed).normalized()
    with suppress(FitError):  # The lesson knows its columns by their places, which have moved.
        lesson, name = whole.views.squares, current_series().name
        if lesson.subject == whole.lesson_subject(name):
            lesson = replace(lesson, subject=part.lesson_subject(name))
            return replace(part, views=replace(part.views, squares=lesson))
    return part


def _names_only(text: str, used: set[str]) -> bool:
    """Whether a note is about columns that stay, and no other."""
    named = {
        name for name in state.get().column_names if f"'{name}'" in text or f"“{name}”" in text
    }
    return bool(named) and named <= used
