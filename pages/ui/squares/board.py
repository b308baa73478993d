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
from pages.ui.squares.board_state import BoardState, current_board, method_note
from pages.ui.squares.messages import BoardMessage, Reply
from pages.ui.squares.questions import BoardEndpoint
from pages.ui.squares.scene import Json, colours, scene


@dataclass
class _Exchange:
    """The reply to the board, and what the next run should know about the message behind it."""

    reply: Reply = field(default_factory=Reply)
    held_scene: str = ""
    rerun_page: bool = False
    endpoint: BoardEndpoint = field(default_factory=BoardEndpoint)


def _exchange() -> _Exchange:
    found: _Exchange = st.session_state.setdefault("squares.exchange", _Exchange())
    return found


def _receive(raw: Json) -> None:
    exchange, message = _exchange(), msgspec.convert(raw, BoardMessage)
    before = state.session().history[-1:]
    with suppress(FitError):  # There are no points, which the page is about to say.
        exchange.reply.receive(message)
    # After a step, the top bar names it and the sidebar shows the table. Streamlit may send a press
    # outside the board together with an urgent message, and would then run only the fragment.
    urgent = any(change.classroom and change.classroom.urgent for change in message.changes)
    exchange.rerun_page = urgent or before != state.session().history[-1:]
    # A refused edit must put its point back, so any edit brings the scene again.
    edited = any(change.edit for change in message.changes)
    exchange.held_scene = "" if edited else message.scene


def _choose_model(board: BoardState) -> None:
    model_picker(board.series, "squares.model")
    if board.problem and not isinstance(board.problem, VariableError):
        show_error(sentences(str(board.problem), tr("Until then, the board shows a line.")))


def show_board() -> None:
    with guarded():
        current_board()  # A long fit can be stopped only from outside a fragment.
        _fragment()


@st.fragment
@guarded()
def _fragment() -> None:
    exchange = _exchange()
    if exchange.rerun_page:
        exchange.rerun_page = False
        st.rerun()
    held, exchange.held_scene = exchange.held_scene, ""
    board = exchange.endpoint.board = current_board()
    # The board keeps its place among the page's elements whether or not there is a picker.
    above = st.container()
    if board.view.shows("model"):
        with above:
            _choose_model(board)
    key = ("squares.scene", board.key)
    data = {
        "scene": None if held == board.key else memoize(key, lambda: scene(board)),
        "colours": colours(board),
        "view": board.view,
        "reply": exchange.reply,
        "history": {"undo": state.undo_label(), "redo": state.redo_label()},
        "method": method_note(board),
        "root": root_path(),
        "token": exchange.endpoint.token,
    }
    mount("board/main.js", data, key="squares.board", on={"message": _receive})
    autosave_fragment()
