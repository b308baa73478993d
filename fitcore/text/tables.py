"""A table of text as HTML, for the pages, the report and notebooks."""

from collections.abc import Callable
from html import escape

import pandas as pd


def as_cell(text: str) -> str:
    """Text shown literally, with any second line in small print."""
    first, _, rest = escape(text).partition("\n")
    return f"{first}<br><small>{rest}</small>" if rest else first


def html_table(
    table: pd.DataFrame,
    alt: str,
    name: str = "",
    style: str = "",
    write: Callable[[str], str] = as_cell,
) -> str:
    """A real table that a screen reader can walk. An index with a name is the first column.

    `alt` describes it, `name` and `style` are its box's CSS class and style, and `write` turns
    each cell into HTML.
    """
    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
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
