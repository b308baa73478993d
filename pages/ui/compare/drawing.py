"""The curves over the points: overlaid with one model's residuals below, or in panels."""

import numpy as np
import streamlit as st

from fitcore.arrays import Array, Index, quiet
from fitcore.comparison import Trial
from fitcore.diagnostics.prediction import typical_spread
from fitcore.figures import AXIS, FAINT, INK, Figure, colour, new_figure, thin
from fitcore.text.rounding import format_number
from pages.ui.compare.axes import Axis, axes_of, hidden_note
from pages.ui.compare.results import Entries
from pages.ui.components import charts
from pages.ui.components.bands import Kind, add_band
from pages.ui.components.text import chart_text, markdown, shorten
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key
from pages.ui.session.series import Series

HEIGHT, PANEL_HEIGHT = 500, 215
PANEL_SHAPE = 1.6
MAX_RESIDUALS, MAX_PANEL_MARKERS, MAX_SQUARES = 250, 400, 120
DAY_MS = 86_400_000


def show_overlay(entries: Entries) -> None:
    series, chosen = entries.series, entries.chosen
    x, y = axes_of(series)
    crowd = max(len(entries.specs) - 6, 0)  # The legend grows with the models.
    below = chosen if state.get().views.compare.residuals else None
    chart = new_figure(
        series.x_label,
        series.y_label,
        HEIGHT + 10 * crowd,
        x=x.layout(series) | {"anchor": "y2" if below else "y"},
        y=y.layout() | {"domain": [0.26 if below else 0, 1]},
        top=29 + 19 * -(-len(entries.specs) // 2),
        legend={"font": {"size": 12}, "yref": "container", "yanchor": "top"},
    )
    if chosen:
        _add_bands(chart, entries, chosen, x, y)
    charts.add_points(chart, series, INK if len(series) <= 300 else FAINT)
    grid = _grid(series, x)
    for trial in entries.comparison.trials:
        title = shorten(entries.titles[trial.name], 28)
        charts.add_curve(chart, trial.fit, series, entries.slot(trial), title, grid)
    if below:
        _add_residuals(chart, entries, below)
    charts.show(chart, "compare.overlay", "The points, with the curve of each model over them")
    _remark(entries, x, y, [chosen] if chosen else [])


def show_panels(entries: Entries) -> None:
    x, y = axes_of(entries.series)
    with st.container(horizontal=True, key="compare-panels"):
        for trial in entries.ranked:
            title, slot = shorten(entries.titles[trial.name], 24), entries.slot(trial)
            with st.container(width=320, gap=None):
                total = markdown(format_number(trial.score("sse")))
                st.markdown(f"**{markdown(title)}** &ensp;Sum of squares {total}")
                alt = f"The points, with the curve and residuals of {title}"
                charts.show(_panel(entries, trial, x, y), f"compare.panel.{slot}", alt)
    said = (
        f"A panel draws at most {MAX_PANEL_MARKERS} points and {MAX_SQUARES} squares, outliers "
        f"included. Its sum covers all {len(entries.series):,} points."
    )
    said *= len(entries.series) > MAX_SQUARES
    if y.log and state.get().views.compare.squares:
        said += " On a log y axis the squares show relative misses, so they do not add to the sum."
    _remark(entries, x, y, entries.ranked, said)


def _grid(series: Series, x: Axis) -> Array:
    """Where the curves are drawn: over the points, or right across when they are extended."""
    if state.get().views.compare.extend or not np.ptp(marked := charts.drawn(series)[0].x):
        return x.grid
    return np.unique(np.clip(x.grid, marked.min(), marked.max()))


def _add_bands(chart: Figure, entries: Entries, trial: Trial, x: Axis, y: Axis) -> None:
    view, series, fit = state.get().views.compare, entries.series, trial.fit
    wanted: dict[Kind, bool] = {"prediction": view.prediction, "confidence": view.confidence}
    for kind in filter(wanted.get, wanted) if charts.is_curve(fit) else ():
        spread = memoize(("spread", series.digest), lambda: typical_spread(fit))
        grid = _grid(series, x)
        add_band(chart, fit, series, entries.slot(trial), kind, grid, y.limits, spread=spread)


def _add_residuals(chart: Figure, entries: Entries, trial: Trial) -> None:
    series, residuals = entries.series, trial.fit.residuals
    key = "residuals drawn", *fit_key(entries.specs[trial.name], series)
    shown = memoize(key, lambda: thin(series.x, residuals, MAX_RESIDUALS))
    values = residuals[shown] * (not trial.fit.exact)
    reach = float(np.abs(values).max(initial=0)) * 1.25 or 1.0
    strip = {"domain": [0, 0.19], "range": [-reach, reach], "nticks": 5}
    chart.update_layout(yaxis2=AXIS | strip | {"zeroline": True, "zerolinecolor": FAINT})
    name = chart_text(f"Residuals of {entries.titles[trial.name]}", 40)
    name += f" ({len(shown)} drawn, outliers included)" * (len(shown) < len(series))
    place = {"xref": "paper", "x": 0, "yref": "paper", "y": 0.19, "yanchor": "bottom"}
    chart.add_annotation(text=name, font={"size": 12}, **place)
    chart.add_scatter(
        x=series.on_axis(series.x[shown]),
        y=values,
        yaxis="y2",
        customdata=series.rows[shown] + 1,
        mode="markers",
        marker={"color": colour(entries.slot(trial)), "size": 7 if len(shown) <= 100 else 4},
        name=name,
        showlegend=False,
        hovertemplate="Row %{customdata}<br>Residual: %{y:.4~g}<extra></extra>",
    )


def _panel(entries: Entries, trial: Trial, x: Axis, y: Axis) -> Figure:
    series, slot = entries.series, entries.slot(trial)
    # Tying the two scales together keeps a square square at any width.
    per_x = x.span * (1 if series.date_origin is None else DAY_MS) / PANEL_SHAPE
    still = {"fixedrange": True, "constrain": "domain"}
    tied = {"scaleanchor": "x", "scaleratio": per_x / y.span}
    chart = new_figure(
        series.x_label,
        series.y_label,
        PANEL_HEIGHT,
        x=x.layout(series) | still,
        y=y.layout() | still | tied,
        top=4,
        showlegend=False,
    )
    _add_bands(chart, entries, trial, x, y)
    if state.get().views.compare.squares:
        shown = _sample(series, MAX_SQUARES)
        across, up = square_outlines(
            series.x[shown], series.y[shown], trial.fit.fitted[shown], x, y
        )
        chart.add_scatter(
            x=series.on_axis(across),
            y=up,
            mode="lines",
            name="Squares",
            fill="toself",
            fillcolor=colour(slot, 0.2),
            line={"color": colour(slot, 0.6), "width": 1},
            hoverinfo="skip",
        )
    if len(series) + len(series.excluded) <= MAX_PANEL_MARKERS:
        charts.add_points(chart, series, size=6 if len(series) <= 100 else 4)
    else:
        marks = series.take(_sample(series, MAX_PANEL_MARKERS))
        marker = {"color": INK, "size": 3}
        at = series.on_axis(marks.x)
        chart.add_scatter(x=at, y=marks.y, mode="markers", marker=marker, hoverinfo="x+y")
    charts.add_curve(chart, trial.fit, series, slot, entries.titles[trial.name], _grid(series, x))
    return chart


def _sample(series: Series, most: int) -> Index:
    return memoize(("sample", series.digest, most), lambda: thin(series.x, series.y, most))


@quiet
def square_outlines(
    x: Array, y: Array, fitted: Array, across: Axis, up: Axis
) -> tuple[Array, Array]:
    """A closed square on each residual, on the side away from the curve, with gaps between."""
    order = np.argsort(x)
    left, top, foot = across.place(x[order]), up.place(y[order]), up.place(fitted[order])
    rising = np.gradient(foot) >= 0 if len(x) > 1 else True
    side = (top - foot) / up.span * across.span / PANEL_SHAPE
    right = left + np.where(rising, -side, side)
    known = np.isfinite(right)
    xs = np.column_stack([left, left, right, right, left, left])[known]
    ys = np.column_stack([foot, top, top, foot, foot, foot * np.nan])[known]
    return (
        np.clip(across.value(xs.ravel()), *across.limits),
        np.clip(up.value(ys.ravel()), *up.limits),
    )


def _remark(entries: Entries, x: Axis, y: Axis, banded: list[Trial], *more: str) -> None:
    view, series = state.get().views.compare, entries.series
    said = [hidden_note(series, x, y), *more]
    if len(series.points.x) > 1:
        said.append(f"The x axis, and the x of each named model, is {series.x_label}.")
    if not all(charts.is_curve(fit) for fit in entries.comparison.fits.values()):
        said.append("A model that uses other columns is no single curve: crosses mark its values.")
    if view.prediction and series.points.weights is not None:
        said.append("The prediction band is for a new point of the median uncertainty.")
    bare = [entries.titles[trial.name] for trial in banded if np.isnan(trial.fit.scale)]
    if bare and (view.confidence or view.prediction):
        said.append(f"No band for {', '.join(bare)}: there is a parameter for every point.")
    if any(said):
        st.caption(markdown(" ".join(said)))
