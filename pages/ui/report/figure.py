"""The report's figure. This one description is what the screen, the files and the report show."""

import math
import re
import textwrap
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.diagnostics import format_score
from fitcore.export.equations import equation_html
from fitcore.figures import CURVE_STEPS, MAX_MARKERS, Figure, colour, dash, new_figure, thin
from pages.ui.components import charts
from pages.ui.components.text import chart_text, shorten
from pages.ui.report.axes import Scale, scale, title_of
from pages.ui.report.gather import Work
from pages.ui.report.legend import letters, place_legend
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Marks, Series
from pages.ui.workspace.views.report import ReportView

# In CSS pixels, 96 to the inch: the width of a page's text.
WIDTH, HEIGHT = 640, 440
# The figure is laid out for a width in this range: from a small phone's to a projector's.
NARROWEST, WIDEST = 240, 570
BLACK = "#111111"
FEW = 100
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "pentagon", "star")
_AXIS = {
    "showline": True,
    "mirror": True,
    "linecolor": BLACK,
    "ticks": "outside",
    "tickcolor": BLACK,
    "gridcolor": "#e3e3e3",
}


def report_figure(work: Work, width: int = WIDEST) -> Figure:
    """The figure, with its words wrapped and its legend placed to suit a `width` in pixels."""
    workspace = state.get()
    view = workspace.views.report
    key = ("report figure", work.first.digest, work.spec, view, workspace.axes, width)
    return memoize(key, lambda: _figure(work, view, width))


