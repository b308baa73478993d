"""The strip of residuals beneath a panel."""

import math
import statistics
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.figures.layers import Layer
from fitcore.figures.palette import FAINT, tint
from fitcore.figures.panel import Panel, error_bars, owned_by, row_template
from fitcore.figures.sampling import thin
from fitcore.figures.scales import Scale
from fitcore.figures.scene import FEW, MIN_MARKS, Scene
from fitcore.text import tr


def residual_scale(scene: Scene, current: int | None = None) -> Scale:
    """One scale for every model, but not so wide that the current one's, or most, vanish."""
    reaches = dict.fromkeys(scene.slots, 0.0)
    for layer in scene.layers:
        bars = _bars(scene, layer)
        sizes = np.abs(_residuals(layer)) + (0 if bars is None else np.nan_to_num(bars))
        reaches[layer.slot] = float(sizes[np.isfinite(sizes)].max(initial=reaches[layer.slot]))
    widest = max(reaches.values())
    usual = statistics.median_low(reaches.values()) if current is None else reaches[current]
    end = 1.2 * (min(widest, 3 * usual) or widest) or 1.0
    return Scale(tr("Residual"), (-end, end))


def residual_axis(scale: Scale) -> dict[str, Any]:
    """Plotly's settings for the strip, with a tick at zero and one on each side."""
    reach = 0.85 * scale.ends[1]
    power = 10.0 ** math.floor(math.log10(reach))
    zero = {"zeroline": True, "zerolinecolor": FAINT, "zerolinewidth": 1.5}
    ticks = {"tick0": 0, "dtick": max(math.floor(reach / power), 1) * power, "fixedrange": True}
    return scale.layout() | zero | ticks


def draw_residuals(strip: Panel, layer: Layer, most: int, seen: bool = True) -> None:
    """Each residual as a dot: with its error bar, or if they are few, on a stem from zero.

    One that is off the scale is an arrowhead at the edge. A model's groups share `most` dots.
    """
    scene, colour, every = strip.scene, strip.scene.colour(layer), _residuals(layer)
    shown = thin(layer.data.x, every, max(most // len(scene.datasets), MIN_MARKS))
    marks, true, bars = layer.data.take(shown), every[shown], _bars(scene, layer)
    marker = scene.marker(scene.group_of(layer), small=True) | {"color": colour}
    clipped = np.clip(true, *np.multiply(strip.y.ends, 0.88))
    if (beyond := clipped != true).any():
        arrows = np.where(true > 0, "arrow-up-open", "arrow-down-open")
        marker["symbol"] = np.where(beyond, arrows, marker["symbol"])
    if bars is None and len(layer.data) <= FEW:
        stems = np.column_stack([clipped * 0, clipped, clipped * np.nan]).ravel()
        look = {"mode": "lines", "line": {"color": tint(colour, 0.55), "width": 1.5}}
        strip.add_scatter(
            marks.x.repeat(3), stems, hoverinfo="skip", **look, **owned_by(layer, seen)
        )
    hover = row_template() + "<br>" + tr("Residual: {value}", value="%{text}") + "<extra></extra>"
    strip.add_scatter(
        marks.x,
        clipped,
        customdata=marks.customdata,
        text=[f"{residual:.4g}" for residual in true],
        mode="markers",
        name=tr("Residuals"),
        marker=marker,
        error_y=None if bars is None else error_bars(bars[shown], colour),
        **({"hovertemplate": hover} if seen else {"hoverinfo": "skip"}),
        **owned_by(layer, seen),
    )


def _residuals(layer: Layer) -> Array:
    """Those of an exact fit are only rounding error, and are drawn as zero."""
    return layer.fit.residuals * (not layer.fit.exact)


def _bars(scene: Scene, layer: Layer) -> Array | None:
    """For a lone model's few residuals: the uncertainty of y, and of x through the slope."""
    if not scene.display.error_bars or len(scene.slots) > 1 or len(layer.data) > FEW:
        return None
    weights = layer.fit.weights if layer.fit.points.sigma_x else None
    return layer.data.sigma if weights is None else weights**-0.5
