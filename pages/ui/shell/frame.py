"""One run of the app: the top bar, the sidebar, the page and the tab's copy."""

from pathlib import Path

import streamlit as st

from pages.ui.components import autosave
from pages.ui.components.choosers import choose_series
from pages.ui.components.guard import guarded
from pages.ui.data.reading import show_set_aside
from pages.ui.platform.mount import add_style
from pages.ui.platform.routes import STATIC
from pages.ui.session import state
from pages.ui.shell.sidebar import sidebar

FOLDER = Path(__file__).parents[2]
PAGES = ("squares", "compare", "diagnose", "steps", "simulate", "data", "report")
PAGES_OF_ALL_SERIES = ("report",)


def run() -> None:
    st.set_page_config(page_title="Fit Explorer", page_icon=STATIC / "keep/icon.svg", layout="wide")
    pages = {
        name: st.Page(FOLDER / f"{name}.py", title=name.title(), url_path=name) for name in PAGES
    }
    page = st.navigation(list(pages.values()), position="top")
    add_style("app")
    add_style("tables")
    if not autosave.arrive():
        return
    name = page.title.lower()
    wanted = st.session_state.pop("wanted page", name)
    if wanted != name and wanted in pages:
        st.switch_page(pages[wanted])
    sidebar(name)
    # The copy goes first, since a page may take long or stop early.
    before = state.get()
    autosave.send_copy("page")
    # One container, so that the page keeps its place whether or not there is anything to say.
    with st.container():
        autosave.show_arrival()
        if name != "data":
            show_set_aside()
        if name not in PAGES_OF_ALL_SERIES:
            choose_series("page")
    with guarded():
        page.run()
    if state.get() is not before:
        autosave.send_copy("end")
