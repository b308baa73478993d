"""Choosing the truth and the experiment. A mistyped formula or number changes nothing."""

from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from typing import Any

import streamlit as st

from fitcore import FitError
from fitcore.fitting import lookup
from fitcore.simulation import MAX_POINTS, PRESETS, Truth
from fitcore.text import tr, tr_in
from pages.ui.components.guard import forget_failure, show_failure
from pages.ui.components.numbers import number_box
from pages.ui.components.picker import search_box
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bind_text
from pages.ui.session import state
from pages.ui.simulate.settings import (
    change,
    current,
    experiment_key,
    parameter_labels,
    subtracts,
    truth_of,
)
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.simulate import MAX_SEED, SimulateView

FORMULA, SHOWN = "simulate.formula", "simulate.shown"
OWN = "own"
# A model from the catalogue gets at least this many points for each of its parameters.
POINTS_PER_PARAMETER = 5


def _titles() -> dict[str, str]:
    return {
        "noisy-line": tr("A noisy line"),
        "steep-line": "1 + 10x",
        "parabola": "1 + 0.1x + 10x^2",
        "wave": tr("A wave"),
        "decay": tr("A decay"),
        "enzyme": tr("An enzyme's rate"),
        OWN: tr("Your own"),
    }


def _with_preset(view: SimulateView, name: str) -> SimulateView:
    preset = PRESETS[name]
    values = {parameter: float(value) for parameter, value in preset.values.items()}
    return replace(view, **preset._replace(values=values)._asdict())


def _forget_refusals() -> None:
    """Refused text stays in its box only until the experiment changes."""
    view = current()
    for box in *(field.name for field in fields(view)), *(f"true.{name}" for name in view.values):
        forget_failure(f"simulate.{box}")


def _choose(choice: ModelSpec) -> None:
    """The list has the presets, whose ids stand for a model's text, and then the catalogue."""
    _forget_refusals()
    if choice.text in PRESETS:
        label = tr("choose {title}", title=_titles()[choice.text])
        state.set_view(_with_preset(current(), choice.text), label)
    elif choice.text != OWN:
        _type_formula(choice.text)


def _type_formula(text: str) -> None:
    view, named = current(), lookup(text)
    truth = truth_of(replace(view, formula=text, values={} if named else view.values))
    points = max(view.points, POINTS_PER_PARAMETER * len(truth.values) if named else 0)
    change(
        tr("change the true curve"), formula=truth.model.formula, values=truth.values, points=points
    )


def show_controls() -> None:
    view = current()
    if st.session_state.get(SHOWN) != experiment_key(view):
        _forget_refusals()
    st.session_state[SHOWN] = experiment_key(view)
    # A preset that was altered in any way is no longer shown, so it can be chosen again.
    preset = next((name for name in PRESETS if _with_preset(view, name) == view), OWN)
    with st.container(key="simulate-controls", gap="xsmall"):
        titles = _titles()
        own = {titles[name]: ModelSpec(name) for name in [*PRESETS, preset]}
        search_box("simulate.truth", own, titles[preset], _choose, tr("True curve"), for_data=False)
        st.text_input(
            tr("True formula"),
            help=tr("Use letters, as in `a*exp(-k*x)`, or numbers, as in `2 + 3x`."),
            icon=":material/function:",
            **bind_text(FORMULA, view.formula, _type_formula),
        )
        show_failure(FORMULA)
        # Only a link can hold a formula that fails, and the tab then says what is wrong.
        pairs = st.container(horizontal=True, gap="xsmall", key="simulate-pair-values")
        with pairs, suppress(FitError):
            _show_values(truth_of(view))
        with st.container(horizontal=True, gap="xsmall", key="simulate-pair-sample"):
            about = tr("The standard deviation of the random error that is added to each y.")
            _number(tr("Noise"), "noise", tr("change the noise"), help=about)
            label, counts = tr_in("how many points", "Points"), range(2, MAX_POINTS + 1)
            _number(label, "points", tr("change the number of points"), whole=counts)
        with st.container(horizontal=True, gap="xsmall"):
            st.button(
                tr("New sample"),
                icon=":material/casino:",
                type="primary",
                width="stretch",
                on_click=_draw_again,
            )
            with st.popover(tr("More")):
                _show_more(view)


def _draw_again() -> None:
    change(tr("draw a new sample"), seed=(current().seed + 1) % (MAX_SEED + 1))


def _number(label: str, field: str, undo: str, **options: Any) -> None:
    def keep(value: float) -> None:
        if field == "noise" and value < 0:
            raise FitError(tr("The noise cannot be negative."))
        change(undo, **{field: value})

    number_box(label, getattr(current(), field), keep, key=f"simulate.{field}", **options)


def _show_values(truth: Truth) -> None:
    def keep(name: str, value: float) -> None:
        values = truth_of(current()).values | {name: value}
        change(tr("change the true {name}", name=name), formula=truth.model.formula, values=values)

    for name, label in parameter_labels(truth).items():
        value = truth.values[name]
        number_box(markdown(label), value, partial(keep, name), key=f"simulate.true.{name}")


def _show_more(view: SimulateView) -> None:
    _number(tr("x from"), "low", tr("change the range of x"))
    _number(tr("x to"), "high", tr("change the range of x"))
    about = tr("The same seed gives the same sample.")
    _number(tr("Seed"), "seed", tr("change the seed"), whole=range(MAX_SEED + 1), help=about)
    st.toggle(
        tr("Subtract the true curve"),
        help=tr("Draw everything as its distance from the true curve, so that small errors show."),
        **bind("simulate.subtract", subtracts(view), _subtract),
    )


def _subtract(on: bool) -> None:
    label = tr("subtract the true curve") if on else tr("stop subtracting the true curve")
    change(label, subtract=on)
