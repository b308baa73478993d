"""Data: the table beside its plot, to check how it was read, edit it and leave rows out."""

import streamlit as st

from fitcore.text import tr, tr_later
from pages.ui.components.guard import callback, guarded, show_failure
from pages.ui.components.widgets import bind
from pages.ui.data import columns, computed, editor, grouping, plot, ranges, reading
from pages.ui.platform.mount import add_style
from pages.ui.session import sources, state

TOOLS = {
    "compute": (tr_later("Compute"), computed.show_computed),
    "groups": (tr_later("Groups"), grouping.show_groups),
    "columns": (tr_later("Columns"), columns.show_columns),
    "range": (tr_later("Range of x"), ranges.show_range),
    "source": (tr_later("Source"), reading.show_reading),
}

add_style("data")
with st.container():
    reading.show_set_aside()
plot.drop_old_selection()
table, scatter = st.columns([9, 11], gap="medium")
with table, st.container(gap="xsmall"):
    tool = state.get().views.data.tab
    st.segmented_control(
        tr("Tools for the table"),
        list(TOOLS),
        format_func={name: tr(words) for name, (words, _) in TOOLS.items()}.__getitem__,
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
            with st.container(border=True, gap="xsmall", key="data-panel"), guarded():
                TOOLS[tool][1]()
    editor.show_editor()
    st.button(
        tr("Swap rows and columns"),
        icon=":material/pivot_table_chart:",
        type="tertiary",
        disabled=state.get().data.frame.empty,
        on_click=callback("data.turn", sources.transpose),
    )
    show_failure("data.turn")
with scatter, guarded(), st.container(gap="xsmall"):
    plot.show_plot()
