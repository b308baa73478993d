"""The changes that the table editor sends, each applied once and in order.

Streamlit may drop a message when another follows closely. So the editor numbers its changes and
sends all that are unacknowledged every time, and a ledger skips those already made. A change names
its table and its row's id, so it cannot land on another row.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from fitcore.text import DataError, FitError, tr
from pages.ui.data import window, writing
from pages.ui.session import edits, state

MAX_REMEMBERED = 200


@dataclass(frozen=True)
class Change:
    """`row` is an id, negative for a row that the editor has just made, or for "show" a position.

    `column` is a position, and `name` what the editor took that column to be called. A "head" is
    a paste into a column's name. An "undo" is `of` the change that was still unanswered, if any.
    """

    number: int
    kind: Literal["write", "paste", "head", "rename", "delete", "leave", "use", "show", "undo"]
    origin: str
    row: int = 0
    column: int = 0
    name: str = ""
    text: str = ""
    of: int = 0


@dataclass(frozen=True)
class Message:
    sender: str
    changes: tuple[Change, ...]


@dataclass
class Ledger:
    """What has come of one editor's changes. `added` gives the ids of the rows that it made."""

    sender: str = ""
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
            "sender": self.sender,
            "done": self.done,
            "added": list(self.added.items())[-MAX_REMEMBERED:],
            "refusals": list(self.refusals.items())[-MAX_REMEMBERED:],
        }

    def _apply(self, change: Change) -> None:
        if change.origin != state.get().data.origin:
            raise DataError(
                tr("The table was replaced before that edit arrived, so it was not made.")
            )
        row = self.added.get(change.row, change.row)
        match change.kind:
            case "write" | "paste":
                self._write(change, row)
            case "head":
                self._name(change)
                with state.step(tr("edit the table")):
                    if "\n" in change.text:
                        writing.paste(change.text, 0, change.column)
                    else:
                        writing.rename(change.text.split("\t"), change.column)
            case "rename":
                name = self._name(change)
                edits.rename_column(name, change.text)
                self.old_names.add((change.column, name))
            case "delete":
                window.position_of(row)
                edits.edit_table(deleted=[row], label=tr("delete the row"))
            case "leave":
                edits.exclude([row])
            case "use":
                edits.bring_back([row])
            case "show":
                window.show_from(change.row)
            case "undo" if change.of not in self.refusals:
                state.undo()

    def _name(self, change: Change) -> str:
        """The column's name now, which may have changed while this was on its way."""
        names = dict(enumerate(state.get().data.frame.columns))
        name = names.get(change.column)
        if name != change.name and (not name or (change.column, change.name) not in self.old_names):
            raise DataError(
                tr("'{name}' is no longer there, so that edit was not made.", name=change.name)
            )
        return str(name)

    def _write(self, change: Change, row: int) -> None:
        self._name(change)
        enter = writing.paste if change.kind == "paste" else writing.write
        count = len(state.get().data.frame)
        try:
            with state.step(tr("edit the table")):
                enter(change.text, count if row < 0 else window.position_of(row), change.column)
        except FitError:
            if row < 0 and change.kind == "write":  # The row stays, to hold the corrected text.
                edits.edit_table(added=[{}])
            raise
        finally:
            ids = state.get().data.frame.index
            if row < 0 and len(ids) > count:
                self.added[row] = int(ids[count])
                window.show_from(len(ids))
