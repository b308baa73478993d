"""Starting a blank table, and adding, retyping and deleting columns."""

import pandas as pd
import streamlit as st

from fitcore.data import MAX_COLUMNS
from fitcore.text import DataError, tr, tr_later
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import translated
from pages.ui.components.widgets import bind
from pages.ui.data.cells import Kind, converted, kind_of
from pages.ui.session import edits, sources, state

PLACE = "data.columns"
_CHOSEN = f"{PLACE}.chosen"
HOLDS: dict[Kind, str] = {
    "number": tr_later("Numbers"),
    "date": tr_later("Dates"),
    "text": tr_later("Text"),
}


def start_blank() -> None:
    sources.open_frame(pd.DataFrame({"x": [], "y": []}, dtype=float), tr("New table"))


def add_column(name: str) -> None:
    workspace, name = state.get(), name.strip()
    if not name:
        raise DataError(tr("Type a name for the new column."))
    if name in workspace.column_names:
        raise DataError(
            tr("There is already a column named '{name}'. Choose another name.", name=name)
        )
    if len(workspace.column_names) >= MAX_COLUMNS:
        raise DataError(
            tr("A table holds at most {limit:,} columns. Delete one first.", limit=MAX_COLUMNS)
        )
    frame = workspace.data.frame.copy(deep=False)
    frame[name] = pd.Series(index=frame.index, dtype=float)
    edits.set_frame(frame, tr("add the column"))
    _choose(name)


def change_kind(name: str, kind: Kind) -> None:
    frame = state.get().data.frame.copy(deep=False)
    frame[name], notes = converted(frame[name], kind)
    if all(kind_of(column) == "text" for _, column in frame.items()):
        raise DataError(tr("A table needs a column of numbers. Add one first."))
    edits.set_frame(frame, tr("change the type of {name}", name=name), notes)


def delete_column(name: str) -> None:
    frame = state.get().data.frame
    if len(frame.columns) == 1:
        raise DataError(tr("A table needs a column. Add another before you delete this one."))
    edits.set_frame(frame.drop(columns=[name], errors="ignore"), tr("delete the column"))


def show_columns() -> None:
    frame, typed = state.get().data.frame, st.session_state
    name = typed[_CHOSEN] if typed.get(_CHOSEN) in list(frame.columns) else frame.columns[-1]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.selectbox(tr("Column"), list(frame.columns), **bind(f"{PLACE}.column", name, _choose))
        st.selectbox(
            tr("It holds"),
            list(HOLDS),
            format_func=translated(HOLDS).__getitem__,
            **bind(f"{PLACE}.kind", kind_of(frame[name]), lambda kind: change_kind(name, kind)),
        )
        st.button(tr("Delete"), on_click=callback(PLACE, delete_column, name))
    show_failure(f"{PLACE}.kind")
    with (
        st.form(f"{PLACE}.add", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False),
    ):
        st.text_input(
            tr("New column"), key=f"{PLACE}.name", placeholder=tr("Its name"), max_chars=200
        )
        add = callback(PLACE, lambda: add_column(typed[f"{PLACE}.name"]))
        st.form_submit_button(tr("Add column"), on_click=add)
    show_failure(PLACE)
    st.caption(tr("To rename a column, type over its name in the table."))


def _choose(name: str) -> None:
    st.session_state[_CHOSEN] = name
