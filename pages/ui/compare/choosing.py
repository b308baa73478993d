"""Which models are compared: picked from the catalogue, or typed."""

from collections.abc import Sequence

import streamlit as st

from fitcore.comparison import LOG_Y_MODELS
from fitcore.diagnostics import linear_formula
from fitcore.examples import EXAMPLES
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.fitting.model import VariableError
from pages.ui.compare import trying
from pages.ui.compare.results import Entries
from pages.ui.components.guard import attempt, callback, show_failure
from pages.ui.components.picker import FORMULA_HELP
from pages.ui.components.symbols import ask_variable
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.models import add, keep_only, read_model, remove
from pages.ui.workspace.record import ModelSpec

FORMULA = "compare.formula"
LOG_Y_HELP = (
    "Excel and calculators fit a straight line to log y, which makes the relative misses small. "
    "It is scored on y like the others, so its sum of squares is the larger."
)


def choose_models(entries: Entries) -> None:
    plain = [ModelSpec(name) for name in CATALOGUE]
    plain.sort(key=lambda spec: spec.text.startswith("polynomial"))
    compared = {entries.titles[name]: spec for name, spec in entries.specs.items()}
    known = {spec.name: spec for spec in plain} | compared

    def add_typed() -> None:
        if attempt(FORMULA, _add, st.session_state[FORMULA], entries):
            st.session_state[FORMULA] = ""

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Models",
            list(known),
            placeholder="Pick models",
            wrap=True,
            select_all=False,
            **bind(
                "compare.models",
                list(compared),
                lambda titles: keep_only([known[title] for title in titles]),
            ),
        )
        st.text_input(
            "Add a formula",
            key=FORMULA,
            placeholder="a*exp(-x/tau) + c",
            help=FORMULA_HELP,
            on_change=add_typed,
            width=190,
        )
        trying.try_button(entries.series)
    show_failure("compare.models")
    show_failure(FORMULA)
    errors = entries.comparison.errors.values()
    if unmatched := next((error for error in errors if isinstance(error, VariableError)), None):
        ask_variable(unmatched.candidates, None, entries.series, "compare")
    _offer_example(list(entries.specs))
    _offer_every_predictor(entries)


def _add(text: str, entries: Entries) -> None:
    if text.strip():
        add(read_model(text))


def _offer_example(names: Sequence[str]) -> None:
    example = EXAMPLES.get(state.get().data.origin)
    if example and not set(example.models) <= set(names):
        count = len(example.models)
        st.button(
            f"Compare this example's {f'{count} models' if count > 1 else 'model'}",
            type="tertiary",
            icon=":material/stacked_line_chart:",
            on_click=keep_only,
            args=([ModelSpec(text) for text in example.models],),
        )


def _offer_every_predictor(entries: Entries) -> None:
    columns = list(entries.series.points.x)
    if len(columns) > 1 and (formula := linear_formula(columns)) not in entries.specs:
        st.button(
            f"Add the line in all {len(columns)} predictors",
            type="tertiary",
            icon=":material/add:",
            on_click=callback(FORMULA, _add, formula, entries),
        )


def offer_log_y() -> None:
    """For each model that spreadsheets fit on log y, a box that adds that fit beside it."""
    models = state.get().models
    for text in LOG_Y_MODELS:
        if any(model.text == text for model in models):
            twin = ModelSpec(text, log_y=True)

            def switch(wanted: bool, twin: ModelSpec = twin) -> None:
                if wanted:
                    add(twin)
                else:
                    remove(twin)

            there = any(model.name == twin.name for model in models)
            st.checkbox(
                f"Also fit the {text} on log y, as Excel and calculators do",
                help=LOG_Y_HELP,
                wrap=True,
                **bind(f"compare.log.{text}", there, switch),
            )
            show_failure(f"compare.log.{text}")
