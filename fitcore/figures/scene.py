"""Groups of points and the fits to them, drawn on a panel with their residuals beneath."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.figures.figure import Figure
from fitcore.figures.labels import EndLabel
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset, averaged
from fitcore.figures.palette import FAINT, SYMBOLS, dash, tint
from fitcore.figures.panel import FEW, Panel, marker_size
from fitcore.figures.sampling import thin
from fitcore.figures.scales import Scale, scale_of
from fitcore.figures.text import chart_text
from fitcore.text import tr
from fitcore.text.rounding import format_number

# The most that one figure draws of each, and the least that one fit gets of them.
MAX_CROSSES, MAX_SQUARES, LEAST = 2000, 360, 30
# A rank that puts an entry at the end of Plotly's legend.
LAST = 2000
# The legend's groups for the points that are marked apart. Each is listed once.
LEFT_OUT, DISCOUNTED = "left out", "discounted"


@dataclass(eq=False)
class FitFigure(Figure):
    """A figure of points and fits. `remarks` are sentences that its reader should be given."""

    panels: list[Panel] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def panel(self) -> Panel:
        """The first panel, on which more can be drawn."""
        return self.panels[0]


@dataclass(frozen=True, eq=False)
class Scene:
    """Colour tells the models apart, or where there is only one, the groups."""

    datasets: Sequence[Dataset]
    layers: Sequence[Layer]
    display: Display

    @cached_property
    def slots(self) -> list[int]:
        return list(dict.fromkeys(layer.slot for layer in self.layers))

    @cached_property
    def shown(self) -> list[Dataset]:
        return [averaged(data, self.display.means) for data in self.datasets]

    @property
    def by_group(self) -> bool:
        return len(self.datasets) > 1 and len(self.slots) < 2

    @property
    def has_key(self) -> bool:
        """Whether some points are marked in a way that a legend must explain."""
        left_out = any(len(data.excluded) for data in self.datasets)
        return left_out or any(layer.fit.discounted.any() for layer in self.layers)

    def group_of(self, layer: Layer) -> int:
        return [data.name for data in self.datasets].index(layer.data.name)

    def colour(self, layer: Layer) -> str:
        return self.display.colour(self.group_of(layer) if self.by_group else layer.slot)

    def marker(self, group: int, small: bool = False) -> dict[str, Any]:
        count = sum(map(len, self.shown))
        ink = self.display.colour(group) if self.by_group else self.display.ink
        return {
            "color": ink if count <= 300 else tint(ink, 0.55),
            "symbol": SYMBOLS[group % len(SYMBOLS)],
            "size": marker_size(count) - small * (2 if count <= FEW else 1),
        }

    def scales(self) -> tuple[Scale, Scale]:
        """Axes that hold the points, and any predictions that were asked for."""
        x = scale_of(self.shown, "x", self.display.log_x)
        y = scale_of(self.shown, "y", self.display.log_y)
        new = np.array(self.display.extend_to, dtype=float)
        curves = [layer for layer in self.layers if layer.is_curve]
        if len(new):
            wide = x.reaching(new)
            x, y = wide, _reaching(y, [own.predict(new) for own in curves], wide.span / x.span + 1)
        at = [
            np.append(new, own.data.drawn[0].x if self.display.prediction else []) for own in curves
        ]
        pairs = zip(curves, at, strict=True)
        bands = [own.band(x, "prediction", self.display) for own, x in pairs if len(x)]
        return x, _reaching(y, bands, 2 / max(len(self.slots), 1))

    def residual_scale(self, slot: int | None = None) -> Scale:
        """One scale for every model, but not so wide that those of `slot`, or of most, vanish."""

        def reach(layer: Layer) -> float:
            bars = layer.residual_bars if self._residual_bars and len(layer.data) <= FEW else None
            sizes = np.abs(layer.residuals) + (0 if bars is None else np.nan_to_num(bars))
            return float(sizes[np.isfinite(sizes)].max(initial=0))

        reaches = {
            own: max(reach(layer) for layer in self.layers if layer.slot == own)
            for own in self.slots
        }
        widest = max(reaches.values())
        usual = reaches[slot] if slot is not None else statistics.median_low(reaches.values())
        end = 1.2 * (min(widest, 3 * usual) or widest) or 1.0
        return Scale(tr("Residual"), (-end, end))

    @property
    def _residual_bars(self) -> bool:
        return self.display.error_bars and len(self.slots) == 1

    @property
    def squares_each(self) -> int:
        return max(min(MAX_SQUARES // len(self.layers), 120), LEAST)

    @property
    def crowded(self) -> bool:
        """Whether the points go beneath the curves, which they would otherwise bury."""
        return sum(len(data) + len(data.excluded) for data in self.shown) > FEW

    def draw_points(self, panel: Panel, most: int, small: bool = False) -> tuple[int, int]:
        """At most about `most` markers. Returns how many there are, and of how many points."""
        each, drawn = max(most // len(self.shown), LEAST), 0
        first, bars = panel.numbers[0] == 1, self.display.error_bars
        listed = any(trace.get("legendgroup") == LEFT_OUT for trace in panel.figure.traces)
        for group, data in enumerate(self.shown):
            kept, out = data.drawn[0].thinned(each), data.drawn[1].thinned(max(each // 4, LEAST))
            marker = self.marker(group, small)
            keyed = first and len(self.shown) > 1
            name = chart_text(data.name or tr("Points"), 30)
            panel.add_points(kept, data, marker, bars, name=name, showlegend=keyed)
            hollow = marker | {"symbol": f"{marker['symbol']}-open"}
            key = {"name": tr("Left out"), "showlegend": not listed, "legendrank": LAST}
            panel.add_points(out, data, hollow, bars, legendgroup=LEFT_OUT, **key)
            listed |= bool(len(out))
            drawn += len(kept) + len(out)
        return drawn, sum(len(data) + len(data.excluded) for data in self.shown)

    def draw_discounted(self, panel: Panel, layer: Layer) -> None:
        """A cross over each point that a robust fit treats as an outlier."""
        if len(marks := layer.data.take(layer.fit.discounted).thinned(MAX_SQUARES)):
            listed = any(trace.get("legendgroup") == DISCOUNTED for trace in panel.figure.traces)
            line = {"color": self.colour(layer), "width": 2}
            size = self.marker(0)["size"] + 4
            panel.add_scatter(
                marks.x,
                marks.y,
                mode="markers",
                marker={"symbol": "x-thin", "size": size, "line": line},
                name=tr("Discounted as an outlier"),
                legendgroup=DISCOUNTED,
                showlegend=not listed,
                legendrank=LAST,
                hoverinfo="skip",
                **_of(layer, True),
            )

    def draw_beneath(self, panel: Panel, layer: Layer, lit: bool, pointable: bool = False) -> None:
        """Bands, peaks and squares. Unless `lit`, they wait unseen to be pointed at."""
        display, colour = self.display, self.colour(layer)
        for kind in display.bands if layer.is_curve else ():
            panel.add_band(
                layer, kind, display, colour, **_of(layer, lit or bool(display.extend_to))
            )
        if layer.is_curve and len(self.datasets) == 1:
            panel.add_peaks(layer, colour, **_of(layer, lit))
        if display.squares or pointable:
            shown = thin(layer.data.x, layer.data.y, self.squares_each)
            panel.add_squares(layer, shown, colour, **_of(layer, lit and display.squares))

    def draw_curve(self, panel: Panel, layer: Layer, width: float, text: str) -> EndLabel:
        """A fit of one predictor as a curve; of several, as a cross at each fitted value."""
        colour, data = self.colour(layer), layer.data
        style = {"name": chart_text(text or layer.fit.model.name, 40), "hoverinfo": "name+x+y"}
        style |= _of(layer, True)
        if not layer.is_curve:
            shown = thin(data.x, data.y, max(MAX_CROSSES // len(self.layers), LEAST))
            x, y = data.x[shown], layer.fit.fitted[shown]
            panel.add_scatter(x, y, mode="markers", marker=cross(colour), **style)
            return EndLabel(text, colour, layer.slot, panel.x.place(x), panel.y.place(y))
        if panel.x.zero is not None:  # Before the break, Plotly's x is not the curve's.
            style["hoverinfo"] = "name+y"
        pattern = dash(layer.slot) if len(self.slots) > 1 else "solid"
        across, up = panel.add_curve(
            layer, {"color": colour, "width": width, "dash": pattern}, **style
        )
        if self.display.extend_to:
            self._mark_predictions(panel, layer)
        return EndLabel(text, colour, layer.slot, across, up)

    def _mark_predictions(self, panel: Panel, layer: Layer) -> None:
        x, colour = np.array(self.display.extend_to, dtype=float), self.colour(layer)
        y, (low, high) = layer.predict(x), layer.band(x, "prediction", self.display)
        texts = [
            tr("{value} ({low} to {high})", value=own, low=a, high=b)
            for own, a, b in (map(format_number, each) for each in zip(y, low, high, strict=True))
        ]
        panel.add_scatter(
            x,
            y,
            mode="markers",
            name=chart_text(layer.name or tr("Prediction"), 40),
            text=texts,
            hoverinfo="name+text",
            marker={"symbol": "diamond", "size": 11, "color": colour},
            error_y={"array": high - y, "arrayminus": y - low, "color": colour, "width": 5},
            **_of(layer, True),
        )

    def draw_residuals(self, strip: Panel, layer: Layer, lit: bool, most: int) -> None:
        """At most about `most` for a model, which its groups share."""
        shown = thin(layer.data.x, layer.residuals, max(most // len(self.datasets), LEAST))
        marker = self.marker(self.group_of(layer), small=True) | {"color": self.colour(layer)}
        unseen = {} if lit else {"hoverinfo": "skip"}
        strip.add_residuals(layer, shown, marker, self._residual_bars, **_of(layer, lit), **unseen)


def strip_axis(scale: Scale) -> dict[str, Any]:
    """Plotly's settings for a strip of residuals, with a tick at zero and one on each side."""
    reach = 0.85 * scale.ends[1]
    power = 10.0 ** math.floor(math.log10(reach))
    zero = {"zeroline": True, "zerolinecolor": FAINT, "zerolinewidth": 1.5}
    ticks = {"tick0": 0, "dtick": max(math.floor(reach / power), 1) * power, "fixedrange": True}
    return scale.layout() | zero | ticks


def _reaching(scale: Scale, values: list[Array], growth: float) -> Scale:
    return scale.reaching(np.concatenate([[], *(part.ravel() for part in values)]), growth)


def cross(colour: str) -> dict[str, Any]:
    """The marker for the values of a fit that is no curve."""
    return {"color": colour, "symbol": "x", "size": 7}


def _of(layer: Layer, seen: bool) -> dict[str, Any]:
    """Tells the chart's script whose trace it is, so that it can light a model on request."""
    return {"meta": {"model": layer.slot}, "opacity": None if seen else 0}
