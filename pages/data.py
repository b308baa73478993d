"""Data: the table beside its plot, to check how it was read, edit it and leave rows out."""

import streamlit as st

from pages.ui.components.guard import guarded
from pages.ui.components.tabs import show_tabs
from pages.ui.components.text import markdown, shorten
from pages.ui.data import columns, editor, plot, ranges, reading
from pages.ui.data.computed import computed_columns
from pages.ui.data.grouping import choose_groups
from pages.ui.platform.mount import add_style
from pages.ui.session import state

add_style("data")
with st.container():
    reading.show_set_aside()
plot.drop_old_selection()
table, scatter = st.columns(2, gap="medium")
with table:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{markdown(shorten(state.get().data.title, 60))}**", width="stretch")
        st.button("Blank table", icon=":material/note_add:", on_click=columns.start_blank)
        st.button(
            "Undo", icon=":material/undo:", disabled=not state.undo_label(), on_click=state.undo
        )
    editor.show_editor()
with scatter, guarded(), st.container(gap="xsmall"):
    plot.show_plot()

sections = {
    "Source": reading.show_reading,
    "Range of x": ranges.show_range,
    "Columns": columns.show_columns,
    "Compute": lambda: computed_columns("data.computed"),
    "Groups": lambda: choose_groups("data.groups"),
}
show_tabs("views.data.tab", sections)
