"""The fit with and without some points, and the buttons that leave them out or bring them back."""

import numpy as np
import streamlit as st

from fitcore.arrays import Index
from fitcore.diagnostics import plotting, side_by_side
from fitcore.figures import Figure, Layer, overlay
from fitcore.fitting.result import Fit
from fitcore.text.errors import FitError
from fitcore.text.notes import name_rows
from fitcore.text.rounding import format_number
from pages.ui.components import charts
from pages.ui.components.guard import show_error
from pages.ui.components.tables import show_table
from pages.ui.components.widgets import bind
from pages.ui.diagnose import selection
from pages.ui.diagnose.predictors import observed_figure
from pages.ui.platform.mount import mount
from pages.ui.session import edits, state
from pages.ui.session.fits import fit_of
from pages.ui.session.series import series_with
from pages.ui.session.subject import Subject

MAX_LISTED = 200


def show_leaving(subject: Subject) -> None:
    series = subject.series
    chosen, out = selection.positions(series), series.excluded
    left, right = st.columns([3, 2], gap="medium")
    fits: dict[str, Fit] = {}
    with right:
        _choose_rows(subject, chosen)
        try:
            fits = _both_fits(subject, chosen)
        except FitError as error:
            show_error(f"There is no second fit to show. {error}")
        if fits:
            table = side_by_side(fits).rename_axis("Result")
            show_table(table, "The fit with and without the points")
        with st.container(horizontal=True):
            if len(chosen):
                st.button(
                    f"Leave out {name_rows(series.rows[chosen].tolist(), most=3)}",
                    type="primary",
                    disabled=not fits,
                    on_click=edits.exclude,
                    args=(series.ids[chosen],),
                )
            if len(out):
                label = f"Bring back {name_rows(out.rows.tolist(), most=3)}"
                st.button(label, on_click=edits.restore, args=(out.ids,))
        st.caption(
            "A point that is left out stays in the table, and is left out on every page. "
            "Do it for a reason, such as a known slip, and say so in your report."
        )
    with left:
        alt = "The points, and the fit with and without those selected"
        selection.show_clickable(_figure(subject, chosen, fits), series, "diagnose.leaving", alt)
    if st.session_state.get(selection.BUTTON):
        mount("diagnose/reveal.js", {}, key="diagnose-reveal")


def _choose_rows(subject: Subject, chosen: Index) -> None:
    series = subject.series
    ranked = subject.as_fitted.derive(plotting.most_influential, MAX_LISTED)
    listed = dict.fromkeys([*ranked, *chosen])
    labels = {
        int(series.ids[i]): f"Row {series.rows[i] + 1:,}: {format_number(series.y[i], 6)}"
        for i in listed
    }
    st.multiselect(
        "Suspect points",
        list(labels),
        format_func=lambda row: labels.get(row, ""),
        max_selections=selection.MOST,
        select_all=False,
        placeholder="Choose rows, or click the plot",
        help=f"Each row with its y, those that move the fit most first (at most {MAX_LISTED}).",
        **bind(
            "diagnose.rows", selection.selected(series), lambda ids: selection.select(series, ids)
        ),
    )


def _both_fits(subject: Subject, chosen: Index) -> dict[str, Fit]:
    """With and without the selected points; failing those, the ones already left out."""
    series, excluded = subject.series, state.get().excluded
    if len(chosen):
        fewer = series_with(np.union1d(excluded, series.ids[chosen]))
        return {"With": subject.fit, "Without": fit_of(subject.spec, fewer)}
    if len(series.excluded):
        more = series_with(np.setdiff1d(excluded, series.excluded.ids))
        return {"With": fit_of(subject.spec, more), "Without": subject.fit}
    return {}


def _figure(subject: Subject, chosen: Index, fits: dict[str, Fit]) -> Figure:
    if not subject.on_x:
        return observed_figure(subject)
    series, slot = subject.series, subject.spec.slot
    both = fits or {"": subject.fit}
    layers = [
        Layer(fit, series, name, slot + (fit is not subject.fit)) for name, fit in both.items()
    ]
    chart = overlay(
        [series], layers, charts.display(means="none"), 380, current=slot, pointing=False
    )
    chart.panel.add_rings(series.x[chosen], series.y[chosen], series.rows[chosen])
    return chart
