"""What stands above a page when there is something to say, or a group to choose."""

import streamlit as st

from fitcore import FitError
from fitcore.text import tr
from pages.ui.components import autosave
from pages.ui.components.guard import show_failure
from pages.ui.components.widgets import bind
from pages.ui.data.reading import show_set_aside
from pages.ui.session import columns, state
from pages.ui.session.series import series_names
from pages.ui.shell.pages import PAGES
from pages.ui.shell.waiting import show_stopped


def show_notices(page: str) -> None:
    # One container, so that the page keeps its place whether or not there is anything to say.
    with st.container(key="notices", gap="xsmall"):
        autosave.show_opening_failures()
        show_stopped()
        if page != "data":
            show_set_aside()
        with st.container(key="sidebar-failures"):  # Shown only while the sidebar is closed.
            show_failure("upload")
            show_failure("typed")
        if PAGES[page].one_group:
            _choose_group()


def _choose_group() -> None:
    try:
        names = series_names()
    except FitError:
        return  # The page says why there are no points.
    if len(names) < 2:
        return
    shown = state.get().columns.shown
    binding = bind(
        "group",
        shown if shown in names else names[0],
        lambda name: columns.change(tr("show the group {name}", name=name), shown=name),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(tr("Group"), width="content")
        st.selectbox(tr("Group"), names, label_visibility="collapsed", width=260, **binding)
