"""How the curves are drawn and the table is ranked. Nothing here refits a model."""

import streamlit as st

from fitcore.comparison import SCORES
from pages.ui.compare.axes import can_be_log
from pages.ui.compare.results import Entries
from pages.ui.components.widgets import bind, bound
from pages.ui.session import models, state

VIEW = "views.compare"


def show_toolbar(entries: Entries) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="compare-toolbar"):
        st.segmented_control(
            "Layout",
            ["Overlaid", "Panels"],
            required=True,
            label_visibility="collapsed",
            **bound(f"{VIEW}.layout", "change the view"),
        )
        overlaid = state.get().views.compare.layout == "Overlaid"
        with st.popover("Show"):
            _show_options(entries, overlaid)
        if overlaid and (chosen := entries.chosen):
            _choose_model(entries, entries.titles[chosen.name])
        st.space("stretch")
        _choose_score(entries)
        st.toggle("All scores", **bound(f"{VIEW}.all_scores", "change the view"))


def _show_options(entries: Entries, overlaid: bool) -> None:
    if overlaid:
        st.toggle("Residuals of the chosen model", **bound(f"{VIEW}.residuals", "change the view"))
    else:
        st.toggle("Residual squares", **bound(f"{VIEW}.squares", "change the view"))
    st.toggle(
        "Confidence band",
        help="Where the true curve lies, with 95% confidence, if the model is right.",
        **bound(f"{VIEW}.confidence", "change the view"),
    )
    st.toggle(
        "Prediction band",
        help="Where 95% of new points should fall, if the model is right.",
        **bound(f"{VIEW}.prediction", "change the view"),
    )
    st.toggle("Extend past the data", **bound(f"{VIEW}.extend", "change the view"))
    for axis, able in zip("xy", can_be_log(entries.series), strict=True):
        st.toggle(
            f"Log {axis} axis",
            disabled=not able,
            help=None if able else "It needs positive numbers.",
            **bound(f"axes.log_{axis}", "change the view"),
        )


def _choose_model(entries: Entries, chosen: str) -> None:
    specs = {entries.titles[name]: entries.specs[name] for name in entries.comparison.fits}
    st.selectbox(
        "Chosen model",
        list(specs),
        format_func="Chosen: {}".format,
        label_visibility="collapsed",
        width=210,
        **bind("compare.chosen", chosen, lambda title: models.pick(specs[title])),
    )


def _choose_score(entries: Entries) -> None:
    def keep(key: str) -> None:
        state.set_at(
            f"{VIEW}.rank_by",
            "" if key == entries.comparison.ranked_by else key,
            "change the ranking",
        )

    st.selectbox(
        "Rank by",
        entries.scores,
        format_func=lambda key: f"Ranked by: {SCORES[key].label}",
        label_visibility="collapsed",
        width=230,
        **bind("compare.rank_by", entries.rank_by, keep),
    )
