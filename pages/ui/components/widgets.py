"""Widgets that show the workspace, so that undo, links and page changes all show in them."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui.components.guard import attempt, failure
from pages.ui.platform import memory
from pages.ui.platform.internals import browser_holds, take_upload
from pages.ui.platform.languages import key_in_language
from pages.ui.session import state


def _key_showing(name: str, value: Any) -> str:
    """The key for a widget that is to show `value`.

    A browser sends every widget's value with each click, even one that has just been overwritten
    here, and that would pass for a change back. So overwriting a value starts a new widget, and
    the old one is no longer heard.
    """
    key: str = st.session_state.get(f"{name}.key", name)
    if key in st.session_state:
        if _plain(st.session_state[key]) != _plain(value):
            key = st.session_state[f"{name}.key"] = f"{name}.{secrets.token_hex(4)}"
        elif browser_holds(key):
            return key
    st.session_state[key] = value
    return key


def _plain(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def bind(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports a new one. Give it no default.

    A `FitError` from `on_change` is kept for `show_failure(name)`. The browser holds a select
    box's label, not its value, so one value must always have the same label.
    """
    own_name = key_in_language(name)
    key = _key_showing(own_name, value)

    def report() -> None:
        if st.session_state.get(f"{own_name}.key", own_name) == key:
            attempt(name, on_change, st.session_state[key])

    return {"key": key, "on_change": report}


def bind_text(name: str, text: str, on_change: Callable[[str], object]) -> dict[str, Any]:
    """`bind`, for a box in which a refused text stays, to be corrected."""

    def receive(typed: str) -> None:
        st.session_state[f"{name}.refused"] = typed
        on_change(typed)
        del st.session_state[f"{name}.refused"]

    return bind(
        name, st.session_state.get(f"{name}.refused", text) if failure(name) else text, receive
    )


def bound(path: str, label: str = "") -> dict[str, Any]:
    """Arguments for a widget that is one field. `label` is for Undo, as `state.set_at` has it."""
    return bind(path, state.value_at(path), lambda value: state.set_at(path, _plain(value), label))


def uploader(
    label: str, place: str, receive: Callable[[str, bytes], object], explanation: str | None = None
) -> None:
    """A file input that hands over each file's name and bytes, and is then empty again."""
    count = st.session_state.setdefault(f"{place}.count", 0)
    key = f"{place}.{count}"

    def admit(name: str, content: bytes) -> None:
        memory.admit(len(content))
        receive(name, content)

    def hand_over() -> None:
        if upload := take_upload(st.session_state[key]):
            st.session_state[f"{place}.count"] += 1
            attempt(place, admit, *upload)

    st.file_uploader(label, key=key, on_change=hand_over, help=explanation)
