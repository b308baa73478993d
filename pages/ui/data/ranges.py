"""Leaving rows out by a typed range of x."""

import pandas as pd
import streamlit as st

from fitcore.text import sentences, tr
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.data import rows
from pages.ui.data.cells import as_texts
from pages.ui.session import edits, state

PLACE = "data.range"


def show_range() -> None:
    columns, x = state.get().columns, rows.x_column()
    name = markdown(shorten(columns.x or tr("the row number"), 60))
    st.caption(
        sentences(
            tr("A range of {name}, both ends included. An empty end is open.", name=name),
            tr("It applies to every group.") if columns.split else "",
        )
    )
    least, most = as_texts(pd.Series([x.min(), x.max()], dtype=x.dtype))
    with st.form(PLACE, border=False, enter_to_submit=False), st.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            st.text_input(tr("From"), key=f"{PLACE}.low", placeholder=least)
            st.text_input(tr("To"), key=f"{PLACE}.high", placeholder=most)
        with st.container(horizontal=True, gap="xsmall"):
            for label, action in (
                (tr("Keep only these"), lambda: keep_only(*_ends())),
                (tr("Leave them out"), lambda: edits.exclude(rows.in_range(*_ends()))),
                (tr("Bring them back"), lambda: edits.bring_back(rows.in_range(*_ends()))),
            ):
                st.form_submit_button(label, on_click=callback(PLACE, action))
    show_failure(PLACE)


def keep_only(low: str, high: str) -> None:
    """Leave out the rest, and undo a narrower range. An outlier among the rows in use stays out."""
    x = rows.x_column()
    used = x[~x.index.isin(state.get().excluded)]
    beyond = x.index[~x.between(used.min(), used.max())]
    with state.step(tr("keep only a range")):
        edits.bring_back(beyond.intersection(pd.Index(rows.in_range(low, high))))
        edits.exclude(rows.in_range(low, high, outside=True))


def _ends() -> tuple[str, str]:
    return st.session_state[f"{PLACE}.low"], st.session_state[f"{PLACE}.high"]
