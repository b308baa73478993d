"""Simulate: experiments in which the truth is known."""

import streamlit as st

from fitcore.text import tr
from pages.ui.components.tabs import show_tabs
from pages.ui.platform.mount import add_style
from pages.ui.simulate.controls import show_controls
from pages.ui.simulate.overfitting import show_overfitting
from pages.ui.simulate.repeats import show_repeats
from pages.ui.simulate.sample import show_sample
from pages.ui.simulate.settings import current

SECTIONS = {"sample": show_sample, "repeats": show_repeats, "overfitting": show_overfitting}
TITLES = {
    "sample": tr("One sample"),
    "repeats": tr("Many samples"),
    "overfitting": tr("Overfitting"),
}

add_style("simulate")
with st.container(key="simulate"):
    results, controls = st.columns([10, 3], gap="medium")
with controls:
    show_controls()
with results:
    show_tabs("views.simulate.part", SECTIONS, current(), titles=TITLES)
