"""The scatter plot with the chosen model, on which points can be selected and left out."""

import numpy as np
import streamlit as st

from fitcore.arrays import Index
from fitcore.diagnostics import format_score
from fitcore.figures import FitFigure, Layer, colour, overlay
from fitcore.fitting import Fit
from fitcore.text import FitError, format_number, sentences, tr, tr_n
from pages.ui.components import charts
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bound
from pages.ui.data import editor, rows, window
from pages.ui.session import edits, state
from pages.ui.session.fits import try_fit
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import row_ids

# In pixels: the least height, and what the rows above and below take of the window.
HEIGHT, RESERVE = 380, 200
_SELECTED = "data.selected"


def show_plot() -> None:
    try:
        series = current_series()
    except FitError as error:
        hint = tr("Type in the table, and the points appear here.")
        st.info(
            hint if state.get().data.frame.empty else markdown(error),
            icon=":material/scatter_plot:",
        )
        _offer_all_back()
        return
    spec = current_model()
    fit = try_fit(spec, series)
    box, selected, subject = state.get().views.data.box, _selected(), _subject()
    chart = overlay(
        [series],
        [Layer(fit, series, slot=spec.slot)] if isinstance(fit, Fit) else [],
        charts.display(means="none"),  # Each row must have a marker to click.
        HEIGHT,
        dragmode="select" if box else "zoom",
        selectdirection="d",
        showlegend=False,
        # A zoom lasts as long as the points and the axes do.
        uirevision=f"{series.digest} {state.get().axes}",
    )
    with st.container(gap=None, key="data-fit"):
        if isinstance(fit, Fit):
            _show_equation(fit, spec.title)
        else:
            fact = tr("No fit of {title} yet.", title=shorten(spec.title, 60))
            st.caption(markdown(sentences(fact, str(fit))))
    _highlight(chart, series, selected)
    charts.show(
        chart,
        "data.plot",
        tr("The points and the fitted curve. Points that are left out are hollow."),
        on_select=lambda selection: _select(selection, series, subject),
        reserve=RESERVE + charts.group_row(),
    )
    _show_selection(selected, box)
    if notes := (*fit.findings, *fit.notes) if isinstance(fit, Fit) else series.points.notes:
        st.caption(markdown(sentences(*map(str, notes))))


def _show_equation(fit: Fit, title: str) -> None:
    st.markdown(f"$\\displaystyle {fit.latex}$")
    facts = [
        shorten(title, 30),
        tr_n("{n:,} point", "{n:,} points", fit.n),
        tr("Sum of squares {sse}", sse=format_number(fit.sse)),
        *([f"R² {format_score('r2', fit.r2)}"] if np.isfinite(fit.r2) else []),
    ]
    st.caption(markdown(" · ".join(facts)))


def _highlight(chart: FitFigure, series: Series, selected: Index) -> None:
    for marks in series.drawn if len(selected) else ():
        chosen = marks.take(np.flatnonzero(np.isin(marks.ids, selected)))
        marker = {"color": colour(1, 0.7), "size": 14 if len(marks) <= 100 else 7}
        chart.panel.add_scatter(chosen.x, chosen.y, mode="markers", marker=marker, hoverinfo="skip")


def _selected() -> Index:
    return row_ids(st.session_state.get(_SELECTED, (None, ()))[1])


def _select(selection: charts.Selection, series: Series, subject: object) -> None:
    """A box starts a new selection. A click adds its point, or takes it out."""
    if "box" in selection:
        ids = rows.in_box(selection["box"], series)
    else:
        ids = row_ids(np.setxor1d(_selected(), [int(selection["point"][0])]))
    st.session_state[_SELECTED] = subject, ids
    table = state.get().data.frame.index
    row = int(ids[0]) if len(ids) == 1 and ids[0] in table else None
    if row is not None:
        window.reveal(window.position_of(row))
    editor.point_at(row)


def drop_old_selection() -> None:
    """A selection lasts until the points change."""
    if _SELECTED in st.session_state and st.session_state[_SELECTED][0] != _subject():
        _clear()


def _subject() -> tuple[str, str | None]:
    """What a selection is of: these data, and the group that is shown."""
    return state.get().digest, state.get().columns.shown


def _clear() -> None:
    st.session_state.pop(_SELECTED, None)
    editor.point_at(None)


def _show_selection(selected: Index, box: bool) -> None:
    out = np.isin(selected, state.get().excluded)
    with st.container(horizontal=True, vertical_alignment="center", key="data-selection"):
        if len(ids := selected[~out]):
            text = tr_n("Leave out {n:,} point", "Leave out {n:,} points", len(ids))
            st.button(text, key="data.exclude", type="primary", on_click=edits.exclude, args=(ids,))
        if len(ids := selected[out]):
            text = tr_n("Bring back {n:,} point", "Bring back {n:,} points", len(ids))
            st.button(
                text, key="data.restore", type="primary", on_click=edits.bring_back, args=(ids,)
            )
        if len(selected):
            st.button(tr("Clear selection"), type="tertiary", on_click=_clear)
            return
        st.caption(
            tr("Drag round points to select.") if box else tr("Click points to select them.")
        )
        st.toggle(tr("Drag a box"), **bound("views.data.box"))
        _offer_all_back()


def _offer_all_back() -> None:
    if left_out := len(state.get().excluded):
        st.button(
            tr("Bring all back ({count:,})", count=left_out),
            key="data.all",
            on_click=edits.bring_back,
        )
