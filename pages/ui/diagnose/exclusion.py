"""The fit with and without some points, and the buttons that leave them out or bring them back."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import streamlit as st

from fitcore import Fit, FitError, lab
from fitcore.diagnostics import describe_score, format_score, most_influential
from fitcore.text import format_number, name_rows, sentences, tr
from pages.ui.components.guard import show_error
from pages.ui.components.tables import show_table
from pages.ui.components.widgets import bind
from pages.ui.diagnose import selection
from pages.ui.session import edits, state
from pages.ui.session.fits import fit_of
from pages.ui.session.series import Series, series_with
from pages.ui.session.subject import Subject

MAX_LISTED, MAX_BUTTONS = 200, 6


def show_choice(subject: Subject) -> Subject | None:
    """What leaving out the selected points would do. Returns the fit without them, if any."""
    series, without = subject.series, None
    chosen = selection.positions(series)
    rows = name_rows(series.rows[chosen].tolist(), most=3)
    st.subheader(tr("Without {rows}", rows=rows), anchor=False)
    try:
        fewer = series_with(np.union1d(state.get().excluded, series.ids[chosen]))
        without = Subject(subject.spec, fewer, fit_of(subject.spec, fewer))
        _show_both(subject.fit, without.fit, series)
    except FitError as error:
        show_error(sentences(tr("There is no second fit to show."), str(error)))
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            tr("Leave out {rows}", rows=rows),
            type="primary",
            disabled=without is None,
            on_click=_leave_out,
            args=(series, series.ids[chosen], rows),
        )
        st.button(tr("Cancel"), on_click=selection.select, args=(series, []))
    choose_rows(subject)
    st.caption(
        tr(
            "A point that is left out stays in the table, and is left out on every page. "
            "Do it for a reason, such as a known slip, and say so in your report."
        )
    )
    return without


def _leave_out(series: Series, ids: Iterable[int], rows: str) -> None:
    selection.select(series, [])
    with state.step(tr("leave out {rows}", rows=rows)):
        edits.exclude(ids)


def _show_both(with_them: Fit, without: Fit, series: Series) -> None:
    """A column for each fit: its parameters in their units, then its scores."""
    moved = with_them.formula != without.formula  # The origin moved differently.
    columns = {}
    for heading, fit in (tr("With"), with_them), (tr("Without"), without):
        results = lab.parameter_results(fit, series.x_label, series.y_label)
        scores = {"sse": 0 if fit.exact else fit.sse, "r2": fit.r2, "n": fit.n}
        cells = {tr("Formula"): fit.formula} if moved else {}
        cells |= {result.title: result.text for result in results}
        columns[heading] = cells | {
            describe_score(key, fit).label: format_score(key, value)
            for key, value in scores.items()
            if key not in fit.not_applicable
        }
    table = pd.DataFrame(columns).rename_axis(tr("Result"))
    show_table(table, tr("The fit with and without the points"), "wrap")


def choose_rows(subject: Subject) -> None:
    """The way to select points by keyboard."""
    series = subject.series
    ranked = subject.as_fitted.derive(most_influential, MAX_LISTED)
    labels = {
        int(series.ids[i]): tr(
            "Row {row:,}: {y}", row=series.rows[i] + 1, y=format_number(series.y[i], 6)
        )
        for i in dict.fromkeys([*ranked, *selection.positions(series)])
    }
    st.multiselect(
        tr("See the fit without"),
        list(labels),
        format_func=lambda row: labels.get(row, ""),
        max_selections=selection.MAX_SELECTED,
        select_all=False,
        placeholder=tr("Choose rows, or click a point"),
        help=tr(
            "Each row with its y, those that move the fit most first (at most {most}).",
            most=MAX_LISTED,
        ),
        width=420,
        **bind(
            "diagnose.rows", selection.selected(series), lambda ids: selection.select(series, ids)
        ),
    )


def show_left_out(series: Series) -> None:
    """A way back for each row that is left out, and for them all."""
    out = series.excluded
    rows = dict(zip(out.ids[:MAX_LISTED].tolist(), out.rows.tolist(), strict=False))
    if not rows:
        return

    def bring_back(row: int) -> None:
        with state.step(tr("bring back {rows}", rows=name_rows([rows[row]]))):
            edits.bring_back([row])

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        if len(rows) <= MAX_BUTTONS:
            for row, place in rows.items():
                label = tr("Bring back {rows}", rows=name_rows([place]))
                st.button(label, on_click=bring_back, args=(row,))
        else:
            st.selectbox(
                tr("Bring back a row"),
                list(rows),
                index=None,
                format_func=lambda row: name_rows([rows[row]], "Row"),
                **bind("diagnose.bring_back", None, bring_back),
            )
        if len(rows) > 1:
            st.button(tr("Bring back all"), on_click=edits.bring_back, args=(out.ids,))


def show_effect(subject: Subject) -> None:
    """What the rows that are left out would change."""
    more = series_with(np.setdiff1d(state.get().excluded, subject.series.excluded.ids))
    _show_both(fit_of(subject.spec, more), subject.fit, subject.series)
