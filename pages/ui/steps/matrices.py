"""Any linear model, by matrices; any other is handed to the iterations."""

import streamlit as st

from fitcore import Fit
from fitcore.text import joined, sentences, tr, tr_n
from fitcore.working import MatrixWorking, by_matrices, has_direct_solution, is_line, line_notation
from pages.ui.components.picker import model_picker
from pages.ui.components.text import markdown
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key
from pages.ui.session.series import Series
from pages.ui.steps.introduction import fitted_to, introduce, plain_fit
from pages.ui.steps.iterations import show_iterations
from pages.ui.steps.typesetting import heading, maths, solved, table, working_area


def show_by_matrices(series: Series) -> None:
    spec = model_picker(series, typeset=False)
    fit = plain_fit(spec, series)
    notation = line_notation()
    words = fitted_to(notation.line if is_line(fit) else fit.model.latex, fit)
    if fit.model.notes and not is_line(fit):  # The picker has just typeset it.
        words = tr_n(
            "The model is fitted to {n:,} point.", "The model is fitted to {n:,} points.", fit.n
        )
    if fit.held:
        letters = notation.letters if is_line(fit) else {}
        held = joined(f"{letters.get(name, name)} = {value:g}" for name, value in fit.held.items())
        words = sentences(
            words, tr("Fixed, and so not worked out: {values}.", values=markdown(held))
        )
    introduce(words, fit, series)
    key = fit_key(spec, series)
    with working_area(*key):
        if has_direct_solution(fit):
            _show_linear(fit, memoize(("by matrices", *key), lambda: by_matrices(fit)))
        else:
            show_iterations(fit, series, spec, key)


def _show_linear(fit: Fit, work: MatrixWorking) -> None:
    words = [
        tr(
            "$X$ has a row for each point, and a column for what each parameter multiplies: "
            "{columns}.",
            columns=joined(f"${column}$" for column in work.columns),
        )
    ]
    if work.offset:
        words.append(
            tr("The part with no parameter, ${part}$, is first taken from $y$.", part=work.offset)
        )
    if fit.points.weights is not None:
        words.append(tr(r"Each row of $X$ and $y$ is multiplied by $\sqrt w$."))
    heading(tr(r"1. Write the model as $y \approx X\beta$."), *words)
    maths([f"X = {work.x}", rf"\beta = {work.unknowns}", f"y = {work.y}"])
    heading(
        tr("2. Solve the normal equations."),
        tr(r"$X^\top X\beta = X^\top y$ puts the residuals at right angles to every column."),
    )
    solved(work.normal, work.unknowns)
    maths(work.equation)
    heading(
        tr("3. Or use the pseudo-inverse."),
        tr(
            "Each row of ${inverse}$ turns the $y$ values into one parameter.",
            inverse=r"X^+ = (X^\top X)^{-1}X^\top",
        ),
    )
    maths(rf"\beta = X^+ y = {work.pseudo_inverse}\,y = {work.normal.answer}")
    heading(
        tr("4. Or factor $X = QR$."),
        tr(
            "The columns of $Q$ have length 1 and are at right angles, and $R$ is a triangle, so "
            r"$R\beta = Q^\top y$ is solved from the bottom row up."
        ),
    )
    maths(f"Q = {work.q}")
    solved(work.triangular, work.unknowns)
    heading(
        tr("5. Why software prefers QR."),
        tr(
            "A condition number says how much rounding errors can grow: each factor of ten may "
            r"cost one of a computer's 16 digits. Forming $X^\top X$ squares it."
        ),
    )
    methods = (tr(r"Normal equations, $X^\top X$"), tr("QR, $R$"))
    table(
        [tr("Method"), tr("Condition number"), tr("Correct digits")],
        [
            [method, f"${condition}$", str(kept)]
            for method, condition, kept in zip(methods, work.conditions, work.kept, strict=True)
        ],
    )
    st.caption(
        tr(
            "The digits are counted by running each method on these points in ordinary "
            "computer arithmetic. Try a polynomial of higher degree, or years for x. This "
            "app also centres x before its QR, which saves most of what is lost here."
        )
    )
