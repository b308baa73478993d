"""Markers for a figure of any two quantities that each fitted point has."""

from typing import Any

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.diagnostics import checklist
from fitcore.figures import INK, Figure, new_figure, row_template, say_thinned, thin
from pages.ui.diagnose import selection
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key
from pages.ui.session.subject import Subject

# In pixels. Two rows of these plots fit on a projector.
HEIGHT, TOP = 265, 26
MAX_MARKERS = 400
GUIDE = {"color": INK, "width": 1.5, "dash": "dash"}


def ringed(subject: Subject) -> Index:
    """The positions of the selected points; with none selected, those of the outliers."""
    if len(chosen := selection.positions(subject.series)):
        return chosen
    rows = subject.derive(checklist)[-1].rows[: selection.MAX_SELECTED]
    return np.searchsorted(subject.series.rows, rows)


def scatter_plot(
    subject: Subject, x_label: str, y_label: str, x: Array, y: Array, /, **layout: Any
) -> Figure:
    """The points, thinned if they are many, with outliers or selected ones ringed."""
    series, marked = subject.series, ringed(subject)
    key = ("diagnose.thin", x_label, y_label, *fit_key(subject.spec, series))
    shown = np.union1d(memoize(key, lambda: thin(x, y, MAX_MARKERS)), marked)
    chart = new_figure(x_label, y_label, top=TOP, showlegend=False, **{"height": HEIGHT, **layout})
    chart.add_rings(x[marked], y[marked], series.rows[marked])
    chart.add_scatter(
        x=x[shown],
        y=y[shown],
        customdata=series.take(shown).customdata,
        mode="markers",
        marker={"color": INK, "size": 9 if len(shown) <= 100 else 5},
        cliponaxis=len(shown) > 100,
        hovertemplate=row_template() + "<br>%{x:.5~g}, %{y:.5~g}<extra></extra>",
    )
    if len(series) > MAX_MARKERS:
        say_thinned(chart, len(shown), len(series), above=True)
    return chart


def add_diagonal(chart: Figure, values: Array) -> None:
    """The line on which the two axes are equal, across these values."""
    ends = [np.nanmin(values), np.nanmax(values)]
    chart.add_scatter(x=ends, y=ends, mode="lines", line=GUIDE, hoverinfo="skip")
