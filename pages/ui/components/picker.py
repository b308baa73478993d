"""The one way to choose a model: from the catalogue, by what people call it, or as a formula."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from fitcore.fitting import MENU
from fitcore.text import tr
from pages.ui.components.guard import show_failure
from pages.ui.components.symbols import explain_model
from pages.ui.components.widgets import bind, bind_text
from pages.ui.session import models, state
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec

Take = Callable[[ModelSpec], object]

# The search looks in an option's label, so the other words for a model follow it, out of sight.
_GAP = "\N{EM SPACE}" * 30


def model_picker(series: Series, key: str = "model", *, typeset: bool = True) -> ModelSpec:
    """Show and choose the current model, in one row. A mistyped formula changes nothing."""
    spec = current_model()
    own = {model.title: model for model in state.get().models}
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"{key}-picker"
    ):
        search_box(key, own, spec.title, models.pick)
        choose_count(key, spec)
        formula_box(key, spec, models.pick)
    _show_failures(key)
    explain_model(spec, series, key, typeset=typeset)
    return spec


def new_model_picker(key: str, take: Take) -> None:
    """The same choices with none made, for a model that is to be added."""
    search_box(key, {}, None, take, tr("Model"))
    formula_box(key, None, take)
    _show_failures(key)


def search_box(
    key: str,
    own: dict[str, ModelSpec],
    shown: str | None,
    take: Take,
    title: str = "",
    *,
    for_data: bool = True,
) -> None:
    """`own` models by their labels, and then the catalogue. With a `title` it fills its row."""

    catalogue = {each.title + _GAP + each.words: each for each in MENU}

    def choose(label: str | None) -> None:
        if label is not None:
            take(own.get(label) or models.from_catalogue(catalogue[label], for_data=for_data))

    st.selectbox(
        title or tr("Model"),
        [*own, *catalogue],
        index=0 if own else None,
        placeholder=tr("Search: decay, EC50, peak…"),
        filter_mode="contains",
        label_visibility="visible" if title else "collapsed",
        width="stretch" if title else 250,
        **bind(key, shown, choose),
    )


def choose_count(key: str, spec: ModelSpec) -> None:
    """A polynomial's degree, or the number of peaks. Other models have no such box."""
    entry = spec.entry
    if entry is None or (family := entry.family) is None or entry.count is None:
        return

    def recount(count: int) -> None:
        new = replace(spec.unconstrained(), text=family.entry(count).name)
        models.change(tr("change {old} to {new}", old=spec.title, new=new.title), spec, new)

    st.selectbox(
        family.label,
        sorted({*family.counts, entry.count}),
        format_func=lambda count: tr("{label}: {count}", label=family.label, count=count),
        label_visibility="collapsed",
        width=75 + 7 * len(family.label.encode()),
        **bind(f"{key}.count", entry.count, recount),
    )


def formula_box(key: str, spec: ModelSpec | None, take: Take) -> None:
    def typed(text: str) -> None:
        if text.strip():
            take(models.read_model(text))

    written = "" if spec is None else spec.entry.formula if spec.entry else spec.text
    st.text_input(
        tr("Formula"),
        placeholder=tr("Or type one, such as a*exp(-x/tau) + c"),
        help=tr(
            "Write it as you would on paper, such as `a*exp(-x/tau) + c`. A column's name "
            "stands for that column, and every other name is a parameter to fit."
        ),
        icon=":material/function:",
        label_visibility="collapsed" if spec else "visible",
        **bind_text(f"{key}.formula", written, typed),
    )


def _show_failures(key: str) -> None:
    for place in key, f"{key}.formula":
        show_failure(place)
