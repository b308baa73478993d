"""Tabs of which only the open one does any work."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.widgets import bind
from pages.ui.session import state


def show_tabs(path: str, sections: Mapping[str, Callable[..., object]], *args: object) -> None:
    """Call the open section with `args`. The workspace keeps its name at the dotted `path`."""
    opened = state.value_at(path)
    shown = opened if opened in sections else next(iter(sections))
    tabs = st.tabs(list(sections), **bind(path, shown, lambda name: state.set_at(path, name)))
    for tab, show in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab, guarded():
                show(*args)
