"""Writing typed and pasted text into the table's cells: all of it, or nothing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pandas as pd

from fitcore import Table, parse_table
from fitcore.data import changes_values
from fitcore.text import DataError, FitError, Note, sentences, tr
from pages.ui.data.cells import as_value, converted, kind_of
from pages.ui.session import edits, sources, state

MAX_PASTED = 2000
# After a note of one of these kinds, the values that were read are not all that was pasted.
_LOSSES = ("empty", "header", "preamble", "skipped", "tables", "unreadable")


def write(text: str, position: int, column: int) -> None:
    """Type in one cell. A position past the last row adds a row."""
    _put(_cell_by_cell([[text]], column), position, column)


def paste(text: str, position: int, column: int) -> None:
    """Fill the cells rightwards and down. Text that is more than cells is read as the sidebar
    reads it, and names pasted at the top become the columns' names."""
    targets = state.get().data.frame.iloc[:, column:]
    if targets.empty and list(targets.columns) == ["x", "y"] and _is_whole_table(text):
        sources.open_text(text)
        return
    if text.count("\n") + text.count("\t") > MAX_PASTED:
        raise DataError(
            tr(
                "At most {limit:,} cells can be pasted into the table. Paste more into "
                "the sidebar, or upload the file.",
                limit=MAX_PASTED,
            )
        )
    lines = [line.split("\t") for line in text.splitlines()] or [[""]]
    _check_room(max(map(len, lines)), column)
    numbers = targets.shape[1] > 1 and kind_of(targets.iloc[:, 0]) == "number"
    may_be_pairs = numbers and "," in text and "\t" not in text
    if not may_be_pairs:
        block = None
        with suppress(FitError):
            block = _cell_by_cell(lines, column)
        if block:
            _put(block, position, column)
            return
    table = _as_table(text, lines, targets.shape[1])
    _check_room(table.frame.shape[1], column)
    _put(_matched(table.frame, targets), position, column, [*filter(changes_values, table.notes)])
    if table.header and not position:
        rename(list(table.frame.columns), column)


def rename(names: Sequence[str], column: int) -> None:
    _check_room(len(names), column)
    for old, new in zip(state.get().data.frame.columns[column:], names, strict=False):
        edits.rename_column(old, new)


def _is_whole_table(text: str) -> bool:
    try:
        return parse_table(text).frame.shape[1] > 1
    except FitError:
        return False


def _check_room(width: int, column: int) -> None:
    if width > (room := state.get().data.frame.shape[1] - column):
        raise DataError(
            tr(
                "That is {width} columns wide, and there is room for {room}. Add columns "
                "first, or paste it into the sidebar.",
                width=width,
                room=room,
            )
        )


def _cell_by_cell(lines: list[list[str]], column: int) -> list[list[Any]]:
    """Each text as a value of its column. An empty column of numbers takes dates too."""
    targets = [own for _, own in state.get().data.frame.iloc[:, column:].items()]
    for k, text in enumerate(lines[0]):
        if kind_of(own := targets[k]) == "number" and own.isna().all() and not _reads(text, own):
            dates = converted(own, "date")[0]
            targets[k] = dates if _reads(text, dates) else own
    return [[as_value(*pair) for pair in zip(line, targets, strict=False)] for line in lines]


def _reads(text: str, column: pd.Series) -> bool:
    try:
        as_value(text, column)
    except FitError:
        return False
    return True


def _as_table(text: str, lines: list[list[str]], room: int) -> Table:
    """A spreadsheet's cells keep their places. With room for one column, 1,6 is one number."""
    tabbed = "\t" in text
    table = parse_table(text, transpose=False, separator="\t" if tabbed else None)
    if room == 1 < table.frame.shape[1] and "." not in text:
        table = parse_table(text, transpose=False, decimal=",")
    lost = [note.text for note in table.notes if note.kind in _LOSSES]
    if lost or (tabbed and table.frame.shape[1] != max(map(len, lines))):
        raise DataError(sentences(tr("Nothing was pasted, since part of it would be lost."), *lost))
    return table


def _matched(pasted: pd.DataFrame, targets: pd.DataFrame) -> list[list[Any]]:
    """The pasted rows. Each column must be of the kind of its target, unless that is empty."""
    columns = []
    for (_, new), (name, old) in zip(pasted.items(), targets.items(), strict=False):
        if kind_of(new) != kind_of(old) != "text" and old.notna().any():
            raise DataError(
                tr("Nothing was pasted, since '{name}' holds another kind of value.", name=name)
            )
        columns.append(converted(new, "text")[0] if kind_of(old) == "text" else new)
    return [list(row) for row in zip(*columns, strict=True)]


def _put(block: list[list[Any]], position: int, column: int, notes: Sequence[Note] = ()) -> None:
    """An empty column first becomes the kind of the values that it is given."""
    frame = state.get().data.frame.copy(deep=False)
    rows = [dict(zip(frame.columns[column:], line, strict=False)) for line in block]
    given = pd.DataFrame(rows).dropna(axis="columns", how="all")
    changed = [str(n) for n, new in given.items() if kind_of(new) != kind_of(frame[str(n)])]
    for name in changed:
        frame[name] = converted(frame[name], kind_of(given[name]))[0]
    if changed or notes:
        edits.set_frame(frame, "", notes)
    ids = frame.index[position : position + len(rows)].tolist()
    edits.edit_table(cells=dict(zip(ids, rows, strict=False)), added=rows[len(ids) :])
