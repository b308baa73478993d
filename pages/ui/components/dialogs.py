"""Which dialog is open. It is remembered, or a run that nobody asked for would close it."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

_KEY = "dialog"


def open_dialog(name: str) -> None:
    st.session_state[_KEY] = name


def close_dialog() -> None:
    st.session_state.pop(_KEY, None)


def is_open(name: str) -> bool:
    return bool(st.session_state.get(_KEY) == name)


def dialog(
    title: str,
    body: Callable[..., None],
    *args: object,
    width: Literal["small", "medium", "large"] = "small",
) -> None:
    """Show `body(*args)` in a dialog."""
    st.dialog(title, width=width, on_dismiss=close_dialog)(body)(*args)
