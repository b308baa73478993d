"""Small tables of text, as real tables that a screen reader can walk.

`st.table` parses each cell as a Markdown document of its own, which slows the page.
"""

from collections.abc import Callable
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st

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
            max(map(len, [*str(heading).split(), *cells])) * LETTER + PADDING
            for heading, cells in table.items()
        ]
        style = f"--full: {sum(widths):.1f}rem; --block: {max(*widths[1:], BLOCK):.1f}rem"
    st.html(_markup(table, alt, escape, narrow, style))


def show_html_table(table: pd.DataFrame, alt: str, name: str) -> None:
    """Each cell is HTML, in which users' text is already escaped. `name` is a CSS class."""
    st.html(_markup(table, alt, str, name))


def _markup(
    table: pd.DataFrame, alt: str, write: Callable[[str], str], name: str, style: str = ""
) -> str:
    headings = [escape(str(heading)) for heading in table.columns]
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    rows = (
        "".join(
            f'<td data-label="{heading}">{write(str(cell))}</td>'
            for heading, cell in zip(headings, row, strict=True)
        )
        for row in table.to_numpy()
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    # What may scroll must be in reach of the keyboard.
    return (
        f'<div class="table {name}" style="{style}" tabindex="0"><table aria-label="{escape(alt)}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
