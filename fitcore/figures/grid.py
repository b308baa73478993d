"""The models side by side in one figure: a panel each, on shared axes, over its residuals."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fitcore.figures.figure import new_figure
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset
from fitcore.figures.overlaid import overlay
from fitcore.figures.panel import FitFigure, Panel
from fitcore.figures.remarks import remarks_on
from fitcore.figures.residuals import draw_residuals, residual_axis, residual_scale
from fitcore.figures.scales import Scale
from fitcore.figures.scene import Scene
from fitcore.figures.text import chart_text
from fitcore.text import tr

COLUMNS, MAX_COLUMNS, MAX_GRID_MARKERS = 3, 4, 1500
# In pixels: the least width and height of a cell, and the room over and under its plots.
CELL_WIDTH, CELL_HEIGHT, TITLE, TICKS = 270, 310, 44, 26
MARGIN = {"l": 66, "r": 12, "t": 0, "b": 55}


def panels(
    datasets: Sequence[Dataset],
    layers: Sequence[Layer],
    display: Display | None = None,
    height: int = 420,
) -> FitFigure:
    """A panel for each slot, in the order of `layers`. More rows than one may need more `height`.

    The layout has at most `COLUMNS`; `meta.widths` holds those that suit other widths.
    """
    if not layers:
        return overlay(datasets, layers, display, height)
    scene = Scene(datasets, layers, display or Display())
    x, y = scene.scales()
    residual = residual_scale(scene) if scene.display.residuals else None
    count, legend = len(scene.slots), len(datasets) > 1 or scene.has_key
    shapes = [_arrange(count, n + 1, height, legend, x, y, residual) for n in range(MAX_COLUMNS)]
    shape, pixels = shapes[COLUMNS - 1]
    widths = [[(CELL_WIDTH * (i + 1) + 80) * bool(i), own] for i, (own, _) in enumerate(shapes)]
    key = {"y": 1, "yref": "container", "yanchor": "top"}
    blank = new_figure(showlegend=legend, legend=key, meta={"widths": widths}, dragmode=False)
    figure = FitFigure(blank.layout, remarks=remarks_on(scene, x, y))
    figure.panel = Panel(figure, scene, x, y, pixels, small=True)

    most, still = min(MAX_GRID_MARKERS // count, 600), {"fixedrange": True}
    points = scene.thinned(most)
    for number, slot in enumerate(scene.slots):
        across, up, below = _axis_ids(number)
        axes = {
            across: x.layout() | still | {"anchor": below if residual else up, "tickangle": 0},
            up: y.layout() | still | {"anchor": across},
        }
        own = [layer for layer in layers if layer.slot == slot]
        panel = replace(figure.panel, axes=(across, up))
        panel.draw(points, own, slot)
        _add_title(panel, own[0])
        if residual:
            axes[below] = residual_axis(residual) | {"anchor": across}
            for layer in own:
                draw_residuals(replace(panel, y=residual, axes=(across, below)), layer, most)
        figure.update_layout(**{_key(axis): settings for axis, settings in axes.items()})
    figure.update_layout(**shape)
    if (drawn := sum(len(kept) + len(out) for kept, out in points)) < scene.count:
        figure.remarks.append(
            tr(
                "Each panel draws {drawn:,} of {total:,} points, outliers included.",
                drawn=drawn,
                total=scene.count,
            )
        )
    return figure


def _axis_ids(number: int) -> tuple[str, str, str]:
    """Plotly's ids for a panel's x axis, its y axis, and the y axis of its residuals."""
    x, y = (number + 1, 2 * number + 1) if number else ("", "")
    return f"x{x}", f"y{y}", f"y{2 * number + 2}"


def _key(axis: str) -> str:
    """The layout's key for an axis: `yaxis2` for `y2`."""
    return f"{axis[0]}axis{axis[1:]}"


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
        across, up, below = map(_key, _axis_ids(number))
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


def _add_title(panel: Panel, layer: Layer) -> None:
    figure, colour = panel.figure, panel.scene.display.colour(layer.slot)
    place = {f"{axis[0]}ref": f"{axis} domain" for axis in panel.axes}
    spot = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom", "name": f"model {layer.slot}"}
    font = {"color": colour, "size": 15, "weight": 600}
    name = chart_text(layer.name or layer.fit.model.name, 32)
    figure.add_annotation(text=name, font=font, yshift=19 if layer.note else 3, **place, **spot)
    if layer.note:
        figure.add_annotation(text=chart_text(layer.note, 44), font={"size": 13}, **place, **spot)
