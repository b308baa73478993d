"""Steps: the working for the current data, four ways."""

from pathlib import Path
from typing import get_args

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.widgets import bound
from pages.ui.platform.mount import add_style
from pages.ui.session.series import current_series
from pages.ui.steps.likelihood import show_by_likelihood
from pages.ui.steps.line import show_by_calculus, show_by_hand
from pages.ui.steps.matrices import show_by_matrices
from pages.ui.workspace.views.steps import Method

series = current_series()
add_style("steps")
tabs = st.tabs(get_args(Method), **bound("views.steps.method"))
methods = (show_by_hand, show_by_calculus, show_by_matrices, show_by_likelihood)
for tab, show in zip(tabs, methods, strict=True):
    if tab.open:
        with tab, guarded():
            show(series)

with st.expander("Where least squares comes from, and what it promises"):
    st.markdown((Path(__file__).parent / "ui/steps/history.md").read_text(encoding="utf-8"))
