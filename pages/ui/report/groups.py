"""Groups on the Report page: shared parameters, the test, and differences or ratios."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fitcore import lab
from fitcore.text import sentences, tr, tr_later
from pages.ui.components.guard import guarded
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown, translated
from pages.ui.components.widgets import bind, bound
from pages.ui.report.contents import Report, contrasts_of, reference_of
from pages.ui.session import models, state
from pages.ui.session.fits import model_of
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.report import Contrast

CONTRASTS: dict[Contrast, str] = {
    "none": tr_later("No"),
    "difference": tr_later("As differences"),
    "ratio": tr_later("As ratios"),
}


def choose_shared(spec: ModelSpec) -> None:
    """A tick beside each parameter. They need no fit, so they stay if a tick defeats it."""
    names = [name for name in model_of(spec, state.get()).params if name not in spec.fixed]

    def share(name: str, wanted: bool) -> None:
        shared = tuple(own for own in names if (wanted if own == name else own in spec.shared))
        new = replace(spec, shared=shared)
        with state.step(tr("change whether the groups share {name}", name=name)):
            models.change("", spec, new)
            models.pick(new)

    with st.container(horizontal=True, vertical_alignment="center", key="report-shared"):
        st.markdown(
            tr("Shared by the groups"),
            width="content",
            help=tr(
                "A ticked parameter has one value for all the groups, which are then fitted "
                "together (a global fit). Tick a line's slope for parallel lines."
            ),
        )
        for name in names:
            ticked = bind(f"report.shared.{name}", name in spec.shared, partial(share, name))
            st.checkbox(markdown(name), **ticked)


def show_groups(report: Report) -> None:
    with st.container(border=True, gap="xsmall", key="report-test"):
        if report.analysis.test:
            _show_test(report.analysis.test)
        _choose_contrast(report)
        with guarded():
            if contrasts := contrasts_of(report):
                show_table(contrasts.table(), contrasts.title, "fold")
                st.caption(markdown(contrasts.method))


def _show_test(test: lab.GroupTest) -> None:
    st.markdown(f"**{markdown(test.verdict)}**")
    if test.reason:
        return
    meaning = (
        tr(
            "The shared parameters against wholly separate curves. p is the chance of so large "
            "a gain from separate curves if the groups did share them."
        )
        if test.sharing
        else tr(
            "One shared curve against a curve for each group. p is the chance of so large a "
            "gain from separate curves if the groups were alike."
        )
    )
    st.markdown(markdown(test.statistic), help=sentences(meaning, test.assumption))


def _choose_contrast(report: Report) -> None:
    words = translated(CONTRASTS)
    step = tr("change how the groups are compared")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.selectbox(
            tr("Compare the parameters"),
            list(words),
            format_func=words.__getitem__,
            **bound("views.report.contrast", step),
        )
        if state.get().views.report.contrast != "none":
            keep = partial(state.set_at, "views.report.reference", label=step)
            chosen = bind("report.reference", reference_of(report), keep)
            st.selectbox(tr("Reference group"), list(report.analysis.fits), **chosen)
