"""Tabs of which only the open one does any work."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.widgets import bind
from pages.ui.session import state


def show_tabs(
    path: str,
    sections: Mapping[str, Callable[..., object]],
    *args: object,
    titles: Mapping[str, str],
) -> None:
    """Call the open section with `args`. The workspace keeps its id at the dotted `path`.

    `titles` has the words for each id.
    """
    words = {name: titles[name] for name in sections}
    ids = {title: name for name, title in words.items()}
    shown = words.get(state.value_at(path), next(iter(ids)))
    tabs = st.tabs(list(ids), **bind(path, shown, lambda title: state.set_at(path, ids[title])))
    for tab, show in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab, guarded():
                show(*args)
