"""The Plotly figure, points and curve that every page draws."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.figures import (
    CURVE_STEPS,
    INK,
    MAX_MARKERS,
    Figure,
    colour,
    dash,
    new_figure,
    padded,
    thin,
    trace_curve,
)
from fitcore.fitting.poles import find_poles
from fitcore.fitting.result import Fit
from pages.ui.components.text import chart_text
from pages.ui.platform.mount import mount, root_path, to_json
from pages.ui.platform.plotly_script import plotly_path
from pages.ui.session.cache import memoize
from pages.ui.session.series import Marks, Series

# Under "point", the `customdata` of a clicked marker; or under "box", ranges of x and y.
Selection = dict[str, Any]


def library_address() -> str:
    return root_path() + plotly_path()


def show(
    chart: Figure,
    key: str,
    alt: str,
    *,
    on_select: Callable[[Selection], object] | None = None,
    plain: bool = False,
) -> None:
    """Draw it. `alt` says in a sentence what it shows; a `plain` chart has no theme or toolbar.

    `st.plotly_chart` throws a changed chart away and then draws it twice, so this mounts its own.
    """
    data = {
        "library": library_address(),
        "figure": to_json(chart.to_dict()).decode(),
        "alt": alt,
        "plain": plain,
        "selectable": on_select is not None,
    }
    on = {"select": on_select} if on_select else None
    mount("chart/main.js", data, key=key, on=on, height=chart.layout["height"], isolated=False)


def ranges(series: Series) -> tuple[tuple[float, float], tuple[float, float]]:
    """The x and y ranges that hold every point and its error bar, left out or not."""

    def measure() -> tuple[tuple[float, float], tuple[float, float]]:
        both = (series, series.excluded)
        bars = [m.y + sign * m.sigma for m in both if m.sigma is not None for sign in (-1, 1)]
        return padded(*(m.x for m in both), share=0.04), padded(*(m.y for m in both), *bars)

    return memoize(("ranges", series.digest), measure)


def drawn(series: Series) -> tuple[Marks, Marks]:
    """The fitted and the left-out points that get a marker."""
    out = series.excluded
    return memoize(
        ("drawn", series.digest),
        lambda: (
            series.take(thin(series.x, series.y)),
            out.take(thin(out.x, out.y, MAX_MARKERS // 4)),
        ),
    )


def points_figure(series: Series, height: int = 420, **layout: Any) -> Figure:
    """The points, on axes fixed to them, so that a wild curve cannot flatten the data."""
    x_range, y_range = ranges(series)
    x, y = {"range": list(series.on_axis(np.array(x_range)))}, {"range": y_range}
    chart = new_figure(series.x_label, series.y_label, height, x=x, y=y, **layout)
    add_points(chart, series)
    return chart


def add_points(
    chart: Figure, series: Series, ink: str = INK, name: str = "", size: int = 0
) -> None:
    """Markers and error bars, hollow where left out. A marker's `customdata` is [id, row]."""
    kept, out = drawn(series)
    size = size or (9 if len(kept) <= 100 else 6 if len(kept) <= 600 else 4)
    x_format = "" if series.date_origin is not None else ":.12~g"
    hover = (
        f"Row %{{customdata[1]}}<br>{chart_text(series.x_label, 40)}: %{{x{x_format}}}"
        f"<br>{chart_text(series.y_label, 40)}: %{{y:.12~g}}<extra></extra>"
    )
    for marks, symbol, label in (kept, "circle", name), (out, "circle-open", "Left out"):
        if len(marks):
            bars = {"array": marks.sigma, "color": ink, "thickness": 1, "width": size / 3}
            chart.add_scatter(
                x=series.on_axis(marks.x),
                y=marks.y,
                customdata=np.column_stack([marks.ids, marks.rows + 1]),
                mode="markers",
                marker={"color": ink, "size": size, "symbol": symbol},
                error_y=None if marks.sigma is None else bars,
                name=chart_text(label or "Points", 40),
                showlegend=bool(label),
                hovertemplate=hover,
            )
    say_thinned(chart, len(kept) + len(out), len(series) + len(series.excluded))


def say_thinned(chart: Figure, shown: int, total: int, *, above: bool = False) -> None:
    """Say on the figure, if it is so, that only some points have a marker."""
    if shown < total:
        inside = {"x": 1, "y": 0, "yref": "y domain"}
        over = {"x": 0, "y": 1, "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        chart.add_annotation(
            text=f"{shown:,} of {total:,} points drawn, outliers included",
            xref="paper",
            font={"size": 12},
            **(over if above else inside),
        )


def curve_grid(series: Series) -> Array:
    """Values of x across the plot."""
    return np.linspace(*ranges(series)[0], CURVE_STEPS)


def is_curve(fit: Fit) -> bool:
    """Whether the fit depends on the x column alone, which comes first among the points' own."""
    return set(fit.model.predictors.values()) <= {next(iter(fit.points.x))}


def crosses(slot: int) -> dict[str, Any]:
    """The marker for the values of a fit that is no curve."""
    return {"color": colour(slot), "symbol": "x", "size": 7}


def add_curve(
    chart: Figure,
    fit: Fit,
    series: Series,
    slot: int = 0,
    name: str = "",
    x: Array | None = None,
) -> None:
    """A fit of one predictor as a curve, broken at poles; of several, as its fitted values."""
    style = {"name": chart_text(name or fit.model.name, 40), "hoverinfo": "name+x+y"}
    if not is_curve(fit):
        shown = np.searchsorted(series.rows, drawn(series)[0].rows)
        at = series.on_axis(series.x[shown])
        chart.add_scatter(x=at, y=fit.fitted[shown], mode="markers", marker=crosses(slot), **style)
        return
    x = curve_grid(series) if x is None else x
    poles = find_poles(fit.curve, next(iter(fit.model.predictors), "x"), x[0], x[-1])
    x, y = trace_curve(fit.predict, x, ranges(series)[1], poles)
    line = {"color": colour(slot), "dash": dash(slot), "width": 2.5}
    chart.add_scatter(x=series.on_axis(x), y=y, mode="lines", line=line, **style)
