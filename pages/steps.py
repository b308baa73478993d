"""Steps: the working for the current data, four ways."""

from pathlib import Path

import streamlit as st

from pages.ui.components.tabs import show_tabs
from pages.ui.platform.mount import add_style
from pages.ui.session.series import current_series
from pages.ui.steps.likelihood import show_by_likelihood
from pages.ui.steps.line import show_by_calculus, show_by_hand
from pages.ui.steps.matrices import show_by_matrices

SECTIONS = {
    "hand": show_by_hand,
    "calculus": show_by_calculus,
    "matrices": show_by_matrices,
    "likelihood": show_by_likelihood,
}
TITLES = {
    "hand": "By hand",
    "calculus": "By calculus",
    "matrices": "By matrices",
    "likelihood": "By likelihood",
}

add_style("steps")
show_tabs("views.steps.method", SECTIONS, current_series(), titles=TITLES)

with st.expander("Where least squares comes from, and what it promises"):
    st.markdown((Path(__file__).parent / "ui/steps/history.md").read_text(encoding="utf-8"))
