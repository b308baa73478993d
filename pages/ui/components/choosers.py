"""The controls that say which columns to fit. `place` keeps apart two copies on one page."""

import math
from dataclasses import replace
from typing import Any

import streamlit as st

from fitcore import lab
from fitcore.data.reading import error_column
from fitcore.text.errors import DataError, FitError
from pages.ui.components.guard import show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.series import full_sheet, series_names

ROW_NUMBER = "(row number)"
UNCERTAINTIES: dict[lab.UncertaintyKind, str] = {
    "none": "Not known",
    "sigma": "A column of uncertainties",
    "weights": "A column of weights",
    "constant": "The same for every point",
    "percent": "A percentage",
    "count": "The square root of the count",
}


def choose_axes(place: str) -> None:
    """x, y and the button that swaps them."""
    workspace = state.get()
    columns, names = workspace.columns, workspace.numeric_names

    def set_x(name: str) -> None:
        x = name if name in names else None
        state.set_columns(x=x, y=columns.x if x == columns.y and columns.x else columns.y)

    def set_y(name: str) -> None:
        x = columns.y if name == columns.x else columns.x
        state.set_columns(y=name, x=x, uncertainty=_uncertainty_for(x, name))

    st.selectbox(
        "x column", [*names, ROW_NUMBER], **bind(f"{place}.x", columns.x or ROW_NUMBER, set_x)
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.selectbox("y column", names, **bind(f"{place}.y", columns.y, set_y))
        st.button(
            "Swap",
            key=f"{place}.swap",
            icon=":material/swap_vert:",
            disabled=columns.x is None,
            on_click=swap,
        )


def _uncertainty_for(x: str | None, y: str) -> lab.Uncertainty:
    """A column that is named for the old y goes with it, unless the new y is computed from that."""
    old, names = state.get().columns, state.get().numeric_names
    rule = old.uncertainty
    named = old.y and rule.kind == "sigma" and rule.column == error_column(names, old.x, old.y)
    if not (named and rule.given) or old.y in full_sheet().chain(y):
        return rule
    column = error_column(names, x, y)
    return lab.Uncertainty("sigma", column) if column else lab.Uncertainty()


def swap() -> None:
    """Exchange x and y. An uncertainty belonged to the old y, so it is set aside."""
    columns = state.get().columns
    plain = replace(columns.uncertainty, kind="none")
    swapped = replace(columns, x=columns.y, y=columns.x, uncertainty=plain, more_y=(), symbols=())
    state.change("the swap", columns=swapped)


def offer_error_bars() -> None:
    """A column that is named like an uncertainty. Using it changes the fit, so it is a choice."""
    workspace = state.get()
    columns, names = workspace.columns, workspace.numeric_names
    if columns.y is None or columns.uncertainty.given:
        return
    if name := error_column(names, columns.x, columns.y):
        st.button(
            f"Use {markdown(shorten(name, 20))} as error bars",
            icon=":material/height:",
            type="tertiary",
            on_click=lambda: state.change(
                "the error bars",
                columns=replace(state.get().columns, uncertainty=lab.Uncertainty("sigma", name)),
            ),
        )


def choose_uncertainty(place: str) -> None:
    workspace = state.get()
    columns, rule = workspace.columns, workspace.columns.uncertainty

    def field(name: str) -> dict[str, Any]:
        path = f"columns.uncertainty.{name}"
        return bind(f"{place}.{path}", getattr(rule, name), lambda new: state.set_at(path, new))

    st.selectbox(
        "Uncertainty of y",
        list(UNCERTAINTIES),
        format_func=UNCERTAINTIES.__getitem__,
        help="An uncertainty is one standard deviation, drawn as an error bar. "
        "Weights are relative, and mean 1/variance.",
        **field("kind"),
    )
    if rule.kind in ("sigma", "weights"):
        label = "Uncertainty column" if rule.kind == "sigma" else "Weights column"
        names = [n for n in workspace.numeric_names if n == rule.column or n != columns.y]
        st.selectbox(label, names, index=None, placeholder="Choose a column", **field("column"))
    elif rule.kind in ("constant", "percent"):
        key = f"{place}.amount"
        label = "Uncertainty" if rule.kind == "constant" else "Percent"
        st.number_input(label, format="%g", step=0.1, **bind(key, rule.amount, _set_amount))
        show_failure(key)
    sheet = full_sheet()
    if rule.given and columns.y and len(chain := sheet.chain(columns.y)) > 1:
        st.selectbox(
            "It is the uncertainty of",
            chain,
            help="The uncertainty of a measured column is carried through to the computed y.",
            **bind(
                f"{place}.of",
                lab.subject(sheet, columns.y, rule, columns.x),
                lambda name: state.set_at("columns.uncertainty.of", name),
            ),
        )


def _set_amount(amount: float) -> None:
    if not 0 < amount < math.inf:
        raise DataError("An uncertainty must be more than zero.")
    state.set_at("columns.uncertainty.amount", amount)


def choose_predictors(place: str) -> None:
    workspace = state.get()
    columns = workspace.columns
    if names := [name for name in workspace.numeric_names if name not in (columns.x, columns.y)]:
        st.multiselect(
            "Further predictors",
            names,
            placeholder="None",
            help="Columns that a typed formula may name besides x, as in `a*age + b*dose + c`.",
            **bind(
                f"{place}.predictors",
                list(columns.predictors),
                lambda chosen: state.set_columns(predictors=tuple(chosen)),
            ),
        )


def choose_series(place: str) -> None:
    """Say which group the page shows, if there are several, and offer the others."""
    columns = state.get().columns
    try:
        names = series_names()
    except FitError:
        return  # The page says why there are no points.
    if len(names) > 1:
        shown = columns.shown if columns.shown in names else names[0]
        with st.container(horizontal=True, vertical_alignment="center", width=420):
            st.markdown(f"Showing one of {len(names)} series:", width="content")
            st.selectbox(
                "Series shown",
                names,
                label_visibility="collapsed",
                **bind(f"{place}.shown", shown, lambda name: state.set_columns(shown=name)),
            )
