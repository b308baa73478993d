"""`fit`: a model and points in; a Fit, or a refusal that names the cause, out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fitcore.arrays import quiet
from fitcore.data.columns import Column, Data, column_names, columns_of, look_up
from fitcore.data.points import Points, by_predictor, make_points
from fitcore.fitting.least_squares import least_squares
from fitcore.fitting.log_y import fit_on_log_y
from fitcore.fitting.methods import check_method, fit_by_method, is_plain
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.options import FitOptions, Limits, Values, read_options
from fitcore.fitting.result import Fit
from fitcore.text import FormulaError, tr


def fit(
    model: str,
    x: Column | Data,
    y: Column,
    *,
    data: Data | None = None,
    sigma: Column | None = None,
    weights: Column | None = None,
    sigma_x: Column | Data | None = None,
    start: Values | None = None,
    bounds: Limits | None = None,
    fixed: Values | None = None,
    log_y: bool = False,
    scatter: str = "even",
    loss: str = "squares",
) -> Fit:
    """Fit a model to points. No starting values are needed.

    Parameters
    ----------
    model
        A formula such as `"a*exp(b*x) + c"`, or a name from the catalogue such as `"line"`.
    x
        The predictor, or a dict or DataFrame of several.
    y
        The response. If it is 2-D, each row holds trials, and their means are fitted.
    data
        A DataFrame or dict. x, y and the uncertainties may then be the names of its columns, and
        a list of names gives several predictors, or trials.
    sigma
        Known standard deviations of y: one for each row, or one for all.
    weights
        Relative values of 1/variance, in place of `sigma`.
    sigma_x
        Known standard deviations of x, by name if there are several predictors. Needs `sigma`.
    start, bounds, fixed
        By parameter name: values to try, `(lowest, highest)` with None for no limit, and values
        to hold.
    log_y
        Fit `"exponential"` or `"power"` as a line through ln y, as a spreadsheet does.
    scatter
        `"even"`, `"proportional"` to the curve's value, or that of `"counts"`.
    loss
        `"squares"`, `"bisquare"` to discount outliers, or `"absolute"`.

    Returns
    -------
    Fit
        The parameters, their errors, the scores, and any reasons to doubt them.

    Raises
    ------
    FitError
        If the formula, the points or the options are unusable. The message says why.

    Examples
    --------
    >>> fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).equation
    'y = 1.4*x + 3.5'
    """
    bound, points = read_input(model, x, y, data, sigma=sigma, weights=weights, sigma_x=sigma_x)
    named: dict[str, Any] = {"start": start, "bounds": bounds, "fixed": fixed}
    return fit_points(bound, points, FitOptions(**named, log_y=log_y, scatter=scatter, loss=loss))


def read_input(
    text: str, x: Any, y: Any, data: Data | None, **spreads: Any
) -> tuple[Model, Points]:
    """The model, and the points in the columns that it uses. `spreads` go to `make_points`."""
    taken = column_names(y)
    x, y, spreads = look_up(data, x, y, **spreads)
    columns = columns_of(x)
    model = make_model(text, list(columns))
    if data is not None and model.entry is None:
        for name in model.params:
            if name in data and name not in taken:
                raise FormulaError(
                    tr(
                        "{name} would be a parameter, but data has a column of that name. "
                        "Add the column to x, or give the parameter another name.",
                        name=name,
                    )
                )
    return model, read_points(columns, model.predictors.values(), y, data, **spreads)


def read_points(
    columns: Mapping[str, Any], used: Iterable[str], y: Any, data: Data | None, **spreads: Any
) -> Points:
    """The points in the columns that are `used`, or in the first if none is."""
    x = {name: columns[name] for name in list(used) or list(columns)[:1]}
    of_x = by_predictor(spreads.pop("sigma_x"), list(columns))
    of_x = look_up(data, None, None, **{name: of_x[name] for name in x if name in of_x})[2]
    return make_points(x, y, **spreads, sigma_x=of_x)


@quiet
def fit_points(model: Model | str, points: Points, options: FitOptions | None = None) -> Fit:
    """`fit`, for points that are already checked, so that several models can share them."""
    if isinstance(model, str):
        model = make_model(model, list(points.x))
    options = read_options(model, options or FitOptions())
    if is_plain(points, options):
        found = (fit_on_log_y if options.log_y else least_squares)(model, points, options)
    else:
        check_method(points, options)
        found = fit_by_method(model, points, options)
    return replace(found, notes=(*model.notes, *found.notes)) if model.notes else found


def refit(fit: Fit, points: Points) -> Fit:
    """The same model and options on other points, starting from this solution."""
    if fit.options.log_y:
        again = fit_points(fit.model, points, fit.options)
    else:
        again = fit_points(fit.model, points, replace(fit.options, start=fit.params))
    moved = [note for note in fit.notes if note.kind == "origin" and again.model is fit.model]
    return replace(again, options=fit.options, notes=(*again.notes, *moved))
