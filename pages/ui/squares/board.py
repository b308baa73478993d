"""The board on the page. It is a fragment, so a message from it reruns nothing else."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import streamlit as st

from fitcore.fitting import VariableError
from fitcore.text import FitError, sentences, tr
from pages.ui.components.autosave import autosave_fragment
from pages.ui.components.guard import guarded, show_error
from pages.ui.components.picker import model_picker
from pages.ui.platform.mount import mount, root_path
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.squares.messages import BoardMessage, Reply
from pages.ui.squares.refits import Refitter
from pages.ui.squares.scene import Json, look, scene
from pages.ui.squares.stage import Stage, current_stage, method_note


@dataclass
class _Exchange:
    """The reply to the board, and what the next run should know about the message behind it."""

    reply: Reply = field(default_factory=Reply)
    have: str = ""
    rerun_page: bool = False
    refitter: Refitter = field(default_factory=Refitter)


def _exchange() -> _Exchange:
    found: _Exchange = st.session_state.setdefault("squares.exchange", _Exchange())
    return found


def _hear(raw: Json) -> None:
    exchange, message = _exchange(), msgspec.convert(raw, BoardMessage)
    before = state.session().history[-1:]
    with suppress(FitError):  # There are no points, which the page is about to say.
        exchange.reply.hear(message)
    # After a step, the top bar names it and the sidebar shows the table. Streamlit may send a press
    # outside the board together with a hurried message, and would then run only the fragment.
    hurried = any(change.classroom and change.classroom.hurried for change in message.changes)
    exchange.rerun_page = hurried or before != state.session().history[-1:]
    # A refused edit must put its point back, so any edit brings the scene again.
    exchange.have = "" if any(change.edit for change in message.changes) else message.have


def _history() -> Json:
    return {"undo": state.undo_label(), "redo": state.redo_label()}


def _choose_model(stage: Stage) -> None:
    model_picker(stage.series, "squares.model")
    if stage.problem and not isinstance(stage.problem, VariableError):
        show_error(sentences(str(stage.problem), tr("Until then, the board shows a line.")))


def board() -> None:
    with guarded():
        current_stage()  # A long fit can be stopped only from outside a fragment.
        _board()


@st.fragment
@guarded()
def _board() -> None:
    exchange = _exchange()
    if exchange.rerun_page:
        exchange.rerun_page = False
        st.rerun()
    have, exchange.have = exchange.have, ""
    stage = exchange.refitter.stage = current_stage()
    # The board keeps its place among the page's elements whether or not there is a picker.
    above = st.container()
    if stage.view.shows("model"):
        with above:
            _choose_model(stage)
    drawn = (
        None if have == stage.key else memoize(("squares.scene", stage.key), lambda: scene(stage))
    )
    data = {
        "scene": drawn,
        "look": look(stage),
        "view": stage.view,
        "reply": exchange.reply,
        "history": _history(),
        "method": method_note(stage),
        "root": root_path(),
        "token": exchange.refitter.token,
    }
    mount("board/main.js", data, key="squares.board", on={"message": _hear})
    autosave_fragment()
