"""The points that the visitor has selected, by row id. New data clear the selection."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from fitcore.arrays import Index
from fitcore.figures import Figure
from pages.ui.components import charts
from pages.ui.session import state
from pages.ui.session.series import Series

MAX_SELECTED = 20
_KEY = "diagnose.selection"


def selected(series: Series) -> list[int]:
    digest, ids = st.session_state.get(_KEY, (None, []))
    return list(ids) if digest == series.digest else []


def positions(series: Series) -> Index:
    """Where the selected points are among the fitted ones."""
    return np.flatnonzero(np.isin(series.ids, selected(series)))


def select(series: Series, ids: Sequence[int]) -> None:
    """Select these points, and open the tab that shows the fit without them."""
    st.session_state[_KEY] = series.digest, list(ids[-MAX_SELECTED:])
    state.set_at("views.diagnose.tab", "overview")


def show_clickable(
    chart: Figure, series: Series, key: str, alt: str, reserve: int | None = None
) -> None:
    """Draw a chart whose markers' `customdata` begin with a row id. A click toggles that point."""

    def toggle(selection: charts.Selection) -> None:
        if "point" in selection and (clicked := int(selection["point"][0])) in series.ids:
            select(series, sorted({clicked}.symmetric_difference(selected(series))))

    charts.show(chart, key, alt, on_select=toggle, reserve=reserve)
