"""Small tables of text, as real tables that a screen reader can walk."""

import pandas as pd
import streamlit as st

from pages.ui.text import markdown

# In rem: the width of a digit, the space round a cell's text, and the least for a folded cell.
LETTER, PADDING, BLOCK = 0.45, 1.3, 6.5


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


def show_records(table: pd.DataFrame, alt: str, key: str) -> None:
    """A table whose rows fold into labelled blocks where its columns would not fit side by side."""
    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    here = f".st-key-{key}"
    labels = "".join(
        f'{here} td:nth-child({place})::before {{ content: "{_css_text(heading)}"; }}'
        for place, heading in enumerate(table.columns, 1)
    )
    widths = [
        max(map(len, [*str(heading).split(), *cells])) * LETTER + PADDING
        for heading, cells in table.items()
    ]
    block = max(*widths[1:], BLOCK)
    st.html(
        f"""<style>
        {here} {{ container-type: inline-size; }}
        @container (width < {sum(widths):.1f}rem) {{
          {here} table, {here} tbody {{ display: block; }}
          {here} thead {{ display: none; }}
          {here} tr {{
            display: grid;
            grid-template-columns: repeat(auto-fill, minmax(min({block:.1f}rem, 100%), 1fr));
            align-items: end;
            padding-block: 0.25rem;
            border-top: 1px solid #8884;
          }}
          {here} tr td {{ display: block; border: none; max-width: none; padding: 0.1rem 0.25rem; }}
          {here} td:first-child {{ grid-column: 1 / -1; display: flex; gap: 0.5rem; }}
          {here} td:first-child p {{ font-weight: 600; }}
          {here} td::before {{ display: block; font-size: 0.875rem; opacity: 0.75; }}
          {labels}
        }}
        </style>"""
    )
    with st.container(key=key):
        show_table(table, alt)


def _css_text(text: str) -> str:
    return "".join(f"\\{ord(letter):06x}" for letter in text)
