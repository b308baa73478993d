"""The changes that the table editor sends, each applied once and in order.

Streamlit may drop a message when another follows closely. So the editor numbers its changes and
sends all that are unacknowledged every time, and a ledger skips those already made. A change names
its table and its row's id, so it cannot land on another row.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from fitcore.text import DataError, FitError
from pages.ui.data import window
from pages.ui.data.cells import DTYPES, as_value, kind_of
from pages.ui.session import edits, state

MAX_PASTED = 2000
MAX_REMEMBERED = 200


@dataclass(frozen=True)
class Change:
    """`row` is an id, negative for a row that the editor has just made, or for "show" a position.

    `column` is a position, and `name` what the editor took that column to be called. A paste's
    `text` has tabs between cells and a line a row.
    """

    number: int
    kind: Literal["write", "paste", "rename", "delete", "leave", "use", "show", "undo"]
    origin: str
    row: int = 0
    column: int = 0
    name: str = ""
    text: str = ""


@dataclass(frozen=True)
class Message:
    editor: str
    changes: tuple[Change, ...]


@dataclass
class Ledger:
    """What has come of one editor's changes. `added` gives the ids of the rows that it made."""

    editor: str = ""
    done: int = 0
    added: dict[int, int] = field(default_factory=dict)
    refusals: dict[int, str] = field(default_factory=dict)
    old_names: set[tuple[int, str]] = field(default_factory=set)

    def receive(self, message: Message) -> None:
        for change in message.changes:
            if change.number > self.done:
                self.done = change.number
                try:
                    self._apply(change)
                except FitError as error:
                    self.refusals[change.number] = str(error)

    def receipt(self) -> dict[str, Any]:
        return {
            "editor": self.editor,
            "done": self.done,
            "added": list(self.added.items())[-MAX_REMEMBERED:],
            "refusals": list(self.refusals.items())[-MAX_REMEMBERED:],
        }

    def _apply(self, change: Change) -> None:
        if change.origin != state.get().data.origin:
            raise DataError("The table was replaced before that edit arrived, so it was not made.")
        row = self.added.get(change.row, change.row)
        match change.kind:
            case "write" | "paste":
                self._write(change, row)
            case "rename":
                name = self._name(change)
                edits.rename_column(name, change.text)
                self.old_names.add((change.column, name))
            case "delete":
                window.position_of(row)
                edits.edit_table(deleted=[row], label="delete the row")
            case "leave":
                edits.exclude([row])
            case "use":
                edits.restore([row])
            case "show":
                window.show_from(change.row)
            case "undo":
                state.undo()

    def _name(self, change: Change) -> str:
        """The column's name now, which may have changed while this was on its way."""
        names = dict(enumerate(state.get().data.frame.columns))
        name = names.get(change.column)
        if name != change.name and (not name or (change.column, change.name) not in self.old_names):
            raise DataError(f"'{change.name}' is no longer there, so that edit was not made.")
        return str(name)

    def _write(self, change: Change, row: int) -> None:
        self._name(change)
        block = _split(change.text) if change.kind == "paste" else [[change.text]]
        count = len(state.get().data.frame)
        try:
            with state.step("edit the table"):
                _write_block(block, count if row < 0 else window.position_of(row), change.column)
        except FitError:
            if row < 0 and change.kind == "write":  # The row stays, to hold the corrected text.
                edits.edit_table(added=[{}])
            raise
        finally:
            ids = state.get().data.frame.index
            if row < 0 and len(ids) > count:
                self.added[row] = int(ids[count])
                window.show_from(len(ids))


def _split(text: str) -> list[list[str]]:
    if text.count("\n") + text.count("\t") > MAX_PASTED:
        raise DataError(
            f"At most {MAX_PASTED:,} cells can be pasted into the table. "
            "Paste more into the sidebar, or upload the file."
        )
    return [line.split("\t") for line in text.splitlines()] or [[""]]


def _write_block(block: list[list[str]], position: int, column: int) -> None:
    """Write texts from this cell rightwards and down, adding rows as needed: all or nothing."""
    frame = state.get().data.frame
    names = list(frame.columns[column:])
    if (width := max(map(len, block))) > len(names):
        raise DataError(
            f"That is {width} columns wide, and there is room for {len(names)}. "
            "Add columns first, or paste it into the sidebar."
        )
    kinds = {name: kind_of(frame[name]) for name in names[:width]}
    dated = [
        name
        for name, text in zip(names, block[0], strict=False)
        if kinds[name] == "number" and frame[name].isna().all() and _is_date(text)
    ]
    kinds |= dict.fromkeys(dated, "date")
    rows = [
        {name: as_value(text, kinds[name]) for name, text in zip(names, line, strict=False)}
        for line in block
    ]
    if dated:
        empty = pd.Series(index=frame.index, dtype=DTYPES["date"])
        frame = frame.copy(deep=False)
        frame[dated] = pd.DataFrame(dict.fromkeys(dated, empty))
        edits.set_frame(frame, "the change to dates")
    ids = frame.index[position : position + len(rows)].tolist()
    edits.edit_table(cells=dict(zip(ids, rows, strict=False)), added=rows[len(ids) :])


def _is_date(text: str) -> bool:
    """Whether it reads as a date and not as a number. An empty column then takes dates."""
    with suppress(FitError):
        as_value(text, "number")
        return False
    with suppress(FitError):
        as_value(text, "date")
        return True
    return False
