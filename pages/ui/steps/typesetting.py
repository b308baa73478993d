"""Headings, lines of working and tables, set so that none is clipped on a narrow screen.

Only numbers and LaTeX made by fitcore come here, in which users' names are already escaped.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from fitcore.text import sentences, tr
from fitcore.working import Calculation, NoWorkingError, System
from pages.ui.components.text import markdown
from pages.ui.session import state
from pages.ui.workspace.record import digest_of

_FITS_A_PHONE = 70

Line = str | Sequence[str]


@contextmanager
def working_area(*subject: object) -> Iterator[None]:
    """Holds the working. Another subject gets a new one, with its answers hidden again."""
    with st.container(key=f"working-{digest_of(*subject)[:12]}"):
        try:
            yield
        except NoWorkingError as notice:
            st.info(markdown(notice), icon=":material/info:")


def heading(title: str, *words: str) -> None:
    st.markdown(f"**{title}** {sentences(*words)}")


def _block(text: str, *, wide: bool, kind: str = "") -> None:
    # What may scroll must be in reach of the keyboard.
    focus = ' tabindex="0"' if wide else ""
    st.markdown(f'<div class="working {kind}"{focus}>\n\n{text}\n\n</div>', unsafe_allow_html=True)


def _hidden() -> bool:
    return state.get().views.steps.hide_answers


def _covered(text: str) -> str:
    """The browser uncovers it at a click, with no trip to the server."""
    label = tr("Show the answer")
    return f"<details><summary>{label}</summary>\n\n{text}\n\n</details>"


def _inline(*parts: str) -> str:
    """Set inline, because only that wraps, and never within a product or a number."""
    text = " ".join(rf"$\displaystyle {part}$" for part in parts)
    return re.sub(r"(\\cdot(?= )|\\times(?= 10\^))", r"\1\\nobreak", text)


def maths(*lines: Line) -> None:
    """Lines of LaTeX, whose parts stand side by side."""
    rows = [[line] if isinstance(line, str) else line for line in lines]
    text = "\n\n".join(_inline(*row) for row in rows)
    wide = any(len(part) > _FITS_A_PHONE or "bmatrix" in part for row in rows for part in row)
    _block(_covered(text) if _hidden() else text, wide=wide)


def calculations(*steps: Calculation, beside: bool = False) -> None:
    """While the answers are hidden, each shows only its rule."""
    if not _hidden():
        lines = [step.latex for step in steps]
        maths(*([lines] if beside else lines))
        return
    for step in steps:
        answer = _covered(_inline(f"{step.arithmetic} = {step.result}"))
        _block(f"{_inline(f'{step.rule} =')}\n\n{answer}", wide=True, kind="asked")


def solved(system: System, unknowns: str) -> None:
    """A system of equations, and its answer."""
    question = rf"{system.matrix}\allowbreak {unknowns} = {system.right}"
    maths([question, rf"\Rightarrow\quad {unknowns} = {system.answer}"])
    if not system.checks:
        st.caption(
            tr(
                "These numbers are rounded, and no practical number of digits would give the "
                "answer from them. Measure x from the middle of its range, or choose a "
                "simpler model."
            )
        )


def _markdown_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in [heads, ["--:"] * len(heads), *rows])


def table(
    heads: Sequence[str], rows: Sequence[Sequence[str]], *, given: int = 0, summed: bool = False
) -> None:
    """While the answers are hidden, only the first `given` columns are filled in."""
    text, kind = _markdown_table(heads, rows), "summed" if summed else ""
    if _hidden():
        blank = [[*row[:given], *[""] * (len(row) - given)] for row in rows[:-1]]
        blank.append([rows[-1][0], *[""] * (len(heads) - 1)])
        text = _covered(text) + (f"\n\n{_markdown_table(heads, blank)}" if given else "")
    _block(text, wide=True, kind=kind)
