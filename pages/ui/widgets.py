"""Widgets that show the workspace, so that undo, links and page changes all show in them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui import state
from pages.ui.guard import attempt


def bind(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports a new one. Give it no default.

    A `FitError` from `on_change` is kept for `show_failure(key)`.
    """
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: attempt(key, on_change, st.session_state[key])}


def bound(path: str) -> dict[str, Any]:
    """Arguments for a widget that is one field: `st.toggle("Band", **bound("views.x.band"))`."""

    def keep(value: Any) -> None:
        state.set_at(path, tuple(value) if isinstance(value, list) else value)

    return bind(path, state.value_at(path), keep)
