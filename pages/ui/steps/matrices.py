"""Any linear model, by matrices; any other is handed to the iterations."""

from dataclasses import replace

import streamlit as st

from fitcore.fitting.result import Fit
from fitcore.working import MatrixWorking, by_matrices
from pages.ui.components.picker import model_picker
from pages.ui.components.text import markdown
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.series import Series
from pages.ui.steps.iterations import show_iterations
from pages.ui.steps.line import describe
from pages.ui.steps.paper import heading, maths, solved, table


def show_by_matrices(series: Series) -> None:
    chosen = model_picker(series, typeset=False)
    spec = replace(chosen, log_y=False)
    fit = fit_of(spec, series)
    describe(fit, series, "The model below")
    maths(fit.model.latex)
    if chosen.log_y:
        st.caption("This is the working for least squares on y itself, not on its logarithm.")
    if fit.held:
        held = ", ".join(f"{name} = {value:g}" for name, value in fit.held.items())
        st.caption(markdown(f"Held, and so not worked out: {held}."))
    key = fit_key(spec, series)
    if fit.problem.linear:
        _show_linear(fit, memoize(("by matrices", *key), lambda: by_matrices(fit)))
    else:
        show_iterations(fit, series, spec.slot, key)


def _show_linear(fit: Fit, work: MatrixWorking) -> None:
    words = "$X$ has a row for each point, and a column for what each parameter multiplies: "
    words += ", ".join(f"${column}$" for column in work.columns) + "."
    if work.offset:
        words += f" The part with no parameter, ${work.offset}$, is first taken from $y$."
    if fit.points.weights is not None:
        words += r" Each row of $X$ and $y$ is multiplied by $\sqrt{w}$."
    heading(r"1. Write the model as $y \approx X\beta$.", words)
    maths([f"X = {work.x}", rf"\beta = {work.unknowns}", f"y = {work.y}"])
    heading(
        "2. Solve the normal equations,",
        r"$X^\top X\beta = X^\top y$. They put the residuals at right angles to every column.",
    )
    solved(work.normal, work.unknowns)
    maths(fit.latex)
    heading(
        "3. Or use the pseudo-inverse,",
        r"$X^+ = (X^\top X)^{-1}X^\top$. Each of its rows turns the $y$ values into one parameter.",
    )
    maths(rf"\beta = X^+ y = {work.pseudo_inverse}\,y = {work.normal.answer}")
    heading(
        "4. Or factor $X = QR$.",
        "The columns of $Q$ have length 1 and are at right angles, and $R$ is a triangle, so "
        r"$R\beta = Q^\top y$ is solved from the bottom row up.",
    )
    maths(f"Q = {work.q}")
    solved(work.triangular, work.unknowns)
    heading(
        "5. Why software prefers QR.",
        "A condition number says how much rounding errors can grow: each factor of ten may cost "
        r"one of a computer's 16 digits. Forming $X^\top X$ squares it.",
    )
    methods = (r"Normal equations, $X^\top X$", "QR, $R$")
    table(
        ["Method", "Condition", "Digits right"],
        [
            [method, f"${condition}$", str(kept)]
            for method, condition, kept in zip(methods, work.conditions, work.kept, strict=True)
        ],
    )
    st.caption(
        "The digits are counted by running each method on these points in ordinary computer "
        "arithmetic. Try a polynomial of higher degree, or years for x. "
        + (
            "With weights as unequal as these, this app uses elimination in place of QR."
            if fit.problem.stiff
            else "This app also centres x before its QR, which saves most of what is lost here."
        )
    )
