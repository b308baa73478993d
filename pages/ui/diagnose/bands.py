"""The figure of the predictions: the fit, both of its bands, and each answer marked."""

import numpy as np

from fitcore.arrays import Array
from fitcore.figures import Figure, Layer, Scene, colour, overlay
from fitcore.text import tr
from pages.ui.components import charts
from pages.ui.diagnose.level import level
from pages.ui.session.subject import Subject

Spread = dict[str, float]
Spots = tuple[Array, Array]
# In lengths of an axis: how far it grows to reach an answer, before the data shrink to a dot.
GROWTH = 3


def prediction_figure(subject: Subject, spread: Spread, forward: Spots, backward: Spots) -> Figure:
    series, slot = subject.series, subject.spec.slot
    layers = [Layer(subject.fit, series, slot=slot)]
    display = charts.display(confidence=True, prediction=True, level=level(), spread=spread)
    x, y = Scene([series], layers, display).scales()
    new_x, new_y = np.hstack([forward, backward])
    scales = x.reaching(new_x, GROWTH), y.reaching(new_y, GROWTH)
    chart = overlay([series], layers, display, scales=scales, showlegend=True, margin={"t": 48})
    for trace in chart.traces:
        trace["showlegend"] |= "fill" in trace
    for name, spots, symbol in (
        (tr("y from x"), forward, "diamond"),
        (tr("x from y"), backward, "square"),
    ):
        if len(spots[0]):
            marker = {"symbol": symbol, "size": 11, "color": colour(slot + 1 + (spots is backward))}
            chart.panel.add_scatter(
                *spots, mode="markers", marker=marker, name=name, showlegend=True
            )
    return chart
