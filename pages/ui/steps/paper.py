"""Headings, lines of working and tables, set so that none is clipped on a narrow screen.

Only numbers and LaTeX made by fitcore come here, in which users' names are already escaped.
"""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from fitcore.working.matrices import System

STYLE = Path(__file__).with_name("style.css")
_FITS_A_PHONE = 70


def heading(title: str, words: str = "") -> None:
    st.markdown(f"**{title}** {words}")


def _block(text: str, *, wide: bool, kind: str = "") -> None:
    # What may scroll must be in reach of the keyboard.
    focus = ' tabindex="0"' if wide else ""
    st.markdown(f'<div class="working {kind}"{focus}>\n\n{text}\n\n</div>', unsafe_allow_html=True)


def maths(*lines: str) -> None:
    """Lines of LaTeX, set inline because only that wraps."""
    text = "\n\n".join(rf"$\displaystyle {line}$" for line in lines)
    _block(text, wide=any(len(line) > _FITS_A_PHONE or "bmatrix" in line for line in lines))


def side_by_side(*parts: str) -> str:
    return r",\quad\allowbreak ".join(parts)


def solved(system: System, unknowns: str) -> None:
    """A system of equations, and its answer."""
    maths(
        rf"{system.matrix}\allowbreak {unknowns} = {system.right}"
        rf"\quad\Rightarrow\quad {unknowns} = {system.answer}"
    )
    if not system.checks:
        st.caption(
            "These numbers are rounded, and no practical number of digits would give the answer "
            "from them. Measure x from the middle of its range, or choose a simpler model."
        )


def table(heads: Sequence[str], rows: Sequence[Sequence[str]], *, summed: bool = False) -> None:
    lines = [heads, ["--:"] * len(heads), *rows]
    text = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    _block(text, wide=True, kind="summed" if summed else "")
