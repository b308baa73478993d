"""The controls that split the data into groups."""

import streamlit as st

from fitcore import lab
from pages.ui.components.guard import show_failure
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.columns import set_more_y, split_by


def choose_groups(place: str) -> None:
    """Split by a column, or pick several y columns. Choosing one way clears the other."""
    workspace = state.get()
    columns = workspace.columns

    axes = (columns.x, columns.y)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Split by",
            [name for name in workspace.column_names if name not in axes or name == columns.split],
            index=None,
            placeholder="No groups",
            help="A column that names each row's group, such as control or treated.",
            **bind(f"{place}.split", columns.split, split_by),
        )
        st.multiselect(
            "Or add y columns",
            [name for name in workspace.numeric_names if name not in axes],
            placeholder="None",
            max_selections=lab.MAX_GROUPS - 1,
            help="For a table with a column for each group. They are fitted beside the y column.",
            **bind(f"{place}.more_y", list(columns.more_y[: lab.MAX_GROUPS - 1]), set_more_y),
        )
    show_failure(f"{place}.split")
