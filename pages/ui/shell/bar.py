"""The top bar: the name, the pages, Undo and Redo, sharing and help."""

from collections.abc import Callable, Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from pages.ui.components.text import markdown, shorten
from pages.ui.platform.mount import mount, root_path, unseen
from pages.ui.session import state
from pages.ui.shell.pages import PAGES
from pages.ui.shell.share import share

_BRAND = (
    '<div class="brand"><img src="{root}assets/keep/icon.svg" alt=""><h1>Fit Explorer</h1></div>'
)
_EVERY_PAGE = (
    "**Your own data:** open **Your data**, then upload a file or paste points. The first page "
    "that you see holds an example.\n\n"
    "**Formulas:** write them as on paper, such as `a*exp(-x/tau) + c`. No model needs starting "
    "values.\n\n"
    "**Mistakes:** Undo (Ctrl+Z) takes back one change at a time, and Redo (Ctrl+Y) reverses it. "
    "Your work stays in this tab through a refresh."
)


def top_bar(scripts: Mapping[str, StreamlitPage], page: str) -> None:
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap=None):
        st.html(_BRAND.format(root=root_path()), width="content")
        with st.container(key="bar-pages", horizontal=True, gap=None, wrap=False):
            for name, script in scripts.items():
                with st.container(key=f"bar-{'here' if name == page else name}", width="content"):
                    st.page_link(script)
        with st.container(key="bar-tools", horizontal=True, gap=None, wrap=False, width="content"):
            undo, redo = state.undo_label(), state.redo_label()
            _history_button("undo", "Undo", undo and f"Undo: {undo}", state.undo)
            _history_button("redo", "Redo", redo and f"Redo: {redo}", state.redo)
            share(page)
            with st.popover("Help", icon=":material/help:", type="tertiary", key="bar-help"):
                st.markdown(f"**{PAGES[page].title}.** {PAGES[page].help}\n\n{_EVERY_PAGE}")
    with unseen("shortcuts"):
        mount("shell/shortcuts.js", {}, key="shortcuts")


def _history_button(key: str, word: str, label: str | None, action: Callable[[], None]) -> None:
    st.button(
        word,
        key=key,
        icon=f":material/{key}:",
        type="tertiary",
        help=markdown(shorten(label or word, 90)),
        disabled=label is None,
        on_click=action,
    )
