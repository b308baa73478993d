"""Data: the table beside its plot, to check how it was read, edit it and leave rows out."""

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.widgets import bind
from pages.ui.data import columns, computed, editor, grouping, plot, ranges, reading
from pages.ui.platform.mount import add_style
from pages.ui.session import state

TOOLS = {
    "compute": ("Compute", computed.computed_columns),
    "groups": ("Groups", grouping.choose_groups),
    "columns": ("Columns", columns.show_columns),
    "range": ("Range of x", ranges.show_range),
    "source": ("Source", reading.show_reading),
}

add_style("data")
with st.container():
    reading.show_set_aside()
plot.drop_old_selection()
table, scatter = st.columns([9, 11], gap="medium")
with table, st.container(gap="xsmall"):
    tool = state.get().views.data.tab
    st.segmented_control(
        "Tools for the table",
        list(TOOLS),
        format_func=lambda name: TOOLS[name][0],
        label_visibility="collapsed",
        width="stretch",
        **bind(
            "data.tool",
            tool if tool in TOOLS else None,
            lambda new: state.set_at("views.data.tab", new or ""),
        ),
    )
    with st.container():  # The table keeps its place whether or not a tool is open.
        if tool in TOOLS:
            with st.container(border=True, gap="xsmall", key="data-tool"), guarded():
                TOOLS[tool][1]()
    editor.show_editor()
    st.button(
        "Blank table", icon=":material/note_add:", type="tertiary", on_click=columns.start_blank
    )
with scatter, guarded(), st.container(gap="xsmall"):
    plot.show_plot()
