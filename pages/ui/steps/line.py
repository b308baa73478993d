"""The straight line, by hand and by calculus."""

import streamlit as st

from fitcore import Fit
from fitcore.working import SHORT_TABLE, HandWorking, by_calculus, by_hand
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.steps.paper import calculations, heading, maths, table
from pages.ui.steps.subject import line_fit, worksheet

LONG_TABLE = 300


def show_by_hand(series: Series) -> None:
    fit = line_fit(series)
    most = LONG_TABLE if state.get().views.steps.every_row else SHORT_TABLE
    with worksheet(series.digest):
        work = memoize(("by hand", series.digest, most), lambda: by_hand(fit, most))
        with st.container(horizontal=True, gap="medium", key="steps-hand"):
            with st.container():
                _show_sums(work, fit)
            with st.container():
                _show_line(work)


def _show_sums(work: HandWorking, fit: Fit) -> None:
    heading("1. Find the means.")
    calculations(work.x_mean, work.y_mean, beside=True)
    heading("2. Add up the products.", "The last three sums are $S_{xx}$, $S_{xy}$ and $S_{yy}$.")
    given = 3 if fit.points.weights is None else 4
    table(["Row", *(f"${head}$" for head in work.heads)], work.rows, given=given, summed=True)
    if SHORT_TABLE < fit.n <= LONG_TABLE:
        st.toggle("Show every row", **bound("views.steps.every_row", "change the rows shown"))


def _show_line(work: HandWorking) -> None:
    heading("3. Find the slope $a$ and the intercept $b$.")
    calculations(work.slope, work.intercept)
    maths(work.equation)
    heading(
        "4. Judge the line.",
        "$r$ is the correlation coefficient, and $S$ is the sum of squared residuals.",
    )
    calculations(*filter(None, (work.r, work.least, work.r2)))
    if work.r2 is None:
        st.markdown("$r$ and $R^2$ are undefined, because y is constant.")


def show_by_calculus(series: Series) -> None:
    fit = line_fit(series)
    w = "" if fit.points.weights is None else "w"
    with worksheet(series.digest):
        work = memoize(("by calculus", series.digest), lambda: by_calculus(fit))
        heading("1. Write out the sum of squares.")
        maths(rf"S(a, b) = \sum {w}(y - ax - b)^2 = {work.squares}")
        heading("2. Multiply it out.", "Only six totals are needed.")
        maths(work.sums, f"S(a, b) = {work.expanded}")
        slopes, zeros = st.columns(2)
        with slopes:
            heading("3. Find its partial derivatives.")
            pairs = zip("ab", work.derivatives, strict=True)
            maths(*(rf"\frac{{\partial S}}{{\partial {name}}} = {slope}" for name, slope in pairs))
        with zeros:
            heading("4. Set both to zero.", "Halved, they are the normal equations.")
            maths(*work.equations)
        heading(
            "5. Solve for the slope $a$ and the intercept $b$.",
            "Eliminate $b$ to get $a$, then put $a$ in the second equation.",
        )
        calculations(work.slope, work.intercept, beside=True)
        heading("6. Read off the line.", "$S$ is a bowl, so no other line has a lower sum.")
        maths([work.equation, work.least.latex])
