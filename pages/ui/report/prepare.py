"""What comes before the fit, out of the way until it is wanted."""

import streamlit as st

from pages.ui.components import choosers
from pages.ui.components.guard import guarded
from pages.ui.report.columns import computed_columns
from pages.ui.report.grouping import choose_groups
from pages.ui.report.sources import choose_source_uncertainties


def _uncertainty(place: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choosers.choose_uncertainty(place)
    choose_source_uncertainties(f"{place}.source")


PANELS = {
    "Computed columns": computed_columns,
    "Uncertainty": _uncertainty,
    "Groups": choose_groups,
}


def prepare() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Prepare the data", width="content")
        panel = st.pills(
            "Prepare the data", list(PANELS), key="report.panel", label_visibility="collapsed"
        )
    if panel:
        with st.container(border=True, gap="xsmall"), guarded():
            PANELS[panel](f"report.{panel}")
