"""Headings, lines of working and tables, set so that none is clipped on a narrow screen.

Only numbers and LaTeX made by fitcore come here, in which users' names are already escaped.
"""

from collections.abc import Sequence

import streamlit as st

from fitcore.working.matrices import System

_FITS_A_PHONE = 70


def heading(title: str, words: str = "") -> None:
    st.markdown(f"**{title}** {words}")


def _block(text: str, *, wide: bool, kind: str = "") -> None:
    # What may scroll must be in reach of the keyboard.
    focus = ' tabindex="0"' if wide else ""
    st.markdown(f'<div class="working {kind}"{focus}>\n\n{text}\n\n</div>', unsafe_allow_html=True)


def maths(*lines: str | Sequence[str]) -> None:
    """Lines of LaTeX, set inline because only that wraps. A line's parts stand side by side."""
    rows = [[line] if isinstance(line, str) else line for line in lines]
    text = "\n\n".join(" ".join(rf"$\displaystyle {part}$" for part in row) for row in rows)
    wide = any(len(part) > _FITS_A_PHONE or "bmatrix" in part for row in rows for part in row)
    _block(text.replace(r"\times 10^", r"\times\nobreak 10^"), wide=wide)


def solved(system: System, unknowns: str) -> None:
    """A system of equations, and its answer."""
    question = rf"{system.matrix}\allowbreak {unknowns} = {system.right}"
    maths([question, rf"\Rightarrow\quad {unknowns} = {system.answer}"])
    if not system.checks:
        st.caption(
            "These numbers are rounded, and no practical number of digits would give the answer "
            "from them. Measure x from the middle of its range, or choose a simpler model or "
            "milder weights."
        )


def table(heads: Sequence[str], rows: Sequence[Sequence[str]], *, summed: bool = False) -> None:
    lines = [heads, ["--:"] * len(heads), *rows]
    text = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    _block(text, wide=True, kind="summed" if summed else "")
