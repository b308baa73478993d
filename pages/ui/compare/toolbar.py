"""The verdict, and how the curves are drawn. Nothing here refits a model."""

import streamlit as st

from fitcore.text import tr, tr_in, tr_later
from pages.ui.compare import evidence
from pages.ui.compare.ranking import Ranking
from pages.ui.components.axes import choose_axes_scale, suggest_log_axis
from pages.ui.components.dialogs import open_dialog
from pages.ui.components.text import markdown, translated
from pages.ui.components.widgets import bound
from pages.ui.session import state

VIEW = "views.compare"
LAYOUTS = {"overlaid": tr_later("Overlaid"), "panels": tr_later("Side by side")}


def show_toolbar(ranking: Ranking) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="compare-toolbar"):
        with st.container(
            horizontal=True,
            vertical_alignment="center",
            gap="xsmall",
            wrap=False,
            key="compare-verdict",
        ):
            st.markdown(f"**{markdown(ranking.comparison.verdict.headline)}**", width="content")
            st.button(tr("Why?"), type="tertiary", on_click=open_dialog, args=(evidence.DIALOG,))
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            suggest_log_axis(ranking.series)
            st.segmented_control(
                tr("Layout"),
                list(LAYOUTS),
                format_func=translated(LAYOUTS).__getitem__,
                required=True,
                label_visibility="collapsed",
                **bound(f"{VIEW}.layout", tr("change the layout")),
            )
            with st.popover(tr("Show")):
                _show_options(ranking)


def _show_options(ranking: Ranking) -> None:
    st.toggle(tr("Residuals"), **bound(f"{VIEW}.residuals", tr("show or hide the residuals")))
    if state.get().views.compare.layout == "panels":
        st.toggle(
            tr_in("drawn on a plot", "Squares"),
            **bound(f"{VIEW}.squares", tr("show or hide the squares")),
        )
    st.toggle(
        tr("Confidence band"),
        help=tr("Where the true curve lies, with 95% confidence, if the model is right."),
        **bound(f"{VIEW}.confidence", tr("show or hide the confidence band")),
    )
    st.toggle(
        tr("Prediction band"),
        help=tr("Where 95% of new points should fall, if the model is right."),
        **bound(f"{VIEW}.prediction", tr("show or hide the prediction band")),
    )
    st.toggle(
        tr("Extend and predict"),
        help=tr("Draw the curves out to any x, and see what each model predicts there."),
        **bound(f"{VIEW}.extend", tr("extend the curves")),
    )
    choose_axes_scale(ranking.series)
