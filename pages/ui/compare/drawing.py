"""The curves over the points: overlaid, or side by side."""

import numpy as np
import streamlit as st

from fitcore.comparison import Trial
from fitcore.figures import Display, FitFigure, Layer, overlay, panels
from fitcore.text.rounding import format_number
from pages.ui.compare.results import Entries
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.session import state

HEIGHT = 500


def show_overlay(entries: Entries) -> None:
    current = entries.slot(entries.chosen) if entries.chosen else None
    layers = [_layer(entries, trial) for trial in entries.comparison.trials]
    chart = overlay([entries.series], layers, _display(entries), HEIGHT, current=current)
    _show(chart, entries, "compare.overlay", "The points, with the curve of each model over them")


def show_panels(entries: Entries) -> None:
    layers = [_layer(entries, trial) for trial in entries.ranked]
    chart = panels([entries.series], layers, _display(entries), HEIGHT)
    _show(chart, entries, "compare.panels", "Each model's curve and residuals, side by side")


def _layer(entries: Entries, trial: Trial) -> Layer:
    note = f"Sum of squares {format_number(trial.score('sse'))}"
    return Layer(trial.fit, entries.series, entries.titles[trial.name], entries.slot(trial), note)


def _display(entries: Entries) -> Display:
    view, x = state.get().views.compare, entries.series.x
    return charts.display(
        residuals=view.residuals,
        squares=view.squares,
        confidence=view.confidence,
        prediction=view.prediction,
        extend_to=(float(x.max() + np.ptp(x) / 2),) if view.extend else (),
    )


def _show(chart: FitFigure, entries: Entries, key: str, alt: str) -> None:
    charts.show(chart, key, alt)
    said = list(chart.remarks)
    if len(entries.series.points.x) > 1:
        said.append(f"The x axis, and the x of each named model, is {entries.series.x_label}.")
    if said:
        st.caption(markdown(" ".join(said)))
