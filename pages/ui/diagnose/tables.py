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
    # A width in pixels shrinks to fit, and lets the keyboard scroll what is still too wide.
    st.table(
        literal, border="horizontal", width="stretch" if prose else 1100, hide_index=True, alt=alt
    )
