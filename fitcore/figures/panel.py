"""A pair of axes within a figure, on which the points and the fits are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.figures.figure import Figure, Settings
from fitcore.figures.layers import SMOOTH, BandKind, Layer
from fitcore.figures.marks import Dataset, Marks
from fitcore.figures.palette import dash, tint
from fitcore.figures.sampling import thin
from fitcore.figures.scales import Scale
from fitcore.figures.scene import FEW, MAX_SQUARES, MIN_MARKS, Scene
from fitcore.figures.text import chart_text
from fitcore.lab import peak_curves
from fitcore.text import format_number, tr, tr_later

MAX_CROSSES = 2000
# The legend's groups for the points that are marked apart, and a rank that lists them last.
LEFT_OUT, DISCOUNTED, LAST = "left out", "discounted", 2000
# Each band's name and opacity.
_BANDS = {
    "confidence": (tr_later("{level:g}% confidence band"), 0.2),
    "prediction": (tr_later("{level:g}% prediction band"), 0.1),
}
# A guess at a plot's width in pixels, by which the crowding of the squares is judged.
_USUAL_WIDTH = 500


class DrawnCurve(NamedTuple):
    """A fit as it was drawn. `across` and `up` are the places that it runs through."""

    label: str
    colour: str
    slot: int
    across: Array
    up: Array


@dataclass(frozen=True, eq=False)
class Panel:
    """`pixels` is its height, `axes` are Plotly's ids, and a `small` one is among several."""

    figure: Figure
    scene: Scene
    x: Scale
    y: Scale
    pixels: float
    axes: tuple[str, str] = ("x", "y")
    small: bool = False

    def add_scatter(self, x: Array, y: Array, **trace: Any) -> None:
        """A trace at values of the data, whatever the kinds of axis."""
        self._add(x=self.x.shown(x), y=self.y.shown(y), **trace)

    def _add(self, showlegend: bool = False, **trace: Any) -> None:
        xaxis, yaxis = self.axes
        self.figure.add_scatter(showlegend=showlegend, xaxis=xaxis, yaxis=yaxis, **trace)

    def draw(
        self,
        points: list[tuple[Marks, Marks]],
        layers: Sequence[Layer],
        current: int | None,
        pointing: bool = False,
    ) -> list[DrawnCurve]:
        """Draw from the bottom up: the shaded parts, the curves and the points.

        The shaded parts are those of the `current` slot. With `pointing`, the other slots' are
        there too, unseen until the chart's script shows them.
        """
        samples = {own: own.trace(self.x, self.y) for own in layers if own.is_curve}
        display = self.scene.display
        for layer in layers:
            if not (seen := layer.slot == current) and not pointing:
                continue
            extended = bool(display.extend_to) and not layer.minor
            for kind in display.bands if layer.is_curve else ():
                self._band(layer, *samples[layer], kind, seen or extended)
            if layer.is_curve and len(self.scene.datasets) == 1:
                self._peaks(layer, *samples[layer], seen)
            if display.squares or pointing:
                self._squares(layer, seen and display.squares)
        if crowded := self.scene.count > FEW:  # Many points would bury the curves.
            self._points(points)
        curves = [self._curve(own, samples.get(own), own.slot == current) for own in layers]
        if not crowded:
            self._points(points)
        for layer in layers:
            self._discounted(layer, layer.slot == current or not layer.minor)
        return curves

    def _points(self, points: list[tuple[Marks, Marks]]) -> None:
        keyed = self.axes[0] == "x" and len(points) > 1
        for group, (kept, out) in enumerate(points):
            data, marker = self.scene.shown[group], self.scene.marker(group, self.small)
            name = chart_text(data.name or tr("Points"), 30)
            self._markers(kept, data, marker, name=name, showlegend=keyed)
            hollow = marker | {"symbol": f"{marker['symbol']}-open"}
            self._markers(out, data, hollow, name=tr("Left out"), **self._listed_once(LEFT_OUT))

    def _listed_once(self, group: str) -> dict[str, Any]:
        listed = any(trace.get("legendgroup") == group for trace in self.figure.traces)
        return {"legendgroup": group, "showlegend": not listed, "legendrank": LAST}

    def _markers(self, marks: Marks, data: Dataset, marker: Settings, **trace: Any) -> None:
        if not len(marks):
            return
        x_text = "%{x}" if data.date_origin is not None else "%{x:.12~g}"
        if self.x.zero is not None:  # Where Plotly's own x is not the point's.
            trace["text"], x_text = [f"{x:.12g}" for x in marks.x], "%{text}"
        means = marks.rows[0] < 0
        lines = [
            *([chart_text(data.name, 40)] if data.name else []),
            tr("Mean") if means else row_template(),
            f"{chart_text(data.x_label, 40)}: {x_text}",
            f"{chart_text(data.y_label, 40)}: %{{y:.{6 if means else 12}~g}}<extra></extra>",
        ]
        if self.scene.display.error_bars:
            trace["error_y"] = error_bars(marks.sigma, marker["color"])
            trace["error_x"] = error_bars(self._x_bars(marks), marker["color"])
        self.add_scatter(
            marks.x,
            marks.y,
            customdata=None if means else marks.customdata,
            mode="markers",
            marker=marker,
            hovertemplate="<br>".join(lines),
            **trace,
        )

    def _x_bars(self, marks: Marks) -> Array | None:
        if marks.sigma_x is None:
            return None
        if self.x.date_origin is not None:  # Plotly measures dates in milliseconds.
            return marks.sigma_x * 86_400_000
        return np.where(marks.x == 0, np.nan, marks.sigma_x) if self.x.log else marks.sigma_x

    def _discounted(self, layer: Layer, seen: bool) -> None:
        """A cross over each point that a robust fit treats as an outlier."""
        if len(marks := layer.data.take(layer.fit.discounted).thinned(MAX_SQUARES)):
            line = {"color": self.scene.colour(layer), "width": 2}
            self.add_scatter(
                marks.x,
                marks.y,
                mode="markers",
                marker={"symbol": "x-thin", "size": self.scene.marker(0)["size"] + 4, "line": line},
                name=tr("Discounted as an outlier"),
                hoverinfo="skip",
                **self._listed_once(DISCOUNTED),
                **owned_by(layer, seen),
            )

    def _curve(self, layer: Layer, sample: tuple[Array, Array] | None, current: bool) -> DrawnCurve:
        """A fit of one predictor as a curve; of several, as a cross at each fitted value."""
        scene, data, colour = self.scene, layer.data, self.scene.colour(layer)
        label = layer.name if self.small else scene.label(layer, current)
        seen = current or not layer.minor
        # Before a break in the axis, Plotly's x is not the curve's.
        hover = "name+x+y" if sample is None or self.x.zero is None else "name+y"
        style = owned_by(layer, seen) | {"hoverinfo": hover if seen else "skip"}
        style["name"] = chart_text(label or layer.fit.model.name, 40)
        if sample is None:
            shown = thin(data.x, data.y, max(MAX_CROSSES // len(scene.layers), MIN_MARKS))
            x, y = data.x[shown], layer.fit.fitted[shown]
            self.add_scatter(x, y, mode="markers", marker=cross(colour), **style)
            return DrawnCurve(label, colour, layer.slot, self.x.place(x), self.y.place(y))
        alone, groups = (3, 2) if self.small else (3.5, 2.8) if current else (2.5, 1.8)
        line = {
            "color": colour,
            "width": groups if len(scene.datasets) > 1 else alone,
            "dash": dash(layer.slot) if len(scene.slots) > 1 else "solid",
        }
        across, x = sample
        up = self._line(across, layer.predict(x), line, **style)
        if scene.display.extend_to:
            self._predictions(layer, seen)
        return DrawnCurve(label, colour, layer.slot, across, up)

    @quiet
    def _line(self, across: Array, y: Array, line: dict[str, Any], **trace: Any) -> Array:
        """Values of y at places along the x axis. Returns their places."""
        reach = 2 if self.y.log else 100
        low, high = np.add(self.y.ends, np.array([-reach, reach]) * self.y.span)
        up: Array = np.clip(self.y.place(y), low, high)
        line = {"simplify": False} | line
        self._add(x=self.x.at(across), y=self.y.at(up), mode="lines", line=line, **trace)
        return up

    def _predictions(self, layer: Layer, seen: bool) -> None:
        display, colour = self.scene.display, self.scene.colour(layer)
        x = np.array(display.extend_to, dtype=float)
        y, (low, high) = layer.predict(x), layer.band(x, "prediction", display)
        texts = [
            tr("{value} ({low} to {high})", value=own, low=a, high=b)
            for own, a, b in (map(format_number, each) for each in zip(y, low, high, strict=True))
        ]
        self.add_scatter(
            x,
            y,
            mode="markers",
            name=chart_text(layer.name or tr("Prediction"), 40),
            text=texts,
            hoverinfo="name+text" if seen else "skip",
            marker={"symbol": "diamond", "size": 11, "color": colour},
            error_y={"array": high - y, "arrayminus": y - low, "color": colour, "width": 5},
            **owned_by(layer, seen),
        )

    def _peaks(self, layer: Layer, across: Array, x: Array, seen: bool) -> None:
        """If the fit is of peaks: its baseline, and each peak shaded above it."""
        across, x = across[np.isfinite(x)], x[np.isfinite(x)]
        if (parts := peak_curves(layer.fit, x)) is None:
            return
        colour, style = self.scene.colour(layer), owned_by(layer, seen) | {"hoverinfo": "skip"}
        for number, peak in enumerate(parts.peaks, 1):
            height = np.abs(self.y.cut(peak) - self.y.cut(parts.baseline))
            risen = np.flatnonzero(height > SMOOTH * self.y.span)
            self._line(
                np.append(across[risen], across[risen[::-1]]),
                np.append(peak[risen], parts.baseline[risen[::-1]]),
                {"color": tint(colour, 0.6), "width": 1},
                name=tr("Peak {number}", number=number),
                fill="toself",
                fillcolor=tint(colour, 0.13),
                **style,
            )
        dashed = {"color": colour, "width": 1.3, "dash": "dash"}
        self._line(across, parts.baseline, dashed, name=tr("Baseline"), **style)

    def _band(self, layer: Layer, across: Array, x: Array, kind: BandKind, seen: bool) -> None:
        """Along the lower edge and back along the upper, once for each unbroken stretch."""
        display, (name, opacity) = self.scene.display, _BANDS[kind]
        low, high = self.y.cut(layer.band(x, kind, display))
        if not len(known := np.flatnonzero(np.isfinite(low + high))):
            return
        runs = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
        xs = [across[part] for run in runs for part in (run, run[::-1], run[:1])]
        ys = [part for run in runs for part in (low[run], high[run[::-1]], [np.nan])]
        self._add(
            x=self.x.at(np.concatenate(xs)),
            y=self.y.at(np.concatenate(ys)),
            mode="none",
            name=tr(name, level=100 * display.level),
            fill="toself",
            fillcolor=tint(self.scene.colour(layer), opacity),
            hoverinfo="skip",
            **owned_by(layer, seen),
        )

    @quiet
    def _squares(self, layer: Layer, seen: bool) -> None:
        """A square on each residual, on the side away from the curve.

        They are markers, sized in pixels, so they are square however wide the figure is.
        `meta.pixels` says for how many pixels to a unit of y they were sized.
        """
        data, colour = layer.data, self.scene.colour(layer)
        shown = thin(data.x, data.y, self.scene.squares_each)
        shown = shown[np.argsort(data.x[shown])]
        x, top, foot = (
            data.x[shown],
            self.y.place(data.y[shown]),
            self.y.cut(layer.fit.fitted[shown]),
        )
        rising = np.gradient(foot) >= 0 if len(x) > 1 else np.ones(len(x), dtype=bool)
        per_unit = self.pixels / self.y.span
        sides = np.abs(top - foot) * per_unit
        if not (known := np.isfinite(sides + self.x.place(x)) & (sides > 0.01)).any():
            return
        sides = sides[known]
        # The more they overlap, the fainter each is, so that the curve always shows.
        opacity = round(0.16 / max(1.0, float(sides.sum()) / _USUAL_WIDTH), 3)
        self._add(
            x=self.x.shown(x[known]),
            y=self.y.at((top + foot)[known] / 2),
            mode="markers",
            name=tr("Squares"),
            marker={
                "symbol": "square",
                "size": sides,
                "standoff": sides / 2,
                "angle": np.where(rising == (top > foot), 90, -90)[known],
                "color": tint(colour, opacity),
                "opacity": 1,
                "line": {"color": tint(colour, min(4 * opacity, 0.55)), "width": 1},
            },
            hoverinfo="skip",
            **owned_by(layer, seen, pixels=per_unit),
        )


@dataclass(eq=False)
class FitFigure(Figure):
    """A figure of points and fits. `remarks` are sentences that its reader should be given."""

    remarks: list[str] = field(default_factory=list)
    panel: Panel = field(init=False, repr=False)  # The first, on which a page can draw more.


def owned_by(layer: Layer, seen: bool = True, **meta: float) -> dict[str, Any]:
    """Tells the chart's script whose trace it is, so that it can pick out a model on request."""
    return {"meta": {"model": layer.slot, **meta}, "opacity": None if seen else 0}


def row_template() -> str:
    """A marker's row number, for a hover template."""
    return tr("Row {number}", number="%{customdata[1]}")


def cross(colour: str) -> dict[str, Any]:
    """The marker for the values of a fit that is no curve."""
    return {"color": colour, "symbol": "x", "size": 7}


def error_bars(sizes: Array | None, colour: str) -> dict[str, Any] | None:
    if sizes is None:
        return None
    look = {"thickness": 1.2, "width": 3} if len(sizes) <= FEW else {"thickness": 0.4, "width": 0}
    return {"array": sizes, "color": colour, **look}
