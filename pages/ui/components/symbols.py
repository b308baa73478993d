"""How a formula was understood, with the choices that the visitor can correct."""

from dataclasses import replace

import streamlit as st

from fitcore import FitError
from fitcore.fitting import VariableError
from fitcore.formula import names
from fitcore.text import sentences, tr
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import columns, models, state
from pages.ui.session.fits import model_of
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec


def explain_model(spec: ModelSpec, series: Series, key: str, *, typeset: bool = True) -> None:
    """Typeset the formula if asked to, or if it could have been read in two ways."""
    try:
        model = model_of(spec, state.get())
    except VariableError as error:
        _ask_variable(error.candidates, None, series, key)
        return
    except FitError:
        return  # The fit says why.
    notes = sentences(*map(str, model.notes))
    if typeset or notes:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"$\\displaystyle {model.latex}$", width="content")
            if notes:
                st.caption(markdown(notes))
    answers = (name for name in state.get().columns.symbols if model.predictors.get(name) == name)
    if answer := next(answers, None):
        _ask_variable(names(model.tree), answer, series, key)


def _ask_variable(
    candidates: tuple[str, ...], answer: str | None, series: Series, key: str
) -> None:
    """Ask which symbol stands for the x column. The answer holds for every formula."""

    def keep(symbol: str | None) -> None:
        others = (other for other in state.get().columns.symbols if other not in (answer, symbol))
        columns.change(tr("choose the variable"), symbols=tuple(filter(None, (symbol, *others))))

    question = markdown(tr("Which symbol stands for {x_label}?", x_label=series.x_label))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(question, width="content")
        st.pills(
            question,
            candidates,
            format_func=markdown,
            label_visibility="collapsed",
            **bind(f"{key}.variable", answer, keep),
        )


def choose_column_names(spec: ModelSpec, key: str) -> None:
    """For each name that a column has too, whether it is that column or a parameter."""
    workspace = state.get()
    named = replace(spec, not_columns=()).columns_named(workspace.numeric_names)
    for name, column in named.items():
        if column == workspace.columns.x:
            continue

        def keep(is_column: bool, name: str = name) -> None:
            others = tuple(other for other in spec.not_columns if other != name)
            new = replace(
                spec.unconstrained(), not_columns=others if is_column else (*others, name)
            )
            models.change(tr("change what {name} stands for", name=name), spec, new)

        st.checkbox(
            markdown(
                tr("{name} is the column {column}, and not a parameter", name=name, column=column)
            ),
            **bind(f"{key}.column.{name}", name not in spec.not_columns, keep),
        )
