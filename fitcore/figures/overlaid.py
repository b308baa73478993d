"""Every model and group on one pair of axes, with the residuals in a strip beneath."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fitcore.figures.figure import merged, new_figure, say_thinned
from fitcore.figures.labels import end_labels, inner_labels
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset
from fitcore.figures.panel import Panel
from fitcore.figures.remarks import remarks_on
from fitcore.figures.sampling import MAX_MARKERS
from fitcore.figures.scales import Scale
from fitcore.figures.scene import FitFigure, Scene, strip_axis
from fitcore.text import tr

# Shares of the plot's height: the top of the strip, and the foot of the panel above it.
STRIP_TOP, PANEL_FOOT = 0.19, 0.23
# Below this width in pixels, there is no room for labels in the margin.
NARROW = 520
MAX_RESIDUALS = 600


def overlay(
    datasets: Sequence[Dataset],
    layers: Sequence[Layer] = (),
    display: Display | None = None,
    height: int = 420,
    *,
    current: int | None = None,
    pointing: bool = True,
    scales: tuple[Scale, Scale] | None = None,
    **layout: Any,
) -> FitFigure:
    """The points, with each layer's curve over them and labelled at its end.

    Bands, squares and residuals show for the `current` slot, which by default is the first.
    With `pointing`, the other slots' wait unseen for the chart's script to light them.
    `scales` replaces the axes that suit the points, and `layout` has more of Plotly's settings.
    """
    scene = Scene(datasets, layers, display or Display())
    current = current if current in scene.slots else next(iter(scene.slots), None)
    x, y = scales or scene.scales()
    striped = scene.display.residuals and bool(layers)
    foot = PANEL_FOOT if striped else 0
    named = any(layer.name for layer in layers)
    keyed = len(datasets) > 1 and not (scene.by_group and named)
    legend = keyed or scene.has_key
    axes = {
        "xaxis": x.layout() | {"anchor": "y2" if striped else "y"},
        "yaxis": y.layout() | {"domain": [foot, 1]},
        "showlegend": legend,
    }
    strip_layout = layout.pop("yaxis2", {})
    blank = new_figure(height=height, top=32 if legend else 10, **merged(axes, layout))
    figure = FitFigure(blank.layout, remarks=remarks_on(scene, x, y))
    pixels = height - figure.layout["margin"]["t"] - figure.layout["margin"]["b"]
    panel = Panel(figure, x, y, pixels * (1 - foot))
    figure.panels.append(panel)

    ordered = sorted(layers, key=lambda layer: layer.slot == current)  # The current one on top.
    pointing &= len(scene.slots) > 1
    detailed = [layer for layer in ordered if pointing or layer.slot == current]
    for layer in detailed:
        scene.draw_beneath(panel, layer, layer.slot == current, pointing)
    if scene.crowded:
        say_thinned(figure, *scene.draw_points(panel, MAX_MARKERS))
    labels = []
    for layer in ordered:
        lit = layer.slot == current
        width = (3.5 if lit else 2.5) if len(datasets) == 1 else (2.8 if lit else 1.5)
        labels.append(scene.draw_curve(panel, layer, width, _label(scene, layer, lit)))
    if not scene.crowded:
        scene.draw_points(panel, MAX_MARKERS)
    for layer in ordered:
        scene.draw_discounted(panel, layer)
    if striped:
        scale = scene.residual_scale(current)
        own = strip_axis(scale) | {"domain": [0, STRIP_TOP]}
        figure.update_layout(yaxis2=merged(own, strip_layout))
        strip = Panel(figure, x, scale, pixels * STRIP_TOP, (1, 2))
        for layer in detailed:
            lit = layer.slot == current
            scene.draw_residuals(
                strip, layer, lit, MAX_RESIDUALS // (1 if lit else len(scene.slots))
            )
        if sum(map(len, datasets)) > MAX_RESIDUALS:
            figure.remarks.append(
                tr(
                    "At most {most} residuals are drawn, outliers included.",
                    most=MAX_RESIDUALS,
                )
            )

    if labels := [label for label in labels if label.text]:
        others = figure.layout.get("annotations", [])
        notes, margin = end_labels(panel, labels)
        wide = {"annotations": others + notes, "margin": {"r": margin}}
        dots = [data.drawn[0].thinned(100) for data in scene.shown]
        spots = np.hstack([[marks.x, marks.y] for marks in dots])
        narrow = {"annotations": others + inner_labels(panel, labels, *spots), "margin": {"r": 12}}
        figure.update_layout(**wide, meta={"widths": [[0, narrow], [NARROW, wide]]})
    return figure


def _label(scene: Scene, layer: Layer, lit: bool) -> str:
    """With groups, the current model's curves are all labelled, and the first of any other's."""
    if len(scene.datasets) == 1 or not layer.name:
        return layer.name
    if scene.by_group:
        return layer.data.name
    first = layer is next(other for other in scene.layers if other.slot == layer.slot)
    if lit:
        return f"{layer.data.name}: {layer.name}" if first else layer.data.name
    return layer.name if first else ""
