"""The straight line, by hand and by calculus."""

import streamlit as st

from fitcore import Fit
from fitcore.text import tr
from fitcore.working import SHORT_TABLE, HandWorking, by_calculus, by_hand, line_notation
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.steps.introduction import line_fit
from pages.ui.steps.typesetting import calculations, heading, maths, table, working_area

LONG_TABLE = 300


def show_by_hand(series: Series) -> None:
    fit = line_fit(series)
    most = LONG_TABLE if state.get().views.steps.every_row else SHORT_TABLE
    with working_area(series.digest):
        work = memoize(("by hand", series.digest, most), lambda: by_hand(fit, most))
        with st.container(horizontal=True, gap="medium", key="steps-hand"):
            with st.container():
                _show_sums(work, fit)
            with st.container():
                _show_line(work)


def _show_sums(work: HandWorking, fit: Fit) -> None:
    heading(tr("1. Find the means."))
    calculations(work.x_mean, work.y_mean, beside=True)
    heading(
        tr("2. Add up the products."),
        tr(
            "The last three sums are ${xx}$, ${xy}$ and ${yy}$.",
            xx="S_{xx}",
            xy="S_{xy}",
            yy="S_{yy}",
        ),
    )
    given = 3 if fit.points.weights is None else 4
    table([tr("Row"), *(f"${head}$" for head in work.heads)], work.rows, given=given, summed=True)
    if SHORT_TABLE < fit.n <= LONG_TABLE:
        st.toggle(
            tr("Show every row"), **bound("views.steps.every_row", tr("change the rows shown"))
        )


def _show_line(work: HandWorking) -> None:
    notation = line_notation()
    heading(
        tr(
            "3. Find the slope ${slope}$ and the intercept ${intercept}$.",
            slope=notation.best_slope,
            intercept=notation.best_intercept,
        )
    )
    calculations(work.slope, work.intercept)
    maths(work.equation)
    heading(
        tr("4. Judge the line."),
        tr("$r$ is the correlation coefficient, and $S$ is the sum of squared residuals."),
    )
    calculations(*filter(None, (work.r, work.sse, work.r2)))
    if work.r2 is None:
        st.markdown(tr("$r$ and $R^2$ are undefined, because y is constant."))


def show_by_calculus(series: Series) -> None:
    fit = line_fit(series)
    w = "" if fit.points.weights is None else "w"
    notation = line_notation()
    letters = {"slope": notation.slope, "intercept": notation.intercept}
    total = f"S({', '.join(sorted(letters.values()))})"
    with working_area(series.digest):
        work = memoize(("by calculus", series.digest), lambda: by_calculus(fit))
        heading(tr("1. Write out the sum of squares."))
        maths(rf"{total} = \sum {w}({notation.residual})^2 = {work.squares}")
        heading(tr("2. Multiply it out."), tr("Only six totals are needed."))
        maths(work.sums, f"{total} = {work.expanded}")
        slopes, zeros = st.columns(2)
        with slopes:
            heading(tr("3. Find its partial derivatives."))
            pairs = zip(letters.values(), work.derivatives, strict=True)
            maths(*(rf"\frac{{\partial S}}{{\partial {name}}} = {slope}" for name, slope in pairs))
        with zeros:
            heading(tr("4. Set both to zero."), tr("Halved, they are the normal equations."))
            maths(*work.equations)
        heading(
            tr("5. Solve for the slope ${slope}$ and the intercept ${intercept}$.", **letters),
            tr(
                "Eliminate ${intercept}$ to get ${slope}$, then put ${slope}$ in the second "
                "equation.",
                **letters,
            ),
        )
        calculations(work.slope, work.intercept, beside=True)
        heading(tr("6. Read off the line."), tr("$S$ is a bowl, so no other line has a lower sum."))
        maths([work.equation, work.sse.latex])
