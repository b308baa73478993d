"""Small tables of text, as real tables that a screen reader can walk.

`st.table` parses each cell as a Markdown document of its own, which slows the page.
"""

from typing import Literal

import pandas as pd
import streamlit as st

from fitcore.export import html_table

# Where the columns do not fit side by side: scroll sideways, wrap the text, or fold each row into
# a block of labelled cells.
Narrow = Literal["scroll", "wrap", "fold"]
# In rem: the width of a digit, the space round a cell's text, and the least for a folded cell.
LETTER, PADDING, BLOCK = 0.45, 0.85, 6.5


def show_table(table: pd.DataFrame, alt: str, narrow: Narrow = "scroll") -> None:
    """Every cell and heading is shown literally. An index with a name is the first column."""
    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    style = ""
    if narrow == "fold":
        widths = [
            max(map(len, [*str(heading).split(), *"\n".join(cells).split("\n")])) * LETTER + PADDING
            for heading, cells in table.items()
        ]
        style = f"--full: {sum(widths):.1f}rem; --block: {max(*widths[1:], BLOCK):.1f}rem"
    st.html(html_table(table, alt, narrow, style))


def show_html_table(table: pd.DataFrame, alt: str, name: str) -> None:
    """Each cell is HTML, in which users' text is already escaped. `name` is a CSS class."""
    st.html(html_table(table, alt, name, write=str))
