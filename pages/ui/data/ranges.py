"""Leaving rows out by a typed range of x."""

import pandas as pd
import streamlit as st

from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.data import rows
from pages.ui.data.cells import as_texts
from pages.ui.session import edits, state

PLACE = "data.range"


def show_range() -> None:
    columns, x = state.get().columns, rows.x_column()
    name = markdown(shorten(columns.x or "the row number", 60))
    groups = " It applies to every group." if columns.split else ""
    st.caption(f"A range of {name}, both ends included. An empty end is open.{groups}")
    least, most = as_texts(pd.Series([x.min(), x.max()], dtype=x.dtype))
    with (
        st.form(PLACE, border=False, enter_to_submit=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("From", key=f"{PLACE}.low", placeholder=least, width=165)
        st.text_input("To", key=f"{PLACE}.high", placeholder=most, width=165)
        for label, action in (
            ("Leave out this range", lambda: edits.exclude(rows.in_range(*_ends()))),
            ("Keep only this range", lambda: keep_only(*_ends())),
            ("Bring this range back", lambda: edits.restore(rows.in_range(*_ends()))),
        ):
            st.form_submit_button(label, on_click=callback(PLACE, action))
    show_failure(PLACE)


def keep_only(low: str, high: str) -> None:
    """Leave out the rest. A row inside that was left out before stays out."""
    edits.exclude(rows.in_range(low, high, outside=True))


def _ends() -> tuple[str, str]:
    return st.session_state[f"{PLACE}.low"], st.session_state[f"{PLACE}.high"]
