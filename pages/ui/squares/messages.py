"""What the board says to the server, and the replies."""

from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from fitcore import FitError
from fitcore.text import tr
from pages.ui.session import state
from pages.ui.squares.classroom import ClassCommand, run_class
from pages.ui.squares.point_edits import LABELS, Edit, apply_edit
from pages.ui.squares.scene import Json
from pages.ui.squares.stage import Stage, current_stage
from pages.ui.workspace.views.fields import OF_DATA
from pages.ui.workspace.views.squares import MAX_PINS, Rate, SquaresView, Token, Values

_MARKS = {each.name: each.metadata for each in fields(SquaresView)}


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
    edit: Edit | None = None
    travel: Literal["undo", "redo"] | None = None
    classroom: ClassCommand | None = None


@dataclass(frozen=True)
class Walk:
    start: tuple[float, float]
    rate: Rate


@dataclass(frozen=True)
class BoardMessage:
    """All the changes that a `board` has not seen confirmed, and its questions.

    `have` is the key of the scene that the board holds, which its questions are about.
    """

    id: Token
    board: Token = ""
    have: str = ""
    changes: tuple[BoardChange, ...] = ()
    descent: Walk | None = None
    totals: Annotated[tuple[Values, ...], Meta(max_length=MAX_PINS + 1)] = ()


@dataclass
class Reply:
    """`done` is the number of the board's last change that was made. None is made twice."""

    board: str = ""
    id: str = ""
    done: int = 0
    outcomes: dict[int, Json] = field(default_factory=dict)
    answers: Json = field(default_factory=dict)

    def hear(self, message: BoardMessage) -> None:
        """Make the changes that are new, and answer the questions."""
        if message.board != self.board:
            self.board, self.done = message.board, 0
        self.id, self.answers = message.id, {}
        self.outcomes = {c.number: self.outcomes.get(c.number, {}) for c in message.changes}
        for change in message.changes:
            if change.number > self.done:
                self.done = change.number
                try:
                    self.outcomes[change.number] = _make(change)
                except FitError as error:
                    self.outcomes[change.number] = {"refusal": str(error)}
        if message.totals or message.descent:
            stage = current_stage()
            self.answers = _answers(message, stage) if message.have == stage.key else {}


def _make(change: BoardChange) -> Json:
    """A change to data or to a formula that has since left the board is dropped."""
    if change.classroom:
        return run_class(change.classroom)
    if change.travel:
        {"undo": state.undo, "redo": state.redo}[change.travel]()
        return {}
    marks = [_MARKS.get(name) for name in change.view]
    if OF_DATA not in marks and not change.edit:
        state.set_view(_with(state.get().views.squares, change.view), change.label)
        return {}
    stage = current_stage()
    if (change.subject, change.form) != (stage.view.subject, stage.view.form):
        return {}
    view = _with(stage.view, change.view)
    if change.edit:
        with state.step(tr(LABELS[change.edit.kind])):
            state.set_view(view)
            return {"row": apply_edit(change.edit, replace(stage, view=view))}
    if view != stage.view:
        state.set_view(view, change.label)
    return {}


def _with(view: SquaresView, changed: Json) -> SquaresView:
    checked = msgspec.convert(changed, SquaresView)
    return replace(view, **{name: getattr(checked, name) for name in changed})


def _answers(message: BoardMessage, stage: Stage) -> Json:
    guessing = stage.guessing
    answers: Json = {}
    if message.totals and all(len(guess) == len(guessing.names) for guess in message.totals):
        answers["totals"] = [guessing.total(guess) for guess in message.totals]
    if message.descent and stage.spec is None:
        path, guesses = guessing.descend_from(message.descent.start, message.descent.rate)
        answers["descent"] = {
            "steps": guesses,
            "ending": path.verdict,
            "doomed": path.outcome in ("diverged", "swinging"),
        }
    return answers
