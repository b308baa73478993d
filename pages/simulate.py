"""Simulate: experiments in which the truth is known."""

from typing import get_args

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.widgets import bound
from pages.ui.platform.mount import add_style
from pages.ui.simulate.controls import current, show_controls
from pages.ui.simulate.overfitting import show_overfitting
from pages.ui.simulate.repeats import show_repeats
from pages.ui.simulate.sample import show_sample
from pages.ui.workspace.views.simulate import Part

add_style("steps")
show_controls()
tabs = st.tabs(get_args(Part), **bound("views.simulate.part"))
for tab, show in zip(tabs, (show_sample, show_repeats, show_overfitting), strict=True):
    if tab.open:
        with tab, guarded():
            show(current())
