"""The curves over the points: overlaid, or side by side. Every group is drawn."""

import streamlit as st

from fitcore import Fit
from fitcore.comparison import SCORES, Candidate
from fitcore.diagnostics import format_score
from fitcore.figures import Layer, overlay, panels
from fitcore.text import sentences, tr
from pages.ui.compare import extending
from pages.ui.compare.ranking import Ranking
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.session import progress, state
from pages.ui.session.fits import try_fit
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series, usable_series

# In pixels: the least height, and what the bars above and the caption below take of the window.
HEIGHT, RESERVE, CAPTION = 440, 108, 28


def show_plot(ranking: Ranking, *, overlaid: bool) -> None:
    view, groups = state.get().views.compare, list(usable_series()[0].values())
    candidates = ranking.comparison.candidates if overlaid else ranking.ranked
    shown = [candidate for candidate in candidates if not ranking.specs[candidate.name].hidden]
    layers = [
        layer
        for candidate in progress.counted(shown)
        for layer in _layers(ranking, candidate, groups)
    ]
    x = extending.target(ranking.series)
    display = charts.display(
        residuals=view.residuals,
        squares=view.squares and not overlaid,
        confidence=view.confidence,
        prediction=view.prediction,
        extend_to=() if x is None else (x,),
    )
    if overlaid or not layers:
        chart = overlay(groups, layers, display, HEIGHT, current=current_model().slot)
        alt = tr("The points, with the curve of each model over them")
    else:
        chart = panels(groups, layers, display, HEIGHT)
        alt = tr("Each model's curve and residuals, side by side")
    said = list(chart.remarks)
    if overlaid and len(groups) > 1 and len(shown) > 1:
        said.append(
            tr(
                "Only the current model is drawn for every group. Point at another in the list "
                "to see all of its curves."
            )
        )
    if len(ranking.series.points.x) > 1:
        said.append(
            tr(
                "The x axis, and the x of each named model, is {x_label}.",
                x_label=ranking.series.x_label,
            )
        )
    reserve = RESERVE + charts.group_row() + CAPTION * bool(said)
    charts.show(chart, f"compare.{'overlay' if overlaid else 'panels'}", alt, reserve=reserve)
    if said:
        st.caption(markdown(sentences(*said)))


def _layers(ranking: Ranking, candidate: Candidate, groups: list[Series]) -> list[Layer]:
    spec, key = ranking.specs[candidate.name], ranking.total
    fits = [(series, try_fit(spec, series)) for series in progress.counted(groups)]
    note = (
        f"{SCORES[key].label} {format_score(key, candidate.score(key))}" if len(groups) == 1 else ""
    )
    title = ranking.titles[spec.name]
    return [
        Layer(fit, series, title, spec.slot, note, minor=series.name != ranking.series.name)
        for series, fit in fits
        if isinstance(fit, Fit)
    ]
