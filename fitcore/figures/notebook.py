"""`plot()` for fits, groups and comparisons: the pages' figures, as Plotly's own objects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

import numpy as np

from fitcore.figures.grid import panels
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset, Marks, Means
from fitcore.figures.overlaid import overlay
from fitcore.figures.panel import FitFigure
from fitcore.figures.scales import spans_decades
from fitcore.figures.text import FONT, chart_text, wrap
from fitcore.fitting.result import Fit
from fitcore.text import joined, sentences, tr
from fitcore.text.errors import FitError
from fitcore.text.rounding import format_number

if TYPE_CHECKING:
    import plotly.graph_objects as go

HEIGHT = 480


class PlotOptions(TypedDict, total=False):
    """The keywords of every `plot()`, which `plot_fit` describes."""

    band: Literal["confidence", "prediction", "both"] | None
    level: float
    residuals: bool
    squares: bool
    log_x: bool
    log_y: bool
    means: Means
    x_label: str
    y_label: str


def plot_fit(fit: Fit, **options: Unpack[PlotOptions]) -> "go.Figure":
    """Draw the points, the curve with its band, and the residuals.

    Parameters
    ----------
    fit
        The fit to draw.
    band
        "confidence" (the default), "prediction", "both" or None.
    level
        The band's confidence level. The default is 0.95.
    residuals, squares
        Whether to draw a strip of residuals (yes by default), and a square on each (no).
    log_x, log_y
        Logarithmic axes. By default x has one if its values span decades, as doses do.
    means
        "sem" or "sd" draws points that share an x as their mean, with that error bar.
    x_label, y_label
        The axes' titles, in place of the columns' names.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> import fitcore as fc
    >>> figure = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).plot(squares=True)
    >>> [trace.name for trace in figure.data][:4]
    ['95% confidence band', 'Squares', 'line', 'Points']
    """
    return plot_groups({"": fit}, **options)


def plot_groups(fits: Mapping[str, Fit], **options: Unpack[PlotOptions]) -> "go.Figure":
    """Draw each group's points and curve in a colour of its own. See `plot_fit` for the options."""
    datasets = [_dataset(fit, str(name), options) for name, fit in fits.items()]
    layers = [
        Layer(fit, data, data.name) for fit, data in zip(fits.values(), datasets, strict=True)
    ]
    return _as_plotly(overlay(datasets, layers, _display(datasets, options), HEIGHT))


def plot_comparison(
    fits: Mapping[str, Fit], side_by_side: bool = False, **options: Unpack[PlotOptions]
) -> "go.Figure":
    """Draw fits to the same points, overlaid or each in a panel. See `plot_fit` for the options.

    Overlaid, the band, the squares and the residuals are those of the first fit.
    """
    if not fits:
        raise FitError(tr("No model could be fitted, so there is nothing to plot. See `errors`."))
    data = _dataset(next(iter(fits.values())), "", options)
    layers = [
        Layer(fit, data, name, slot, tr("Sum of squares {sse}", sse=format_number(fit.sse)))
        for slot, (name, fit) in enumerate(fits.items())
    ]
    display = _display([data], {"band": None, **options})
    if side_by_side:
        return _as_plotly(panels([data], layers, display, HEIGHT))
    return _as_plotly(overlay([data], layers, display, HEIGHT, pointing=False))


def _dataset(fit: Fit, name: str, options: PlotOptions) -> Dataset:
    points = fit.points
    column, x = next(iter(points.x.items()))
    sigma = points.weights**-0.5 if points.known_sigma and points.weights is not None else None
    marks = Marks(x, points.y, sigma, points.rows, points.rows, sigma_x=points.sigma_x.get(column))
    y_label = fit.model.response if points.y_name == "y" else points.y_name
    return Dataset(
        **vars(marks),
        excluded=marks.take(points.rows[:0]),
        name=name,
        x_label=options.get("x_label", column),
        y_label=options.get("y_label", y_label),
        date_origin=points.date_origins.get(column),
    )


def _display(datasets: list[Dataset], options: PlotOptions) -> Display:
    known = PlotOptions.__annotations__
    if unknown := [name for name in options if name not in known]:
        raise FitError(
            tr(
                "plot() has no option {unknown}. Use any of {known}.",
                unknown=unknown[0],
                known=joined(known),
            )
        )
    band = options.get("band", "confidence")
    if band not in ("confidence", "prediction", "both", None, False):
        raise FitError(
            tr("band is {band!r}. Use 'confidence', 'prediction', 'both' or None.", band=band)
        )
    if options.get("means", "none") not in ("none", "sem", "sd"):
        raise FitError(tr("means is {means!r}. Use 'sem', 'sd' or 'none'.", means=options["means"]))
    usual = Display(
        log_x=spans_decades(np.concatenate([data.x for data in datasets])),
        residuals=True,
        confidence=band in ("confidence", "both"),
        prediction=band in ("prediction", "both"),
    )
    given: dict[str, Any] = {name: own for name, own in options.items() if hasattr(usual, name)}
    return replace(usual, **given)


def _as_plotly(figure: FitFigure) -> "go.Figure":
    import plotly.graph_objects as go  # Only here, so that importing fitcore stays quick.

    lines = wrap(sentences(*figure.remarks), 100)
    figure.add_footnote([chart_text(line, 200) for line in lines], 12)
    figure.update_layout(template="plotly_white", meta=None, font={"family": FONT})
    return go.Figure(figure.to_dict())
