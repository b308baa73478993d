"""Every model and group on one pair of axes, with the residuals in a strip beneath."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fitcore.figures.figure import merged, new_figure, say_thinned
from fitcore.figures.labels import add_labels
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset
from fitcore.figures.panel import FitFigure, Panel
from fitcore.figures.remarks import remarks_on
from fitcore.figures.residuals import draw_residuals, residual_axis, residual_scale
from fitcore.figures.sampling import MAX_MARKERS
from fitcore.figures.scales import Scale
from fitcore.figures.scene import Scene
from fitcore.text import tr

# Shares of the plot's height: the top of the strip, and the foot of the panel above it.
STRIP_TOP, PANEL_FOOT = 0.19, 0.23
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
    With `pointing`, the other slots' wait unseen for the chart's script to show them.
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
    figure.panel = panel = Panel(figure, scene, x, y, pixels * (1 - foot))

    ordered = sorted(layers, key=lambda layer: layer.slot == current)  # The current one on top.
    points, pointing = scene.thinned(MAX_MARKERS), pointing and len(scene.slots) > 1
    say_thinned(figure, sum(len(kept) + len(out) for kept, out in points), scene.count)
    add_labels(panel, panel.draw(points, ordered, current, pointing))
    if striped:
        strip = replace(panel, y=residual_scale(scene, current), axes=("x", "y2"))
        own = residual_axis(strip.y) | {"domain": [0, STRIP_TOP]}
        figure.update_layout(yaxis2=merged(own, strip_layout))
        for layer in ordered:
            if layer.slot == current:
                draw_residuals(strip, layer, MAX_RESIDUALS)
            elif pointing:
                draw_residuals(strip, layer, MAX_RESIDUALS // len(scene.slots), seen=False)
        if sum(map(len, datasets)) > MAX_RESIDUALS:
            said = tr("At most {most} residuals are drawn, outliers included.", most=MAX_RESIDUALS)
            figure.remarks.append(said)
    return figure
