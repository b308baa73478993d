"""The changes that the board sends to the server, and the replies."""

from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from fitcore import FitError
from pages.ui.session import state
from pages.ui.squares.board_state import current_board
from pages.ui.squares.classroom import ClassCommand, run_class
from pages.ui.squares.point_edits import PointEdit, apply_edit
from pages.ui.squares.scene import Json
from pages.ui.workspace.views.fields import OF_DATA
from pages.ui.workspace.views.squares import SquaresView, Token

_OF_DATA = {each.name for each in fields(SquaresView) if each.metadata == OF_DATA}


@dataclass(frozen=True)
class BoardChange:
    """One finished change. `view` holds only the fields that it changes.

    `subject` and `form` name the data and the formula that were on the board at the time.
    """

    number: int
    subject: Token = ""
    form: Token = ""
    label: Annotated[str, Meta(max_length=100)] = ""
    view: dict[str, Any] = field(default_factory=dict)
    edit: PointEdit | None = None
    history: Literal["undo", "redo"] | None = None
    classroom: ClassCommand | None = None


@dataclass(frozen=True)
class BoardMessage:
    """All the changes that a `sender` has not seen confirmed, and the key of its `scene`."""

    sender: Token = ""
    scene: str = ""
    changes: tuple[BoardChange, ...] = ()


@dataclass
class Reply:
    """`done` is the number of the board's last change that was made. None is made twice."""

    sender: str = ""
    done: int = 0
    outcomes: dict[int, Json] = field(default_factory=dict)

    def receive(self, message: BoardMessage) -> None:
        """Make the changes that are new."""
        if message.sender != self.sender:
            self.sender, self.done = message.sender, 0
        self.outcomes = {c.number: self.outcomes.get(c.number, {}) for c in message.changes}
        for change in message.changes:
            if change.number > self.done:
                self.done = change.number
                try:
                    self.outcomes[change.number] = _make(change)
                except FitError as error:
                    self.outcomes[change.number] = {"refusal": str(error)}


def _make(change: BoardChange) -> Json:
    """A change to data or to a formula that has since left the board is dropped."""
    if change.classroom:
        return run_class(change.classroom)
    if change.history:
        {"undo": state.undo, "redo": state.redo}[change.history]()
        return {}
    if _OF_DATA.isdisjoint(change.view) and not change.edit:
        state.set_view(_with(state.get().views.squares, change.view), change.label)
        return {}
    board = current_board()
    if (change.subject, change.form) != (board.view.subject, board.view.form):
        return {}
    view = _with(board.view, change.view)
    if change.edit:
        return {"row": apply_edit(change.edit, replace(board, view=view))}
    if view != board.view:
        state.set_view(view, change.label)
    return {}


def _with(view: SquaresView, changed: Json) -> SquaresView:
    checked = msgspec.convert(changed, SquaresView)
    return replace(view, **{name: getattr(checked, name) for name in changed})
