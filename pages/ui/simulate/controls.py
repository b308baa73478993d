"""Choosing the truth and the experiment. A mistyped formula changes nothing."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from fitcore.fitting.catalogue import lookup
from fitcore.simulation import PRESETS, Experiment, Truth, read_truth
from fitcore.simulation.experiment import MAX_POINTS
from fitcore.text.errors import FitError
from pages.ui.components.guard import attempt, failure, show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bound
from pages.ui.session import state
from pages.ui.workspace.views.simulate import MAX_SEED, SimulateView

FORMULA, SHOWN = "simulate.formula", "simulate.shown"
FORMULA_HELP = (
    "A formula in x, with letters such as `a*exp(-k*x)` or numbers such as `2 + 3x`, "
    "or the name of a model such as `logistic`."
)


def current() -> SimulateView:
    return state.get().views.simulate


def change(**changes: Any) -> None:
    state.set_view(replace(current(), **changes), "change the experiment")


def _truth(view: SimulateView) -> Truth:
    return read_truth(view.formula, view.values, (view.low, view.high))


def experiment_of(view: SimulateView) -> Experiment:
    return Experiment(_truth(view), view.low, view.high, view.points, view.noise, view.seed)


def experiment_key(view: SimulateView) -> tuple[object, ...]:
    return view.formula, view.values, view.low, view.high, view.points, view.noise, view.seed


def choose_preset(name: str) -> None:
    if name in PRESETS:
        preset = PRESETS[name]
        values = {parameter: float(value) for parameter, value in preset.values.items()}
        change(**preset._replace(values=values)._asdict())
        st.session_state.pop(f"failure.{FORMULA}", None)


def _type_formula() -> None:
    def read(text: str) -> None:
        values = {} if lookup(text) else current().values
        truth = _truth(replace(current(), formula=text, values=values))
        change(formula=truth.model.formula, values=truth.values)

    attempt(FORMULA, read, st.session_state[FORMULA])


def show_controls() -> None:
    view = current()
    same = (
        name for name, p in PRESETS.items() if (p.formula, p.values) == (view.formula, view.values)
    )
    preset = next(same, "Your own")
    # A refused formula goes when its box has been away, or when the truth changes under it.
    truth = view.formula, view.values
    if FORMULA not in st.session_state or st.session_state.get(SHOWN) != truth:
        st.session_state.pop(f"failure.{FORMULA}", None)
    st.session_state[SHOWN] = truth
    if not failure(FORMULA) and st.session_state.get(FORMULA) != view.formula:
        st.session_state[FORMULA] = view.formula
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Preset",
            list(dict.fromkeys([*PRESETS, preset])),
            width=200,
            **bind("simulate.preset", preset, choose_preset),
        )
        st.text_input(
            "True formula",
            key=FORMULA,
            help=FORMULA_HELP,
            width=260,
            on_change=_type_formula,
        )
        _show_values(view)
    show_failure(FORMULA)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = partial(st.number_input, format="%g", step=1.0, width=100)
        number("x from", **bound("views.simulate.low", "change the experiment"))
        number("x to", **bound("views.simulate.high", "change the experiment"))
        st.number_input(
            "Points",
            2,
            MAX_POINTS,
            width=100,
            **bound("views.simulate.points", "change the experiment"),
        )
        about = "The standard deviation of the random error added to each y."
        number(
            "Noise",
            0.0,
            step=0.1,
            help=about,
            **bound("views.simulate.noise", "change the experiment"),
        )
        about = "The same seed gives the same sample."
        st.number_input(
            "Seed",
            0,
            MAX_SEED,
            help=about,
            width=100,
            **bound("views.simulate.seed", "change the experiment"),
        )
        st.button(
            "New sample",
            icon=":material/casino:",
            on_click=lambda: change(seed=(current().seed + 1) % (MAX_SEED + 1)),
        )


def _show_values(view: SimulateView) -> None:
    try:
        truth = _truth(view)
    except FitError:
        return  # Only a link can hold such a formula, and the page then says what is wrong.

    def keep(name: str, value: float) -> None:
        change(formula=truth.model.formula, values=_truth(current()).values | {name: value})

    for name, value in truth.values.items():
        st.number_input(
            markdown(f"True {name}"),
            format="%g",
            step=0.1,
            width=100,
            **bind(f"simulate.true.{name}", value, partial(keep, name)),
        )
