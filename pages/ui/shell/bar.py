"""The top bar: the name, the pages, Undo and Redo, sharing, help and the language."""

from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from fitcore.text import LANGUAGES, tr, tr_later
from pages.ui.components.text import markdown, shorten
from pages.ui.platform.languages import choose_language, language_name
from pages.ui.platform.mount import hidden_container, mount, root_path
from pages.ui.session import sources, state
from pages.ui.shell.pages import PAGES
from pages.ui.shell.share import share

_LANGUAGE = "bar-language"
_BRAND = (
    '<div class="brand"><img src="{root}assets/shell/icon.svg" alt=""><h1>Fit Explorer</h1></div>'
)
_EVERY_PAGE = tr_later(
    "**Your own data:** open **Your data**, then upload a file or paste points. The "
    "first page that you see holds an example.\n\n**Formulas:** write them as on "
    "paper, such as `a*exp(-x/tau) + c`. No model needs starting values.\n\n"
    "**Mistakes:** Undo (Ctrl+Z) takes back one change at a time, and Redo (Ctrl+Y) "
    "reverses it. Your work stays in this tab through a refresh."
)


def top_bar(scripts: Mapping[str, StreamlitPage], page: str) -> None:
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap=None):
        st.html(_BRAND.format(root=root_path()), width="content")
        with st.container(key="bar-pages", horizontal=True, gap=None, wrap=False):
            for name, script in scripts.items():
                with st.container(key=f"bar-{'here' if name == page else name}", width="content"):
                    st.page_link(script)
        with st.container(key="bar-tools", horizontal=True, gap=None, wrap=False, width="content"):
            _history_buttons()
            share(page)
            with st.popover(tr("Help"), icon=":material/help:", type="tertiary", key="bar-help"):
                st.markdown("**" + tr(PAGES[page].title) + "**")
                st.markdown(tr(PAGES[page].help))
                st.markdown(tr(_EVERY_PAGE))
            st.menu_button(
                tr("Language"),
                LANGUAGES,
                format_func=language_name,
                key=_LANGUAGE,
                icon=":material/translate:",
                type="tertiary",
                on_click=_switch_language,
            )
    with hidden_container("bar"):
        data = {"sidebar": tr("Your data"), "chosen": st.session_state.get(f"{_LANGUAGE}.chosen")}
        mount("shell/bar.js", data, key="bar-script")


def _switch_language() -> None:
    code = st.session_state[f"{_LANGUAGE}.chosen"] = st.session_state[_LANGUAGE]
    choose_language(code)
    sources.reword_example()


def _history_buttons() -> None:
    undo, redo = state.undo_label(), state.redo_label()
    for key, word, explanation, action in (
        ("undo", tr("Undo"), undo and tr("Undo: {change}", change=undo), state.undo),
        ("redo", tr("Redo"), redo and tr("Redo: {change}", change=redo), state.redo),
    ):
        st.button(
            word,
            key=key,
            icon=f":material/{key}:",
            type="tertiary",
            help=markdown(shorten(explanation or word, 90)),
            disabled=explanation is None,
            on_click=action,
        )
