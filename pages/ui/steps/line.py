"""The straight line, by hand and by calculus."""

import streamlit as st

from fitcore.fitting.result import Fit
from fitcore.working import Step, by_calculus, by_hand
from fitcore.working.line import SHORT_TABLE
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_of
from pages.ui.session.series import Series
from pages.ui.steps.paper import heading, maths, table

LONG_TABLE = 300


def describe(fit: Fit, series: Series, model: str = "The line $y = ax + b$") -> None:
    """Say what the symbols stand for, and what was left out."""
    names = [
        f"{symbol} is {markdown(label)}."
        for symbol, label in (("x", series.x_label), ("y", series.y_label))
        if label != symbol
    ]
    if fit.points.weights is not None:
        rule = r"$w = 1/\sigma^2$" if fit.points.known_sigma else "$w$"
        names.append(f"Each counts by its weight {rule}.")
    notes = [*series.points.notes, *(note for note in fit.findings if note.kind == "too precise")]
    st.caption(" ".join([f"{model}, fitted to {fit.n:,} points.", *names, *map(markdown, notes)]))


def _warn_unless_checked(*steps: Step) -> None:
    if not all(step.checks for step in steps):
        st.caption(
            "These numbers are rounded, and no practical number of digits would give the answers "
            "from them. The answers come from the unrounded sums."
        )


def show_by_hand(series: Series) -> None:
    fit = fit_of("line", series)
    describe(fit, series)
    most = LONG_TABLE if state.get().views.steps.every_row else SHORT_TABLE
    work = memoize(("by hand", series.digest, most), lambda: by_hand(fit, most))
    heading("1. Find the means.")
    maths([work.x_mean.latex, work.y_mean.latex])
    heading(
        "2. Multiply the deviations from the means, and add up.",
        "The last three sums are $S_{xx}$, $S_{xy}$ and $S_{yy}$.",
    )
    table(["Row", *(f"${head}$" for head in work.heads)], work.rows, summed=True)
    if SHORT_TABLE < fit.n <= LONG_TABLE:
        st.toggle("Show every row", **bound("views.steps.every_row", "change the working"))
    line, score = st.columns(2)
    with line:
        heading("3. Find the slope and the intercept.")
        maths(work.slope.latex, work.intercept.latex, work.equation)
    with score:
        heading("4. Score the line.", "$S$ is its sum of squares.")
        maths(work.least.latex, *([work.r2.latex] if work.r2 else []))
        if work.r2 is None:
            st.markdown("$R^2$ is undefined: y is constant, so there is nothing to explain.")
    _warn_unless_checked(work.slope, work.intercept, work.least)


def show_by_calculus(series: Series) -> None:
    fit = fit_of("line", series)
    describe(fit, series)
    work = memoize(("by calculus", series.digest), lambda: by_calculus(fit))
    w = "" if fit.points.weights is None else "w"
    heading("1. Write out the sum of squares", "for the line $y = ax + b$.")
    maths(rf"S(a, b) = \sum {w}(y - ax - b)^2 = {work.squares}")
    heading("2. Multiply it out.", "Only six totals are needed.")
    maths(work.sums, f"S(a, b) = {work.expanded}")
    slopes, zeros = st.columns(2)
    with slopes:
        heading("3. Find its slope in each direction.")
        pairs = zip("ab", work.derivatives, strict=True)
        maths(*(rf"\frac{{\partial S}}{{\partial {name}}} = {slope}" for name, slope in pairs))
    with zeros:
        heading("4. At the bottom both are zero.", "Halved, they are the normal equations.")
        maths(*work.equations)
    heading("5. Solve them.", "Eliminate $b$ to get $a$, then put $a$ in the second equation.")
    maths([work.slope.latex, work.intercept.latex])
    heading("6. Read off the line", "and its sum of squares. $S$ is a bowl, so none is lower.")
    maths([work.equation, work.least.latex])
    _warn_unless_checked(work.slope, work.intercept, work.least)
