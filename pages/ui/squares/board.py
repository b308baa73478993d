"""The board on the page. It is a fragment, so a message from it reruns nothing else."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import streamlit as st

from fitcore.fitting.model import VariableError
from fitcore.text.errors import FitError
from pages.ui.components.autosave import keep_copy
from pages.ui.components.guard import guarded, show_error
from pages.ui.components.picker import model_picker
from pages.ui.platform.mount import mount
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_of
from pages.ui.squares.messages import BoardMessage, respond
from pages.ui.squares.point_edits import can_undo
from pages.ui.squares.refits import Refitter
from pages.ui.squares.scene import Json, look, scene
from pages.ui.squares.stage import Stage, current_stage


@dataclass
class _Exchange:
    """The last reply, and what the next run should know about the message that led to it."""

    reply: Json | None = None
    have: str = ""
    edited: bool = False
    refitter: Refitter = field(default_factory=Refitter)


def _exchange() -> _Exchange:
    found: _Exchange = st.session_state.setdefault("squares.exchange", _Exchange())
    return found


def _hear(raw: Json) -> None:
    exchange = _exchange()
    # A message that is sent again has been acted on, and only its reply was lost.
    if exchange.reply and exchange.reply["id"] == raw.get("id"):
        return
    exchange.reply = {"id": raw.get("id")}  # Stands if the rest fails, so the board moves on.
    message = msgspec.convert(raw, BoardMessage)
    with suppress(FitError):  # There are no points, which the page is about to say.
        exchange.reply = respond(message)
    exchange.edited = message.edit is not None
    exchange.have = "" if exchange.edited else message.have


def _choose_model(stage: Stage) -> None:
    picker, typeset = st.columns([3, 2], vertical_alignment="center")
    with picker:
        model_picker(stage.series, "squares.model", typeset=False)
    if stage.spec:
        # Inline, because only that wraps.
        typeset.markdown(f"$\\displaystyle {fit_of(stage.spec, stage.series).model.latex}$")
    if stage.problem and not isinstance(stage.problem, VariableError):
        show_error(f"{stage.problem} Until then, the board shows a line.")


@st.fragment
@guarded()
def board() -> None:
    exchange = _exchange()
    have, exchange.have = exchange.have, ""
    if exchange.edited:
        exchange.edited = False
        st.rerun()  # The sidebar shows the table too.
    stage = exchange.refitter.stage = current_stage()
    # The board keeps its place among the page's elements whether or not there is a picker.
    above = st.container()
    if "model" in stage.view.tools:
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
        "token": exchange.refitter.token,
        "undoable": can_undo(),
    }
    mount("board/main.js", data, key="squares.board", on={"message": _hear})
    keep_copy()
