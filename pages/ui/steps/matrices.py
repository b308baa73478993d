"""Any linear model, by matrices; any other is handed to the iterations."""

import streamlit as st

from fitcore import Fit
from fitcore.working import MatrixWorking, by_matrices, has_direct_solution
from pages.ui.components.picker import model_picker
from pages.ui.components.text import markdown
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key
from pages.ui.session.series import Series
from pages.ui.steps.iterations import show_iterations
from pages.ui.steps.paper import heading, maths, solved, table
from pages.ui.steps.subject import introduce, plain_fit, worksheet


def show_by_matrices(series: Series) -> None:
    spec = model_picker(series, typeset=False)
    fit = plain_fit(spec, series)
    words = f"${fit.model.latex}$, fitted to {fit.n:,} points."
    if fit.model.notes:  # The picker has just typeset it.
        words = f"The model is fitted to {fit.n:,} points."
    if fit.held:
        held = ", ".join(f"{name} = {value:g}" for name, value in fit.held.items())
        words += " " + markdown(f"Fixed, and so not worked out: {held}.")
    introduce(words, fit, series)
    key = fit_key(spec, series)
    with worksheet(*key):
        if has_direct_solution(fit):
            _show_linear(fit, memoize(("by matrices", *key), lambda: by_matrices(fit)))
        else:
            show_iterations(fit, series, spec, key)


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
        ["Method", "Condition number", "Correct digits"],
        [
            [method, f"${condition}$", str(kept)]
            for method, condition, kept in zip(methods, work.conditions, work.kept, strict=True)
        ],
    )
    st.caption(
        "The digits are counted by running each method on these points in ordinary computer "
        "arithmetic. Try a polynomial of higher degree, or years for x. This app also centres x "
        "before its QR, which saves most of what is lost here."
    )
