"""What the board says to the server, and the replies."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from fitcore.teaching import descend
from fitcore.text.errors import FitError
from pages.ui.session import state
from pages.ui.squares.point_edits import Edit, apply_edit
from pages.ui.squares.scene import Json
from pages.ui.squares.stage import Stage, current_stage
from pages.ui.workspace.views.squares import MAX_PINS, Rate, SquaresView, Values


@dataclass(frozen=True)
class Walk:
    start: tuple[float, float]
    rate: Rate


@dataclass(frozen=True)
class BoardMessage:
    """`have` is the key of the scene that the board holds, which its questions are about."""

    id: str
    have: str = ""
    view: SquaresView | None = None
    edit: Edit | None = None
    descent: Walk | None = None
    totals: Annotated[tuple[Values, ...], Meta(max_length=MAX_PINS + 1)] = ()


def respond(message: BoardMessage) -> Json:
    """Keep the view, answer the questions and make the edit.

    A message about data or a model that has since left the board is only acknowledged.
    """
    reply: Json = {"id": message.id}
    stage, view = current_stage(), message.view
    if view is None or (view.subject, view.form) != (stage.view.subject, stage.view.form):
        return reply
    state.set_view(view, "change the board")
    if message.have == stage.key:
        reply |= _answers(message, stage)
    if message.edit:
        try:
            reply["edit"] = {"row": apply_edit(message.edit, replace(stage, view=view))}
        except FitError as error:
            reply["edit"] = {"refusal": str(error)}
    return reply


def _answers(message: BoardMessage, stage: Stage) -> Json:
    guessing = stage.guessing
    answers: Json = {}
    if message.totals and all(len(guess) == len(guessing.names) for guess in message.totals):
        answers["totals"] = [guessing.total(guess) for guess in message.totals]
    if message.descent and stage.spec is None:
        path = descend(
            guessing.sums, *guessing.line_at(message.descent.start), message.descent.rate
        )
        answers["descent"] = {
            "steps": guessing.guesses_along(path),
            "ending": path.verdict,
            "doomed": path.outcome in ("diverged", "swinging"),
        }
    return answers
