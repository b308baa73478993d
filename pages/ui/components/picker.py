"""Choosing one model: by its name in the catalogue, or by typing a formula."""

from collections.abc import Mapping

import streamlit as st

from fitcore.fitting.catalogue import CATALOGUE
from fitcore.fitting.model import VariableError
from fitcore.text.errors import FitError
from pages.ui.components.guard import show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bind_text
from pages.ui.session import columns, models, state
from pages.ui.session.fits import bind_model
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec

FORMULA_HELP = (
    "Write it as you would on paper, such as `a*exp(-x/tau) + c`. "
    "Every name that is not the variable is a parameter to fit."
)


def model_picker(series: Series, key: str = "model", *, typeset: bool = True) -> ModelSpec:
    """Show and choose the current model. A mistyped formula changes nothing."""
    workspace, spec, on_pick = state.get(), current_model(), models.pick
    known = {model.name: model for model in (*workspace.models, spec)}
    known |= {name: ModelSpec(name) for name in CATALOGUE if name not in known}
    entry = CATALOGUE.get(spec.text)

    def typed(text: str) -> None:
        on_pick(models.read_model(text))

    formula = f"{key}.formula"
    written = entry.formula if entry else spec.text
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Model",
            list(known),
            help=markdown(entry.use) if entry else None,
            width=230,
            **bind(key, spec.name, lambda name: on_pick(known[name])),
        )
        st.text_input("Formula", help=FORMULA_HELP, **bind_text(formula, written, typed))
    show_failure(formula)
    show_model(spec, series, key, typeset=typeset)
    return spec


def show_model(spec: ModelSpec, series: Series, key: str, *, typeset: bool = True) -> None:
    """Typeset the formula as it was understood, or ask which of its symbols is x."""
    try:
        model, _ = bind_model(spec, series)
    except VariableError as error:
        ask_variable(error, series, key)
    except FitError:
        return  # The fit says why.
    else:
        if typeset:
            st.markdown(f"$\\displaystyle {model.latex}$")
        _offer_other_variable(model.predictors, series, key)


def _offer_other_variable(predictors: Mapping[str, str], series: Series, key: str) -> None:
    symbols = state.get().columns.symbols
    if used := next((name for name in symbols if predictors.get(name) == name), None):
        st.button(
            markdown(f"{used} stands for {series.x_label}"),
            icon=":material/edit:",
            icon_position="right",
            help="Choose another symbol.",
            key=f"{key}.forget",
            type="tertiary",
            on_click=lambda: columns.change(
                "choose the variable", symbols=tuple(s for s in symbols if s != used)
            ),
        )


def ask_variable(error: VariableError, series: Series, key: str) -> None:
    """Ask which symbol stands for the x column. The answer holds for every formula."""

    def answer(symbol: str | None) -> None:
        if symbol:
            columns.change("choose the variable", symbols=(symbol, *state.get().columns.symbols))

    st.pills(
        markdown(f"Which symbol stands for {series.x_label}?"),
        error.candidates,
        format_func=markdown,
        **bind(f"{key}.variable", None, answer),
    )
