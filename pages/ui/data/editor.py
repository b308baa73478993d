"""The table editor's mount. static/data/ draws it."""

import msgspec
import streamlit as st

from pages.ui.data import window
from pages.ui.data.changes import Ledger, Message
from pages.ui.platform.mount import mount

_LEDGER = "data.ledger"


def receive(sent: object) -> None:
    message = msgspec.convert(sent, Message)
    if _ledger().sender != message.sender:
        st.session_state[_LEDGER] = Ledger(message.sender)
    _ledger().receive(message)


def _ledger() -> Ledger:
    ledger: Ledger = st.session_state.setdefault(_LEDGER, Ledger())
    return ledger


def point_at(row: int | None) -> None:
    """Have the editor scroll to the row with this id, and mark it. None marks no row."""
    turn, _ = st.session_state.get("data.pointed", (0, None))
    st.session_state["data.pointed"] = turn + 1, row


def show_editor() -> None:
    data = {
        "page": window.describe(),
        "receipt": _ledger().receipt(),
        "pointed": st.session_state.get("data.pointed", (0, None)),
    }
    mount("data/main.js", data, key="data-editor", on={"message": receive})
