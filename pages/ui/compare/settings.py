"""A model's optional starting values, bounds and fixed values."""

import math
from dataclasses import replace

import streamlit as st

from fitcore.data.reading import read_cell
from fitcore.formula import latex_name, shortest
from fitcore.text.errors import FitError
from fitcore.text.rounding import format_number
from pages.ui.compare.results import Entries
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import models
from pages.ui.session.fits import bind_model
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec, digest_of

PLACE = "compare.settings"
FIELDS = ("Start", "Lowest", "Highest", "Fixed value")
Keys = dict[str, list[str]]


def show_settings(entries: Entries) -> None:
    specs = {name: spec for name, spec in entries.specs.items() if not spec.log_y}
    if not specs:
        st.caption("Add a model first. A fit on log y has no settings.")
        return
    chosen = current_model().name
    spec = specs.get(chosen) or next(iter(specs.values()))
    st.selectbox(
        "Model to set",
        list(specs),
        width=360,
        **bind(PLACE + ".model", spec.name, lambda name: models.pick(specs[name])),
    )
    fit = entries.comparison.fits.get(spec.name)
    model = fit.model if fit else bind_model(spec, entries.series)[0]
    st.markdown(f"$\\displaystyle {model.latex}$")
    mark = digest_of(spec)
    keys = {name: [f"{PLACE}.{mark}.{name}.{field}" for field in FIELDS] for name in model.params}
    with st.form(PLACE, border=False):
        for name in model.params:
            _show_row(spec, name, keys[name], fit.params[name] if fit else math.nan)
        with st.container(horizontal=True, vertical_alignment="center"):
            apply = callback(PLACE, _apply, spec, keys, entries.series)
            st.form_submit_button("Apply", type="primary", on_click=apply)
            st.form_submit_button(
                "Clear",
                disabled=not (spec.start or spec.bounds or spec.fixed),
                on_click=models.constrain,
                args=(spec, spec.freed()),
            )
            st.caption("Every box is optional: no model needs a start.")
    show_failure(PLACE)


def _show_row(spec: ModelSpec, name: str, keys: list[str], estimate: float) -> None:
    values = spec.start.get(name), *spec.bounds.get(name, (None, None)), spec.fixed.get(name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        now = "" if math.isnan(estimate) else f" = {markdown(format_number(estimate))}"
        st.markdown(f"${latex_name(name)}${now}", width=150)
        for field, key, value in zip(FIELDS, keys, values, strict=True):
            st.text_input(
                markdown(f"{field} of {name}"),
                "" if value is None else shortest(value),
                key=key,
                width=140,
            )


def _apply(spec: ModelSpec, keys: Keys, series: Series) -> None:
    """Keep the settings, unless the fit refuses them."""
    typed = {
        name: [_read(key, f"{field} of {name}") for field, key in zip(FIELDS, row, strict=True)]
        for name, row in keys.items()
    }
    new = replace(
        spec,
        start={name: row[0] for name, row in typed.items() if row[0] is not None},
        bounds={name: (row[1], row[2]) for name, row in typed.items() if row[1:3] != [None, None]},
        fixed={name: row[3] for name, row in typed.items() if row[3] is not None},
    )
    models.constrain(spec, new)


def _read(key: str, label: str) -> float | None:
    text = st.session_state[key].strip()
    try:
        value = read_cell(text) if text else None
    except FitError:
        value = math.nan
    if value is None or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise FitError(
        f"{label} is '{text[:40]}', which is not a number. Correct it or leave it empty."
    )
