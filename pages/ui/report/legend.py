"""What the legend says of each fit, and where it covers nothing."""

import html
import re

import numpy as np
from numpy.typing import NDArray

from fitcore import Fit
from fitcore.arrays import Array
from fitcore.diagnostics import Quantity, format_score
from fitcore.figures import FitFigure, Settings, chart_text, letters, shorten
from fitcore.formula import equation_html, number, substitute
from fitcore.text import format_number, tr
from pages.ui.report.contents import Report
from pages.ui.report.lettering import lines_of
from pages.ui.workspace.views.report import Place, ReportView

CORNERS: dict[Place, tuple[int, int]] = {
    "top-left": (0, 1),
    "top-right": (1, 1),
    "bottom-right": (1, 0),
    "bottom-left": (0, 0),
}
# The height of a line and the width of a letter, in sizes of the type; the key's width in pixels.
_LINE, _LETTER, _KEY = 1.35, 0.52, 52
# In letters: an equation that is longer than this is not repeated for each group.
_LONG = 36


def common_text(report: Report, view: ReportView, width: int) -> str:
    """What the groups have in common, to be said once: the formula and any shared parameters."""
    if not _said_once(report, view):
        return ""
    (name, fit), *_ = report.analysis.fits.items()
    shared = {} if view.parameters else {own: fit.rounded_params[own] for own in _shared(fit)}
    tree = substitute(fit.model.tree, shared)
    lines = [equation_html(fit.model.response, tree, chart_text, width)] * view.equation
    results = [own for own in report.analysis.parameters[name] if own.formula in _shared(fit)]
    return "<br>".join(lines + _results(results, view, width))


def entry_text(report: Report, name: str, view: ReportView, width: int) -> str:
    """A group's name, and what the visitor asked to see of its fit, in lines of `width` letters."""
    fit, lines = report.analysis.fits.get(name), lines_of(shorten(name, 30), width)
    if fit is None:
        return "<br>".join(lines)
    once, scores = _said_once(report, view), _scores(fit, view)
    shared = _shared(fit) if once else ()
    if once and not view.parameters:  # The values that complete the formula.
        values = {own: value for own, value in fit.rounded_params.items() if own not in shared}
        parts = [equation_html(own, number(value), chart_text) for own, value in values.items()]
        return "<br>".join(_filled([*lines, *parts, *scores], width))
    if len(lines) == len(scores) == 1 and len(first := _filled(lines + scores, width)) == 1:
        lines, scores = first, []
    if view.equation and not once:  # Beside the parameters' values, it shows where each stands.
        tree = fit.model.tree if view.parameters else fit.rounded
        lines.append(equation_html(fit.model.response, tree, chart_text, width))
    results = [own for own in report.analysis.parameters[name] if own.formula not in shared]
    return "<br>".join(lines + _results(results, view, width) + scores)


def _said_once(report: Report, view: ReportView) -> bool:
    """Whether the groups have one formula, which is shown with its names or is long."""
    fits = report.analysis.fits.values()
    if len(fits) < 2 or len({fit.model.tree for fit in fits}) > 1:
        return False
    return view.parameters or (view.equation and any(len(fit.equation) > _LONG for fit in fits))


def _shared(fit: Fit) -> tuple[str, ...]:
    return tuple(fit.options.shared) if fit.joint else ()


def _results(results: list[Quantity], view: ReportView, width: int) -> list[str]:
    lines = []
    for own in results if view.parameters else ():
        symbol = own.formula if own.formula and view.equation else own.title
        lines += lines_of(f"{symbol} = {own.text.replace('-', '−')}", width)
    return lines


def _scores(fit: Fit, view: ReportView) -> list[str]:
    scores = []
    if view.r2 and np.isfinite(fit.r2):
        scores.append(f"<i>R</i><sup>2</sup> = {format_score('r2', fit.r2)}".replace("-", "−"))
    if view.chi2 and fit.known_scale and np.isfinite(fit.reduced_chi2):
        ratio = f"{format_number(fit.chi2, 3)}/{fit.dof:,} = {format_number(fit.reduced_chi2, 3)}"
        scores.append(tr("{chi2}/dof = {ratio}", chi2="<i>χ</i><sup>2</sup>", ratio=ratio))
    return scores


def _filled(parts: list[str], width: int) -> list[str]:
    """The parts, with as many on each line as fit."""
    lines: list[str] = []
    for part in parts:
        if lines and _length(longer := f"{lines[-1]},  {part}") <= width:
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def _length(line: str) -> int:
    return letters(html.unescape(re.sub("<[^>]*>", "", line)))


def _size(chart: FitFigure, entries: list[Settings]) -> tuple[float, int]:
    """The legend's width and height in pixels, with these entries before the chart's own."""
    texts = [own["name"] for own in (*entries, *chart.traces) if own.get("showlegend", True)]
    if not (lines := [line for text in texts for line in text.split("<br>")]):
        return 0, 0
    font = chart.layout["font"]["size"]
    width = _KEY + _LETTER * font * max(map(_length, lines))
    return width, round(_LINE * font * len(lines) + 6 * len(texts) + 14)


def free_place(chart: FitFigure, entries: list[Settings]) -> Place:
    """The first corner in which the legend covers nothing, or else below the plot."""
    margin, (width, height) = chart.layout["margin"], _size(chart, entries)
    across, up = chart.layout["width"] - margin["l"] - margin["r"], chart.panel.pixels
    x, y = _drawn(chart)
    clear = (
        name
        for name, (right, top) in CORNERS.items()
        if not np.any(_near(x, right, width / across) & _near(y, top, height / up))
    )
    return next(clear, "below") if width < across and height < up else "below"


def _drawn(chart: FitFigure) -> Array:
    """Where the panel's markers, bars and lines lie: a row for each axis, from 0 to 1."""
    x, y, spots = chart.panel.x, chart.panel.y, []
    for trace in (own for own in chart.traces if own["yaxis"] == "y"):
        across, bars = x.share(x.read(trace["x"])), (trace.get("error_y") or {"array": 0})["array"]
        spots += [[across, y.share(trace["y"] + side * bars)] for side in (-1, 0, 1)]
    return np.hstack(spots)


def add_legend(chart: FitFigure, entries: list[Settings], place: Place) -> None:
    """In a corner, or below, where the figure grows for it."""
    layout, (_, height) = chart.layout, _size(chart, entries)
    margin, foot = layout["margin"], layout["yaxis"]["domain"][0]
    plot = layout["height"] - margin["t"] - margin["b"]
    for entry in entries:
        chart.add_scatter(x=[None], y=[None], showlegend=True, legendrank=1, **entry)
    legend = {
        "orientation": "v",
        "traceorder": "normal",
        "valign": "top",
        "maxheight": max(2 * height, 100),
        "bgcolor": "rgba(255, 255, 255, 0.85)",
    }
    if place == "below":
        chart.update_layout(height=layout["height"] + height, margin={"b": margin["b"] + height})
        legend |= {"x": 0, "xanchor": "left", "y": -margin["b"] / plot, "yanchor": "top"}
    else:
        right, top = CORNERS[place]
        legend |= {"x": 0.01 + 0.98 * right, "xanchor": "right" if right else "left"}
        legend |= {"y": 0.985 if top else foot + 0.015, "yanchor": "top" if top else "bottom"}
    chart.update_layout(legend=legend)


def _near(shares: Array, end: int, reach: float) -> NDArray[np.bool_]:
    return np.asarray((shares >= 0) & (shares <= 1) & (np.abs(shares - end) < reach + 0.02))
