"""One run of the app: the top bar, the sidebar, the page and the tab's copy."""

from pathlib import Path

import streamlit as st

from pages.ui import ahead, keep, state
from pages.ui.choosers import choose_series
from pages.ui.data.reading import show_set_aside
from pages.ui.guard import guarded
from pages.ui.sidebar import sidebar

FOLDER = Path(__file__).parent.parent
PAGES = ("squares", "compare", "diagnose", "steps", "simulate", "data", "report")
PAGES_OF_ALL_SERIES = ("report",)
STYLES = Path(__file__).with_name("style.css"), Path(__file__).with_name("tables.css")


def run() -> None:
    st.set_page_config(
        page_title="Fit Explorer", page_icon=FOLDER.parent / "static/keep/icon.svg", layout="wide"
    )
    pages = {
        name: st.Page(FOLDER / f"{name}.py", title=name.title(), url_path=name) for name in PAGES
    }
    page = st.navigation(list(pages.values()), position="top")
    for style in STYLES:
        st.html(style)
    if not keep.arrive():
        return
    name = page.title.lower()
    wanted = st.session_state.pop("wanted page", name)
    if wanted != name and wanted in pages:
        st.switch_page(pages[wanted])
    sidebar(name)
    # The copy goes first, since a page may take long or stop early.
    before = state.get()
    keep.send_copy("page")
    # One container, so that the page keeps its place whether or not there is anything to say.
    with st.container():
        keep.show_arrival()
        if name != "data":
            show_set_aside()
        if name not in PAGES_OF_ALL_SERIES:
            choose_series("page")
    with guarded():
        page.run()
    if state.get() is not before:
        keep.send_copy("end")
    ahead.prepare()
