"""A pair of axes within a figure, and each kind of mark that can be drawn on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fitcore.arrays import Array, Index, quiet
from fitcore.figures.figure import Figure
from fitcore.figures.layers import SMOOTH, BandKind, Display, Layer
from fitcore.figures.marks import Dataset, Marks
from fitcore.figures.palette import COLOURS, tint
from fitcore.figures.scales import Scale
from fitcore.figures.text import chart_text
from fitcore.lab import peak_curves
from fitcore.text import tr, tr_later

# Up to this many points, markers are large, error bars have caps and residuals have stems.
FEW = 100
_BAND_OPACITY = {"confidence": 0.2, "prediction": 0.1}
_BAND_NAMES = {
    "confidence": tr_later("{level:g}% confidence band"),
    "prediction": tr_later("{level:g}% prediction band"),
}
# A guess at a plot's width in pixels, by which the crowding of the squares is judged.
_USUAL_WIDTH = 500


@dataclass(frozen=True, eq=False)
class Panel:
    """`numbers` are those of Plotly's x and y axes, and `pixels` is the panel's height.

    Each method passes any further keywords on to its traces.
    """

    figure: Figure
    x: Scale
    y: Scale
    pixels: float
    numbers: tuple[int, int] = (1, 1)

    @property
    def axes(self) -> dict[str, str]:
        """How a trace names the two axes."""
        x, y = ("" if number == 1 else number for number in self.numbers)
        return {"xaxis": f"x{x}", "yaxis": f"y{y}"}

    def add_scatter(self, x: Array, y: Array, **trace: Any) -> None:
        """A trace at values of the data, whatever the kinds of axis."""
        self._add(x=self.x.shown(x), y=self.y.shown(y), **trace)

    def _add(self, **trace: Any) -> None:
        self.figure.add_scatter(**{"showlegend": False, **self.axes, **trace})

    def add_points(
        self, marks: Marks, data: Dataset, marker: dict[str, Any], bars: bool, **trace: Any
    ) -> None:
        """Markers and their error bars. The `customdata` of a row's marker begins [id, row]."""
        if not len(marks):
            return
        x_text = "%{x}" if data.date_origin is not None else "%{x:.12~g}"
        custom: list[Any] = [marks.ids, marks.rows + 1]
        if self.x.zero is not None:  # Where Plotly's own x is not the point's.
            trace["text"], x_text = [f"{x:.12g}" for x in marks.x], "%{text}"
        means = marks.rows[0] < 0
        lines = [
            *([chart_text(data.name, 40)] if data.name else []),
            tr("Mean") if means else _row(),
            f"{chart_text(data.x_label, 40)}: {x_text}",
            f"{chart_text(data.y_label, 40)}: %{{y:.{6 if means else 12}~g}}<extra></extra>",
        ]
        if bars:
            trace["error_y"] = _bars(marks.sigma, marker)
            trace["error_x"] = _bars(self._x_bars(marks), marker)
        self.add_scatter(
            marks.x,
            marks.y,
            customdata=None if means else np.column_stack(custom),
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

    def add_curve(self, layer: Layer, line: dict[str, Any], **trace: Any) -> tuple[Array, Array]:
        """The fit from end to end, broken at its poles. Returns the places that it runs through."""
        across, x = layer.trace(self.x, self.y)
        return across, self.add_line(across, layer.predict(x), line, **trace)

    @quiet
    def add_line(self, across: Array, y: Array, line: dict[str, Any], **trace: Any) -> Array:
        """Values of y at places along the x axis. Returns their places."""
        reach = 2 if self.y.log else 100
        low, high = np.add(self.y.ends, np.array([-reach, reach]) * self.y.span)
        up: Array = np.clip(self.y.place(y), low, high)
        style = {"mode": "lines", "line": {"simplify": False} | line}
        self._add(x=self.x.at(across), y=self.y.at(up), **style, **trace)
        return up

    def add_peaks(self, layer: Layer, colour: str, **trace: Any) -> None:
        """If the fit is of peaks: its baseline, and each peak shaded above it."""
        across, x = layer.trace(self.x, self.y)
        across, x = across[np.isfinite(x)], x[np.isfinite(x)]
        if (parts := peak_curves(layer.fit, x)) is None:
            return
        trace["hoverinfo"] = "skip"
        for number, peak in enumerate(parts.peaks, 1):
            risen = np.flatnonzero(
                np.abs(self.y.cut(peak) - self.y.cut(parts.baseline)) > SMOOTH * self.y.span
            )
            self.add_line(
                np.append(across[risen], across[risen[::-1]]),
                np.append(peak[risen], parts.baseline[risen[::-1]]),
                {"color": tint(colour, 0.6), "width": 1},
                name=tr("Peak {number}", number=number),
                fill="toself",
                fillcolor=tint(colour, 0.13),
                **trace,
            )
        dashed = {"color": colour, "width": 1.3, "dash": "dash"}
        self.add_line(across, parts.baseline, dashed, name=tr("Baseline"), **trace)

    def add_band(
        self, layer: Layer, kind: BandKind, display: Display, colour: str, **trace: Any
    ) -> None:
        """Along the lower edge and back along the upper, once for each unbroken stretch."""
        across, x = layer.trace(self.x, self.y)
        low, high = self.y.cut(layer.band(x, kind, display))
        known = np.flatnonzero(np.isfinite(low + high))
        if not len(known):
            return
        runs = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
        xs = [across[part] for run in runs for part in (run, run[::-1], run[:1])]
        ys = [part for run in runs for part in (low[run], high[run[::-1]], [np.nan])]
        self._add(
            x=self.x.at(np.concatenate(xs)),
            y=self.y.at(np.concatenate(ys)),
            mode="none",
            name=tr(_BAND_NAMES[kind], level=100 * display.level),
            fill="toself",
            fillcolor=tint(colour, _BAND_OPACITY[kind]),
            hoverinfo="skip",
            **trace,
        )

    @quiet
    def add_squares(self, layer: Layer, shown: Index, colour: str, **trace: Any) -> None:
        """A square on each residual, on the side away from the curve.

        They are markers, sized in pixels, so they are square however wide the figure is.
        `meta.pixels` says for how many pixels to a unit of y they were sized.
        """
        shown = shown[np.argsort(layer.data.x[shown])]
        x, top = layer.data.x[shown], self.y.place(layer.data.y[shown])
        foot = self.y.cut(layer.fit.fitted[shown])
        rising = np.gradient(foot) >= 0 if len(x) > 1 else np.ones(len(x), dtype=bool)
        per_unit = self.pixels / self.y.span
        sides = np.abs(top - foot) * per_unit
        if not (known := np.isfinite(sides + self.x.place(x)) & (sides > 0.01)).any():
            return
        sides = sides[known]
        # The more they overlap, the fainter each is, so that the curve always shows.
        opacity = round(0.16 / max(1.0, float(sides.sum()) / _USUAL_WIDTH), 3)
        trace["meta"] = trace.get("meta", {}) | {"pixels": per_unit}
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
            **trace,
        )

    def add_residuals(
        self, layer: Layer, shown: Index, marker: dict[str, Any], bars: bool, **trace: Any
    ) -> None:
        """Each residual as a dot: with its error bar, or if they are few, on a stem from zero.

        One that is off the scale is an arrowhead at the edge.
        """
        marks, true = layer.data.take(shown), layer.residuals[shown]
        residuals = np.clip(true, *np.multiply(self.y.ends, 0.88))
        if (beyond := residuals != true).any():
            arrows = np.where(true > 0, "arrow-up-open", "arrow-down-open")
            marker = marker | {"symbol": np.where(beyond, arrows, marker["symbol"])}
        sizes = layer.residual_bars if bars and len(layer.data) <= FEW else None
        errors = None if sizes is None else _bars(sizes[shown], marker)
        if errors is None and len(layer.data) <= FEW:
            stems = np.column_stack([residuals * 0, residuals, residuals * np.nan]).ravel()
            line = {"color": tint(marker["color"], 0.55), "width": 1.5}
            style = trace | {"mode": "lines", "line": line, "hoverinfo": "skip"}
            self.add_scatter(np.repeat(marks.x, 3), stems, **style)
        size = tr("Residual: {value}", value="%{text}")
        hover = f"{_row()}<br>{size}<extra></extra>"
        self.add_scatter(
            marks.x,
            residuals,
            customdata=np.column_stack([marks.ids, marks.rows + 1]),
            text=[f"{residual:.4g}" for residual in true],
            mode="markers",
            name=tr("Residuals"),
            marker=marker,
            error_y=errors,
            hovertemplate=None if trace.get("hoverinfo") else hover,
            **trace,
        )

    def add_rings(self, x: Array, y: Array, rows: Index) -> None:
        add_rings(self.figure, self.x.shown(x), self.y.shown(y), rows)


def add_rings(figure: Figure, x: Any, y: Any, rows: Index) -> None:
    """Ring these points, and give their row numbers if they are few."""
    if len(rows):
        figure.add_scatter(
            x=x,
            y=y,
            text=[f" {row + 1:,}" for row in rows],
            mode="markers+text" if len(rows) <= 5 else "markers",
            textposition="middle right",
            marker={"symbol": "circle-open", "size": 18, "color": COLOURS[1], "line": {"width": 2}},
            cliponaxis=False,
            hoverinfo="skip",
            showlegend=False,
        )


def _row() -> str:
    """For a hover template."""
    return tr("Row {number}", number="%{customdata[1]}")


def marker_size(count: int) -> int:
    return 9 if count <= 30 else 7 if count <= FEW else 5 if count <= 600 else 4


def _bars(sizes: Array | None, marker: dict[str, Any]) -> dict[str, Any] | None:
    if sizes is None:
        return None
    look = {"thickness": 1.2, "width": 3} if len(sizes) <= FEW else {"thickness": 0.4, "width": 0}
    return {"array": sizes, "color": marker["color"], **look}