def _figure(work: Work, view: ReportView, width: int) -> Figure:
    x, y, first = scale(work, "x"), scale(work, "y"), work.first
    room = (width - 100) // 8  # In letters, across the plot.
    title = _wrap(title_of(state.get()), min(room, 44))
    chart = new_figure(
        height=HEIGHT + 24 * len(title),
        paper_bgcolor="white",
        plot_bgcolor="white",
        font={"family": "Arial, Helvetica, sans-serif", "size": 13, "color": BLACK},
        title={"text": _lines(title), "font": {"size": 16}, "x": 0.5, "yanchor": "top"},
        margin={"l": 70, "r": 24, "t": 20 + 24 * len(title) + 6 * bool(title), "b": 58},
        dragmode=False,
        xaxis=_axis(x, view, min(room, 64)) | {"range": _range(x, first)},
        yaxis=_axis(y, view, 42) | {"range": y.ends},
    )
    entries, ink, shown = [], [], 0
    for number, (name, series) in enumerate(work.series.items()):
        kept, out = _budgeted(series, len(work.series))
        shown += len(kept) + len(out)
        slot, fit = work.slots[name], work.analysis.fits.get(name)
        size = 7 if len(series) <= FEW else 5 if len(series) <= 600 else 3
        symbol = SYMBOLS[number % len(SYMBOLS)]
        marker = {"color": colour(slot) if name else BLACK, "symbol": symbol, "size": size}
        for marks, style in (kept, marker), (out, marker | {"symbol": f"{symbol}-open"}):
            _add_marks(chart, marks, series, style, view)
            ink += [(marks.x, marks.y + side * _bars(marks, view)) for side in (-1, 0, 1)]
        if fit is not None:  # Over the points, or a crowd would bury it.
            grid = x.across(CURVE_STEPS)
            charts.add_curve(chart, fit, series, slot, x=grid)
            if len(fit.model.predictors) < 2:
                ink.append((grid, fit.predict(grid) if len(fit.points.x) == 1 else grid * np.nan))
        if text := _entry(work, name, view, min(room, 40)):
            line = {"color": colour(slot), "dash": dash(slot), "width": 2}
            mode = "markers" if fit is None else "lines+markers" if name else "lines"
            if fit is not None and not charts.is_curve(fit):
                mode, marker = "markers", charts.crosses(slot)
            entries.append({"name": text, "mode": mode, "line": line, "marker": marker})
    if any(len(series.excluded) for series in work.series.values()):
        hollow = {"color": BLACK, "symbol": "circle-open", "size": 8}
        entries.append({"name": "Left out of the fit", "mode": "markers", "marker": hollow})
    chart.update_traces(showlegend=False, line={"width": 2, "simplify": False})
    for entry in entries:
        chart.add_scatter(x=[None], y=[None], showlegend=True, **entry)

    total = sum(len(series) + len(series.excluded) for series in work.series.values())
    charts.say_thinned(chart, shown, total)
    _footnote(chart, [x.remark, y.remark, work.analysis.first.caption * view.equation], width // 6)
    spots = [np.concatenate(part) for part in zip(*ink, strict=True)]
    texts = [str(entry["name"]) for entry in entries]
    place_legend(chart, (width, HEIGHT), texts, view.place, x.share(spots[0]), y.share(spots[1]))
    return chart


def _wrap(text: str, width: int) -> list[str]:
    characters = width * len(text) // (letters(text) or 1)
    characters = max(characters, 2)
    if text and " " not in text:  # With no words to break at, the lines are made even.
        characters = math.ceil(len(text) / math.ceil(len(text) / characters))
    return textwrap.wrap(text, characters, max_lines=5, placeholder="…")


def _lines(lines: list[str]) -> str:
    """Text as it was typed, but with the power in `T^2` raised."""
    return re.sub(r"\^(-?\d+(?:\.\d+)?)", r"<sup>\1</sup>", "<br>".join(map(chart_text, lines)))


def _axis(axis: Scale, view: ReportView, width: int) -> dict[str, Any]:
    title = {"text": _lines(_wrap(axis.label, width))}
    kind = {"type": "log"} if axis.log else {}
    style = {"standoff": 10, "font": {"size": 15}}
    return {**_AXIS, **kind, "showgrid": view.grid, "title": title | style, "fixedrange": True}


def _range(axis: Scale, series: Series) -> list[Any]:
    return list(series.on_axis(np.array(axis.ends)))


def _budgeted(series: Series, groups: int) -> tuple[Marks, Marks]:
    """The groups share one budget of markers."""
    most = MAX_MARKERS // groups

    def take() -> tuple[Marks, Marks]:
        kept, out = charts.drawn(series)
        return kept.take(thin(kept.x, kept.y, most)), out.take(thin(out.x, out.y, most // 4))

    return memoize(("report marks", series.digest, groups), take)


def _bars(marks: Marks, view: ReportView) -> Array | float:
    return marks.sigma if view.error_bars and marks.sigma is not None else 0.0


def _add_marks(
    chart: Figure, marks: Marks, series: Series, marker: dict[str, Any], view: ReportView
) -> None:
    if len(marks):
        bars = {"array": marks.sigma, "color": marker["color"], "thickness": 1, "width": 4}
        if len(series) > FEW:
            bars |= {"thickness": 0.4, "width": 0}
        chart.add_scatter(
            x=series.on_axis(marks.x),
            y=marks.y,
            mode="markers",
            marker=marker,
            error_y=bars if view.error_bars and marks.sigma is not None else None,
            hoverinfo="x+y",
        )


def _entry(work: Work, name: str, view: ReportView, width: int) -> str:
    """A group's name, equation and R², as the legend shows them."""
    fit, lines = work.analysis.fits.get(name), [*map(chart_text, _wrap(shorten(name, 30), width))]
    named = len(lines)
    if fit is not None and view.r2 and np.isfinite(fit.r2):
        r2 = f"<i>R</i><sup>2</sup> = {format_score('r2', fit.r2)}".replace("-", "−")
        beside = named == 1 and letters(name) + 14 <= width
        lines = [f"{lines[0]},  {r2}"] if beside else [*lines, r2]
    if fit is not None and view.equation:
        equation = equation_html(fit.model.response, fit.rounded, chart_text, width)
        lines.insert(named, equation)
    return "<br>".join(lines)


def _footnote(chart: Figure, remarks: list[str], width: int) -> None:
    """What a reader must know goes under the axis's label, where it covers no point."""
    thinned = [note["text"] for note in chart.layout.pop("annotations", ())]
    wrapped = (line for text in (*thinned, *remarks) for line in _wrap(text, width))
    if lines := [chart_text(line, width) for line in wrapped]:
        small = f'<span style="font-size:11px">{"<br>".join(lines)}</span>'
        chart.layout["xaxis"]["title"]["text"] += f"<br>{small}"
