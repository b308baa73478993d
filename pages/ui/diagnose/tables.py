"""Small tables of text, as real tables that a screen reader can walk."""

import pandas as pd
import streamlit as st

from pages.ui.text import markdown


def show_table(table: pd.DataFrame, alt: str, *, prose: bool = False) -> None:
    """Every cell and heading is shown literally. An index with a name is the first column.

    Only `prose` is wrapped: a table of numbers scrolls sideways before a number breaks.
    """
    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    literal = table.map(markdown).rename(columns=markdown)
    with st.container(key=f"{'prose' if prose else 'numbers'}-{alt}"):
        st.table(literal, border="horizontal", hide_index=True, alt=alt)
