"""The verdict, and how the curves are drawn. Nothing here refits a model."""

import streamlit as st

from pages.ui.compare import evidence
from pages.ui.compare.results import Entries
from pages.ui.components.axes import choose_axes_scale, suggest_log_axis
from pages.ui.components.dialogs import open_dialog
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bound
from pages.ui.session import state

VIEW = "views.compare"
LAYOUTS = {"overlaid": "Overlaid", "panels": "Side by side"}


def show_toolbar(entries: Entries) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="compare-toolbar"):
        with st.container(
            horizontal=True,
            vertical_alignment="center",
            gap="xsmall",
            wrap=False,
            key="compare-verdict",
        ):
            st.markdown(f"**{markdown(entries.comparison.verdict.headline)}**", width="content")
            st.button("Why?", type="tertiary", on_click=open_dialog, args=(evidence.DIALOG,))
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            suggest_log_axis(entries.series)
            st.segmented_control(
                "Layout",
                list(LAYOUTS),
                format_func=LAYOUTS.__getitem__,
                required=True,
                label_visibility="collapsed",
                **bound(f"{VIEW}.layout", "change the layout"),
            )
            with st.popover("Show"):
                _show_options(entries)


def _show_options(entries: Entries) -> None:
    st.toggle("Residuals", **bound(f"{VIEW}.residuals", "show or hide the residuals"))
    if state.get().views.compare.layout == "panels":
        st.toggle("Squares", **bound(f"{VIEW}.squares", "show or hide the squares"))
    st.toggle(
        "Confidence band",
        help="Where the true curve lies, with 95% confidence, if the model is right.",
        **bound(f"{VIEW}.confidence", "show or hide the confidence band"),
    )
    st.toggle(
        "Prediction band",
        help="Where 95% of new points should fall, if the model is right.",
        **bound(f"{VIEW}.prediction", "show or hide the prediction band"),
    )
    st.toggle(
        "Extend and predict",
        help="Draw the curves out to any x, and see what each model predicts there.",
        **bound(f"{VIEW}.extend", "extend the curves"),
    )
    choose_axes_scale(entries.series)
