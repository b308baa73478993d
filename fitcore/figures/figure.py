"""A Plotly figure as plain data, in the terms of Plotly's JavaScript reference.

`graph_objects` would check and copy every setting on every run, which slows every page.
The tests put each figure through it instead. Nested settings are dicts: there is no `marker_color`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Index
from fitcore.figures import ticks
from fitcore.figures.palette import colour
from fitcore.figures.text import chart_text
from fitcore.text import tr

Settings = Mapping[str, Any]


def merged(old: Settings, new: Settings) -> dict[str, Any]:
    """`new` laid over `old` at every depth. Neither is changed, so constants may be shared."""
    both = dict(old)
    for name, value in new.items():
        nested = isinstance(value, dict) and isinstance(old.get(name), dict)
        both[name] = merged(old[name], value) if nested else value
    return both


@dataclass(eq=False)
class Figure:
    layout: dict[str, Any]
    traces: list[dict[str, Any]] = field(default_factory=list)

    def add_scatter(self, **trace: Any) -> None:
        self.traces.append({"type": "scatter", **trace})

    def add_lines(self, x: NDArray[Any], y: NDArray[Any], **trace: Any) -> None:
        """Separate lines as one trace. x and y broadcast to a row for each line."""
        x, y = np.broadcast_arrays(x, y)
        x, y = np.column_stack([x, x[:, -1]]), np.column_stack([y, np.full(len(y), np.nan)])
        self.add_scatter(x=x.ravel(), y=y.ravel(), mode="lines", **trace)

    def add_bar(self, **trace: Any) -> None:
        self.traces.append({"type": "bar", **trace})

    def add_annotation(self, **note: Any) -> None:
        self.layout.setdefault("annotations", []).append({"showarrow": False, **note})

    def add_rule(self, axis: Literal["x", "y"], at: float, line: Settings, label: str = "") -> None:
        """A line right across the plot, at a value of `axis`."""
        across = "y" if axis == "x" else "x"
        ends = {f"{axis}0": at, f"{axis}1": at, f"{across}0": 0, f"{across}1": 1}
        whole = {f"{across}ref": "paper"}
        self.layout.setdefault("shapes", []).append({"type": "line", "line": line} | ends | whole)
        if label:
            side = {"yanchor": "bottom"} if axis == "x" else {"xanchor": "right", "yanchor": "top"}
            self.add_annotation(text=label, **{axis: at, across: 1}, **whole, **side)

    def add_rings(self, x: NDArray[Any], y: NDArray[Any], rows: Index) -> None:
        """Ring these points, and give their row numbers if they are few."""
        if len(rows):
            ring = {"symbol": "circle-open", "size": 18, "color": colour(1), "line": {"width": 2}}
            self.add_scatter(
                x=x,
                y=y,
                text=[f" {row + 1:,}" for row in rows],
                mode="markers+text" if len(rows) <= 5 else "markers",
                textposition="middle right",
                marker=ring,
                cliponaxis=False,
                hoverinfo="skip",
                showlegend=False,
            )

    def add_footnote(self, lines: list[str], size: float) -> None:
        """Lines of small type beneath everything else, for which the figure grows."""
        if lines:
            foot, more = self.layout["margin"]["b"], round(1.3 * size * len(lines) + 6)
            spot = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "top", "yshift": -foot}
            style = {"font": {"size": size}, "align": "left", "name": "footnote"}
            self.add_annotation(
                text="<br>".join(lines), xref="paper", yref="paper", **spot, **style
            )
            self.update_layout(height=self.layout["height"] + more, margin={"b": foot + more})

    def update_layout(self, **changes: Any) -> None:
        self.layout = merged(self.layout, changes)

    def update_traces(self, **changes: Any) -> None:
        """Change every trace added so far."""
        self.traces = [merged(trace, changes) for trace in self.traces]

    def to_dict(self) -> dict[str, Any]:
        """What `Plotly.newPlot` and `plotly.graph_objects.Figure` take."""
        traces = [{k: v for k, v in trace.items() if v is not None} for trace in self.traces]
        layout = dict(self.layout)
        for key in filter(re.compile(r"[xy]axis\d*").fullmatch, self.layout):
            way, name = key[0], key.replace("axis", "")
            drawn = [t[way] for t in traces if way in t and t.get(f"{way}axis", way) == name]
            layout[key] = layout[key] | ticks.for_axis(layout[key], drawn)
        return {"data": traces, "layout": layout}


LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"}
AXIS: dict[str, Any] = {
    # A tick at the very top fits the margin, but Plotly would widen that and draw again.
    "automargin": "left+right+bottom",
    "zeroline": False,
    "showgrid": True,
    "exponentformat": "power",
    "minexponent": 6,  # Or 4000 is written 0.4×10⁴ beside 10000.
}


def new_figure(
    x_label: str = "",
    y_label: str = "",
    height: int = 420,
    *,
    x: Settings | None = None,
    y: Settings | None = None,
    top: int = 42,
    bottom: int = 55,
    **layout: Any,
) -> Figure:
    """An empty figure. It names no colour for text or grid, so it follows the visitor's theme.

    `x` and `y` are more settings for the axes.
    """
    usual = {
        "height": height,
        # Room for usual labels: Plotly draws everything again each time it widens a margin.
        "margin": {"l": 66, "r": 12, "t": top, "b": bottom},
        "xaxis": merged(AXIS | {"title": {"text": chart_text(x_label)}}, x or {}),
        "yaxis": merged(AXIS | {"title": {"text": chart_text(y_label, 50)}}, y or {}),
        "legend": LEGEND,
        "hovermode": "closest",
    }
    return Figure(merged(usual, layout))


def say_thinned(figure: Figure, shown: int, total: int, *, above: bool = False) -> None:
    """Say on the figure, if it is so, that only some points have a marker."""
    if shown < total:
        inside = {"x": 1, "y": 0, "yref": "y domain"}
        over = {"x": 0, "y": 1, "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        figure.add_annotation(
            text=tr(
                "{shown:,} of {total:,} points drawn, outliers included", shown=shown, total=total
            ),
            xref="paper",
            font={"size": 12},
            **(over if above else inside),
        )
