"""The models side by side in one figure: a panel each, on shared axes, over its residuals."""

import math
from collections.abc import Sequence
from typing import Any

from fitcore.figures.figure import merged, new_figure
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset
from fitcore.figures.overlaid import overlay
from fitcore.figures.panel import Panel
from fitcore.figures.remarks import remarks_on
from fitcore.figures.scales import Scale
from fitcore.figures.scene import FitFigure, Scene, strip_axis
from fitcore.figures.text import chart_text
from fitcore.text import tr

MAX_COLUMNS, MAX_GRID_MARKERS = 4, 1500
# In pixels: the least width and height of a cell, and the room over and under its plots.
CELL_WIDTH, CELL_HEIGHT, TITLE, TICKS = 270, 310, 44, 26
MARGIN = {"l": 66, "r": 12, "t": 0, "b": 55}


def panels(
    datasets: Sequence[Dataset],
    layers: Sequence[Layer],
    display: Display | None = None,
    height: int = 420,
    columns: int = 3,
) -> FitFigure:
    """A panel for each slot, in the order of `layers`. More rows than one may need more `height`.

    The layout has at most `columns`; `meta.widths` holds those that suit other widths.
    """
    scene = Scene(datasets, layers, display or Display())
    if not layers:
        return overlay(datasets, layers, display, height)
    x, y = scene.scales()
    residual = scene.residual_scale()
    legend = len(datasets) > 1 or scene.has_key
    scales = (x, y, residual if scene.display.residuals else None)
    count = len(scene.slots)
    shapes = [_arrange(count, most, height, legend, *scales) for most in range(1, MAX_COLUMNS + 1)]
    shape, pixels = shapes[min(columns, MAX_COLUMNS) - 1]
    widths = [[(CELL_WIDTH * (i + 1) + 80) * bool(i), own] for i, (own, _) in enumerate(shapes)]
    key = {"y": 1, "yref": "container", "yanchor": "top"}
    blank = new_figure(showlegend=legend, legend=key, meta={"widths": widths}, dragmode=False)
    figure = FitFigure(merged(blank.layout, shape), remarks=remarks_on(scene, x, y))

    drawn, total, markers = 0, 0, min(MAX_GRID_MARKERS // count, 600)
    for number, slot in enumerate(scene.slots):
        own = [layer for layer in layers if layer.slot == slot]
        panel = Panel(figure, x, y, pixels, (number + 1, 2 * number + 1))
        figure.panels.append(panel)
        figure.update_layout(**_axes(number, x, y, scales[2]))
        for layer in own:
            scene.draw_beneath(panel, layer, True)
        if scene.crowded:
            drawn, total = scene.draw_points(panel, markers, small=True)
        for layer in own:
            scene.draw_curve(panel, layer, 3 if len(own) == 1 else 2, layer.name)
            if scene.display.residuals:
                strip = Panel(figure, x, residual, 0, (number + 1, 2 * number + 2))
                scene.draw_residuals(strip, layer, True, markers)
        if not scene.crowded:
            drawn, total = scene.draw_points(panel, markers, small=True)
        for layer in own:
            scene.draw_discounted(panel, layer)
        _add_title(figure, panel, own[0], scene.display.colour(slot))
    figure.update_layout(**shape)
    if drawn < total:
        figure.remarks.append(
            tr(
                "Each panel draws {drawn:,} of {total:,} points, outliers included.",
                drawn=drawn,
                total=total,
            )
        )
    return figure


def _names(number: int) -> tuple[str, str, str]:
    """The layout's keys for a panel's x axis, its y axis, and the y axis of its residuals."""
    x, y = (f"{n}" if n > 1 else "" for n in (number + 1, 2 * number + 1))
    return f"xaxis{x}", f"yaxis{y}", f"yaxis{2 * number + 2}"


def _axes(number: int, x: Scale, y: Scale, residual: Scale | None) -> dict[str, Any]:
    names = _names(number)
    across, up, below = (name.replace("axis", "") for name in names)
    still = {"fixedrange": True}
    axes = {
        names[0]: x.layout() | still | {"anchor": below if residual else up, "tickangle": 0},
        names[1]: y.layout() | still | {"anchor": across},
    }
    if residual:
        axes[names[2]] = strip_axis(residual) | {"anchor": across}
    return axes


def _arrange(
    count: int, most: int, height: int, legend: bool, x: Scale, y: Scale, residual: Scale | None
) -> tuple[dict[str, Any], float]:
    """The layout for at most `most` columns, and the height of a panel in it."""
    rows = math.ceil(count / most)
    columns = math.ceil(count / rows)
    margin = MARGIN | {"t": TITLE + 26 * legend}
    between, spare = TITLE + TICKS + 8, margin["t"] + margin["b"]
    least = CELL_HEIGHT - between - 45 * (residual is None)
    cell = max((height - spare - between * (rows - 1)) / rows, least)
    cell = min(cell, 280) if most == 1 else cell
    whole = rows * cell + between * (rows - 1)
    strip = 0.24 * cell if residual else 0
    pixels = cell - strip - 10 * bool(residual)
    layout: dict[str, Any] = {"height": round(whole + spare), "margin": margin}
    gap = 0.05 / columns
    for number in range(count):
        row, column = divmod(number, columns)
        left, top = column * (1 + gap) / columns, whole - row * (cell + between)
        foot, lowest, first = max(top - cell, 0), number + columns >= count, column == 0
        across, up, below = _names(number)
        layout[across] = {
            "domain": [left, min(left + (1 + gap) / columns - gap, 1)],
            "title": {"text": chart_text(x.label) * lowest},
        }
        layout[up] = _side(y, (top - pixels) / whole, top / whole, first)
        if residual:
            layout[below] = _side(residual, foot / whole, (foot + strip) / whole, first)
    return layout, pixels


def _side(scale: Scale, foot: float, top: float, labelled: bool) -> dict[str, Any]:
    title = {"text": chart_text(scale.label) * labelled}
    return {"domain": [max(foot, 0), min(top, 1)], "showticklabels": labelled, "title": title}


def _add_title(figure: FitFigure, panel: Panel, layer: Layer, colour: str) -> None:
    place = {f"{axis[0]}ref": f"{name} domain" for axis, name in panel.axes.items()}
    spot = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom", "name": f"model {layer.slot}"}
    font = {"color": colour, "size": 15, "weight": 600}
    name = chart_text(layer.name or layer.fit.model.name, 32)
    figure.add_annotation(text=name, font=font, yshift=19 if layer.note else 3, **place, **spot)
    if layer.note:
        figure.add_annotation(text=chart_text(layer.note, 44), font={"size": 13}, **place, **spot)
