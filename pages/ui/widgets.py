"""Widgets that show the workspace, so that undo, links and page changes all show in them."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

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


def uploader(
    label: str, place: str, receive: Callable[[str, bytes], object], explanation: str | None = None
) -> None:
    """A file input that hands over each file's name and bytes, and is then empty again."""
    count = st.session_state.setdefault(f"{place}.count", 0)
    key = f"{place}.{count}"

    def hand_over() -> None:
        if file := st.session_state[key]:
            st.session_state[f"{place}.count"] += 1
            attempt(place, receive, file.name, file.getvalue())
            # Streamlit would hold every file until the visitor leaves.
            if run := get_script_run_ctx():
                run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]

    st.file_uploader(label, key=key, on_change=hand_over, help=explanation)
