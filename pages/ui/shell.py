"""One run of the app: the top bar, the sidebar and the page."""

from pathlib import Path

import streamlit as st

from pages.ui.guard import guarded
from pages.ui.sidebar import sidebar

FOLDER = Path(__file__).parent.parent
PAGES = ("squares", "compare", "diagnose", "steps", "simulate", "data", "report")


def run() -> None:
    st.set_page_config(page_title="Fit Explorer", layout="wide")
    names = [name for name in PAGES if (FOLDER / f"{name}.py").exists()]
    pages = [st.Page(FOLDER / f"{name}.py", title=name.title(), url_path=name) for name in names]
    page = st.navigation(pages or [st.Page(lambda: None, title="Squares")], position="top")
    sidebar()
    with guarded():
        page.run()
