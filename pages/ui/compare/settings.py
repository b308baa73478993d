"""One model's formula, its starts, bounds and fixed values, and other ways to fit it."""

from dataclasses import replace

import streamlit as st

from fitcore import Fit, FitError
from fitcore.comparison import LOG_Y_MODELS
from fitcore.data import read_number
from fitcore.formula import latex_name, shortest
from fitcore.text import format_number, tr, tr_later
from pages.ui.compare.ranking import Ranking
from pages.ui.components import picker
from pages.ui.components.dialogs import close_dialog, dialog, is_open, open_dialog
from pages.ui.components.guard import callback, forget_failure, guarded, show_failure
from pages.ui.components.symbols import choose_column_names, explain_model
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import models, state
from pages.ui.session.fits import model_of
from pages.ui.workspace.record import ModelSpec, digest_of

PLACE = "compare.settings"
FIELDS = {
    "start": tr_later("Start"),
    "low": tr_later("Lowest"),
    "high": tr_later("Highest"),
    "fixed": tr_later("Fixed value"),
}
_SLOT = f"{PLACE}.slot"
Keys = dict[str, dict[str, str]]


def open_for(spec: ModelSpec) -> None:
    st.session_state[_SLOT] = spec.slot  # A model keeps its slot when its formula is edited.
    forget_failure(PLACE)
    open_dialog(PLACE)


def show_dialog(ranking: Ranking) -> None:
    slot = st.session_state.get(_SLOT)
    spec = next((spec for spec in ranking.specs.values() if spec.slot == slot), None)
    if spec and is_open(PLACE):
        dialog(tr("Model settings"), _dialog, ranking, spec, state.get().revision, width="medium")


def _dialog(ranking: Ranking, spec: ModelSpec, revision: int) -> None:
    if revision != state.get().revision or not is_open(PLACE):
        st.rerun()  # The page behind shows the fit.

    def rewrite(new: ModelSpec) -> None:
        models.change(tr("change {old} to {new}", old=spec.title, new=new.title), spec, new)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        picker.choose_count(PLACE, spec)
        picker.formula_box(PLACE, spec, rewrite)
    show_failure(f"{PLACE}.formula")
    explain_model(spec, ranking.series, PLACE, typeset=False)
    choose_column_names(spec, PLACE)
    if not spec.log_y:
        with guarded():
            _show_form(spec, ranking.comparison.fits.get(spec.name))
    _offer_twins(spec)


def _show_form(spec: ModelSpec, fit: Fit | None) -> None:
    model = fit.model if fit else model_of(spec, state.get())
    st.markdown(f"$\\displaystyle {model.latex}$")
    mark = digest_of(spec)
    keys = {name: {f: f"{PLACE}.{mark}.{name}.{f}" for f in FIELDS} for name in model.params}
    with st.form(PLACE, border=False):
        with st.container(key="compare-limits", gap="xsmall"):
            for name in model.params:
                _show_row(spec, name, keys[name], fit)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(
                tr("Apply"), type="primary", on_click=callback(PLACE, _apply, spec, keys)
            )
            free = replace(spec.unconstrained(), shared=spec.shared)
            st.form_submit_button(
                tr("Clear"), disabled=spec == free, on_click=callback(PLACE, _constrain, spec, free)
            )
            st.caption(tr("Every box is optional: no model needs a start."))
    show_failure(PLACE)


def _show_row(spec: ModelSpec, name: str, keys: dict[str, str], fit: Fit | None) -> None:
    values = spec.start.get(name), *spec.bounds.get(name, (None, None)), spec.fixed.get(name)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        now = f" = {markdown(format_number(fit.params[name]))}" if fit else ""
        st.markdown(f"${latex_name(name)}${now}")
        for (field, word), value in zip(FIELDS.items(), values, strict=True):
            st.text_input(
                markdown(_label(field, name)),
                "" if value is None else shortest(value),
                key=keys[field],
                placeholder=tr(word),
                label_visibility="collapsed",
            )


def _label(field: str, name: str) -> str:
    return tr("{setting} of {parameter}", setting=tr(FIELDS[field]), parameter=name)


def _apply(spec: ModelSpec, keys: Keys) -> None:
    typed = {name: {f: _read(key, f, name) for f, key in row.items()} for name, row in keys.items()}

    def given(field: str) -> dict[str, float]:
        return {name: value for name, row in typed.items() if (value := row[field]) is not None}

    bounded = given("low") | given("high")
    bounds = {name: (row["low"], row["high"]) for name, row in typed.items() if name in bounded}
    _constrain(spec, replace(spec, start=given("start"), bounds=bounds, fixed=given("fixed")))


def _constrain(spec: ModelSpec, new: ModelSpec) -> None:
    models.constrain(spec, new)
    close_dialog()


def _read(key: str, field: str, name: str) -> float | None:
    try:
        return read_number(text) if (text := st.session_state[key].strip()) else None
    except FitError as error:
        raise FitError(tr("{box}: {error}", box=_label(field, name), error=error)) from None


def _offer_twins(spec: ModelSpec) -> None:
    """The same formula, fitted another way, to stand beside this one."""
    twins = {}
    if spec.text in LOG_Y_MODELS:
        twins[tr("Also fit it on log y, as Excel and calculators fit it")] = ModelSpec(
            spec.text, log_y=True
        )
    plain = replace(spec, log_y=False, hidden=False)
    if state.get().columns.robust:
        twins[tr("Also fit it by plain least squares")] = replace(plain, loss="squares")
    else:
        twins[tr("Also fit it so as to resist outliers (bisquare)")] = replace(
            plain, loss="bisquare"
        )
    twins[tr("Also fit it by least absolute deviations")] = replace(plain, loss="absolute")
    listed = {model.name for model in state.get().models}
    for label, twin in twins.items():
        if twin.name == spec.name:
            continue

        def switch(wanted: bool, twin: ModelSpec = twin) -> None:
            (models.add if wanted else models.remove)(twin)

        key = f"{PLACE}.twin.{twin.name}"
        st.checkbox(label, **bind(key, twin.name in listed, switch))
        show_failure(key)
