"""The report's figure. This one description is what the screen, the files and the report show."""

from dataclasses import replace
from typing import Any

from fitcore.figures import (
    COLOURS,
    FONT,
    LEFT_OUT,
    Display,
    FitFigure,
    Layer,
    Scene,
    Settings,
    cross,
    overlay,
)
from fitcore.text import tr
from pages.ui.components import charts
from pages.ui.report.contents import Report
from pages.ui.report.legend import add_legend, common_text, entry_text, free_place
from pages.ui.report.lettering import lines_of
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.workspace.views.report import Colours, ReportView

PIXELS_PER_CM, PIXELS_PER_POINT = 96 / 2.54, 96 / 72
BLACK = "#111111"
SCHEMES: dict[Colours, tuple[str, ...]] = {
    "usual": COLOURS,
    "black": (BLACK,),
    "red": ("#c62828", BLACK, "#1f5fa8", "#7a7a7a", "#d9822b", "#6a3d9a"),
    "navy": ("#14386b", "#b5651d", "#2e7d6b", "#8c2f5b", "#6b6b6b", "#4f83c4"),
}
_FRAME = {
    "showline": True,
    "mirror": True,
    "linecolor": BLACK,
    "ticks": "outside",
    "tickcolor": BLACK,
    "gridcolor": "#e3e3e3",
    "fixedrange": True,
}


def report_figure(report: Report, room: int | None = None) -> FitFigure:
    """The figure at the size that the visitor set, or laid out afresh for less `room` in pixels."""
    workspace = state.get()
    view = replace(workspace.views.report, tab="")
    key = ("report figure", report.first.digest, report.spec, view, workspace.axes, room)
    return memoize(key, lambda: _figure(report, view, room))


def _scene(report: Report, view: ReportView) -> Scene:
    slot = report.spec.slot if view.colours == "usual" else 0
    layers = [
        Layer(fit, report.series[name], slot=slot) for name, fit in report.analysis.fits.items()
    ]
    display: Display = charts.display(
        error_bars=view.error_bars,
        residuals=view.residuals,
        confidence=view.band == "confidence",
        prediction=view.band == "prediction",
        colours=SCHEMES[view.colours],
        ink=BLACK,
    )
    return Scene(list(report.series.values()), layers, display)


def _figure(report: Report, view: ReportView, room: int | None) -> FitFigure:
    width, height = (round(cm * PIXELS_PER_CM) for cm in (view.width, view.height))
    font = view.font_size * PIXELS_PER_POINT
    if room and room < width:
        width, height, font = room, min(height, 400), min(font, 13)
    scene = _scene(report, view)
    x, y = (
        replace(own.between(axis.low, axis.high), label=axis.label or own.label)
        for own, axis in zip(scene.scales(), (view.x, view.y), strict=True)
    )
    across = int((width - 7 * font) / (0.6 * font))  # In letters.
    up = int((height - 4.4 * font) * (0.8 if view.residuals else 1) / (0.66 * font))
    title = lines_of(view.title, across * 7 // 8)
    x_label, y_label = lines_of(x.label, across), lines_of(y.label, up)
    # In sizes of the type. Further lines of text add to the figure, and take nothing from the plot.
    over, under = 1.7 * len(title) + 0.5 * bool(title), 1.45 * (len(x_label) - 1)
    sides = {"l": 4 + 1.4 * len(y_label), "r": 1.6, "t": 1.2 + over, "b": 4.4 + under}

    def axis(label: list[str]) -> dict[str, Any]:
        text = {"text": "<br>".join(label), "standoff": 0.7 * font, "font": {"size": 1.1 * font}}
        return _FRAME | {"showgrid": view.grid, "title": text}

    chart = overlay(
        scene.datasets,
        scene.layers,
        scene.display,
        height + round((over + under) * font),
        scales=(x, y),
        width=width,
        paper_bgcolor="white",
        plot_bgcolor="white",
        font={"family": FONT, "size": font, "color": BLACK},
        title={"text": "<br>".join(title), "font": {"size": 1.25 * font}, "x": 0.5},
        margin={side: round(size * font) for side, size in sides.items()},
        showlegend=True,
        xaxis=axis(x_label),
        yaxis=axis(y_label),
        yaxis2=axis([tr("Residual")]),
    )
    chart.update_layout(title={"yanchor": "top", "y": 1 - font / chart.layout["height"]})
    if view.residuals:  # The x axis frames the strip, so the panel above needs its own two sides.
        for level in chart.layout["yaxis"]["domain"]:
            side = {"x0": 0, "x1": 1, "y0": level, "y1": level, "xref": "paper", "yref": "paper"}
            line = {"type": "line", "line": {"color": BLACK, "width": 1}}
            chart.layout.setdefault("shapes", []).append(side | line)
    for trace in chart.traces:
        if "dash" in trace.get("line", {}):
            trace["line"]["width"] = min(trace["line"]["width"], 2)
        if trace.get("legendgroup") == LEFT_OUT:
            trace["name"] = tr("Left out of the fit")
        # Only left-out points, outliers and a band keep their own entries, after the groups'.
        trace["showlegend"] &= "legendrank" in trace
        trace["showlegend"] |= trace["mode"] == "none" and len(scene.layers) == 1
    thinned = [note["text"] for note in chart.layout.pop("annotations", ())]
    caption = report.analysis.first.caption * (view.equation or view.parameters)
    notes = (lines_of(text, across * 4 // 3) for text in (*thinned, *chart.remarks, caption))
    chart.add_footnote([line for lines in notes for line in lines], 0.85 * font)
    entries = _entries(report, scene, view, min(across - 8, 44))
    place = free_place(chart, entries) if view.place == "automatic" else view.place
    if place == "below":  # There it has the whole width.
        entries = _entries(report, scene, view, across - 4)
    add_legend(chart, entries, place)
    return chart


def _entries(report: Report, scene: Scene, view: ReportView, width: int) -> list[Settings]:
    """The legend's entries: what the groups share, then each with its marker and its curve."""
    layers = {layer.data.name: layer for layer in scene.layers}
    entries: list[Settings] = []
    width = max(width, 12)
    if text := common_text(report, view, width):
        entries.append({"name": text, "mode": "lines", "line": {"width": 0}})
    for group, name in enumerate(report.series):
        if not (text := entry_text(report, name, view, width)):
            continue
        look: dict[str, Any] = {"mode": "markers", "marker": scene.marker(group)}
        if layer := layers.get(name):
            colour = scene.colour(layer)
            curve = {"mode": "lines+markers" if name else "lines", "line": {"color": colour}}
            look |= curve if layer.is_curve else {"marker": cross(colour)}
        entries.append({"name": text, **look})
    return entries
