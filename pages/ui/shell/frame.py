"""One run of the app: the top bar, the sidebar, the page and the tab's copy."""

from pathlib import Path

import streamlit as st

from fitcore import __version__
from fitcore.text import tr
from pages.ui.components import autosave
from pages.ui.components.guard import guarded
from pages.ui.platform.assets import STATIC
from pages.ui.platform.languages import set_up_language
from pages.ui.platform.mount import add_style
from pages.ui.session import sources, state
from pages.ui.shell.bar import top_bar
from pages.ui.shell.notices import show_notices
from pages.ui.shell.pages import FIRST_PAGE, PAGES, WANTED_PAGE
from pages.ui.shell.sidebar import sidebar
from pages.ui.shell.waiting import showing_progress

FOLDER = Path(__file__).parents[2]


def run() -> None:
    set_up_language()
    scripts = {
        name: st.Page(
            FOLDER / f"{name}.py", title=tr(page.title), url_path=name, default=name == FIRST_PAGE
        )
        for name, page in PAGES.items()
    }
    script = st.navigation(list(scripts.values()), position="hidden")
    name = script.url_path or FIRST_PAGE
    st.set_page_config(
        page_title="Fit Explorer",
        page_icon=STATIC / "shell/icon.svg",
        layout="wide",
        menu_items={"About": f"Fit Explorer {__version__}"},
        initial_sidebar_state="auto" if PAGES[name].sidebar else "collapsed",
    )
    for style in "app", "bar", "connection", "tables":
        add_style(style)
    if not autosave.open_incoming(PAGES):
        return
    wanted = st.session_state.pop(WANTED_PAGE, name)
    if wanted != name and wanted in scripts:
        st.switch_page(scripts[wanted])
    sources.reword_notes()  # Undo too can bring back notes in another language.
    top_bar(scripts, name)
    sidebar(name)
    # The copy goes first, since a page may take long or stop early.
    before = state.get()
    autosave.send_copy("page")
    with showing_progress():
        show_notices(name)
        with guarded():
            script.run()
    if state.get() is not before:
        autosave.send_copy("end")
