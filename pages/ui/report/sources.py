"""The controls for the uncertainties of a computed y's further sources, as in V/I."""

from dataclasses import replace
from typing import Any

import streamlit as st

from fitcore import lab
from fitcore.text.errors import DataError
from pages.ui.components.choosers import UNCERTAINTIES
from pages.ui.components.guard import show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.series import full_sheet


def choose_source_uncertainties(place: str) -> None:
    """Nothing, unless y has an uncertainty and is computed from more than one column."""
    sheet, columns = full_sheet(), state.get().columns
    first = columns.uncertainty
    if columns.y and first.given and first.kind != "weights":
        for name in lab.other_sources(sheet, columns.y, first, columns.x)[:8]:
            _choose(f"{place}.{name}", name)


def _choose(place: str, name: str) -> None:
    workspace = state.get()
    rules = workspace.columns.more_uncertainties
    rule = next((rule for rule in rules if rule.of == name), lab.Uncertainty(of=name))

    def field(part: str) -> dict[str, Any]:
        def keep(value: Any) -> None:
            if part == "amount" and not value > 0:
                raise DataError("An uncertainty must be more than zero.")
            others = (other for other in rules if other.of != name)
            state.set_columns(more_uncertainties=(*others, replace(rule, **{part: value})))

        kind = "none" if rule.kind == "weights" else rule.kind
        return bind(f"{place}.{part}", kind if part == "kind" else getattr(rule, part), keep)

    label = markdown(name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = [kind for kind in UNCERTAINTIES if kind != "weights"]
        show = UNCERTAINTIES.__getitem__
        st.selectbox(f"Uncertainty of {label}", kinds, format_func=show, **field("kind"))
        if rule.kind == "sigma" and rule.column in (None, *workspace.numeric_names):
            st.selectbox(f"Column for {label}", workspace.numeric_names, None, **field("column"))
        elif rule.kind in ("constant", "percent"):
            what = "Amount" if rule.kind == "constant" else "Percent"
            st.number_input(f"{what} for {label}", format="%g", step=0.1, **field("amount"))
    show_failure(f"{place}.amount")
