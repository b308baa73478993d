"""Starting a blank table, and adding and deleting columns."""

import pandas as pd
import streamlit as st

from fitcore.data import MAX_COLUMNS
from fitcore.text import DataError
from pages.ui.components.guard import callback, show_failure
from pages.ui.data.cells import DTYPES, Kind
from pages.ui.session import edits, sources, state

PLACE = "data.columns"
HOLDS: dict[Kind, str] = {"number": "Numbers", "date": "Dates", "text": "Text"}


def start_blank() -> None:
    sources.open_frame(pd.DataFrame({"x": [], "y": []}, dtype=float), "New table")


def add_column(name: str, kind: Kind) -> None:
    workspace, name = state.get(), name.strip()
    if not name:
        raise DataError("Type a name for the new column.")
    if name in workspace.column_names:
        raise DataError(f"There is already a column named '{name}'. Choose another name.")
    if len(workspace.column_names) >= MAX_COLUMNS:
        raise DataError(f"A table holds at most {MAX_COLUMNS:,} columns. Delete one first.")
    frame = workspace.data.frame.copy(deep=False)
    frame[name] = pd.Series(index=frame.index, dtype=DTYPES[kind])
    edits.set_frame(frame, "add the column")


def delete_column(name: str | None) -> None:
    frame = state.get().data.frame
    if name not in frame.columns:
        raise DataError("Choose the column to delete.")
    if len(frame.columns) == 1:
        raise DataError("A table needs a column. Add another before you delete this one.")
    edits.set_frame(frame.drop(columns=[name]), "delete the column")


def show_columns() -> None:
    typed = st.session_state
    adding, deleting = st.columns([3, 2], gap="large")
    with (
        adding,
        st.form(f"{PLACE}.add", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("New column", key=f"{PLACE}.name", placeholder="Its name", max_chars=200)
        st.selectbox(
            "It holds", list(HOLDS), format_func=HOLDS.__getitem__, key=f"{PLACE}.kind", width=130
        )
        add = callback(PLACE, lambda: add_column(typed[f"{PLACE}.name"], typed[f"{PLACE}.kind"]))
        st.form_submit_button("Add column", on_click=add)
    with deleting, st.container(horizontal=True, vertical_alignment="bottom"):
        names = list(state.get().data.frame.columns)
        st.selectbox("Column to delete", names, index=None, key=f"{PLACE}.doomed")
        st.button(
            "Delete", on_click=callback(PLACE, lambda: delete_column(typed[f"{PLACE}.doomed"]))
        )
    show_failure(PLACE)
    st.caption("To rename a column, type over its name in the table.")
