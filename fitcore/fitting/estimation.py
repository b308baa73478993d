"""`fit`: a model and points in; a Fit, or a refusal that names the cause, out."""

from dataclasses import replace
from typing import Any

from fitcore.arrays import quiet
from fitcore.data.points import Points, columns_of, make_points
from fitcore.fitting.least_squares import least_squares
from fitcore.fitting.log_y import fit_on_log_y
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.options import FitOptions, Limits, Values, read_options
from fitcore.fitting.result import Fit


def fit(
    model: str,
    x: Any,
    y: Any,
    *,
    sigma: Any = None,
    weights: Any = None,
    start: Values | None = None,
    bounds: Limits | None = None,
    fixed: Values | None = None,
    log_y: bool = False,
) -> Fit:
    """Fit a formula, or a catalogue model by name, by least squares. No start is needed.

    `sigma` gives known standard deviations of y, and `weights` relative values of 1/variance.
    `start`, `bounds` (pairs, with None for no limit) and `fixed` go by parameter name.
    """
    columns = columns_of(x)
    bound = make_model(model, list(columns))
    used = {name: columns[name] for name in bound.predictors.values()}
    points = make_points(used or dict([*columns.items()][:1]), y, sigma=sigma, weights=weights)
    options = FitOptions(
        {} if start is None else start,
        {} if bounds is None else bounds,
        {} if fixed is None else fixed,
        log_y,
    )
    return fit_points(bound, points, options)


@quiet
def fit_points(model: Model | str, points: Points, options: FitOptions | None = None) -> Fit:
    """`fit`, for points that are already checked, so that several models can share them."""
    if isinstance(model, str):
        model = make_model(model, list(points.x))
    options = read_options(model, options or FitOptions())
    found = (fit_on_log_y if options.log_y else least_squares)(model, points, options)
    return replace(found, notes=(*model.notes, *found.notes)) if model.notes else found


def refit(fit: Fit, points: Points) -> Fit:
    """The same model and options on other points, starting from this solution."""
    start = {} if fit.options.log_y else fit.params
    again = fit_points(fit.model, points, replace(fit.options, start=start))
    return replace(again, options=fit.options)
