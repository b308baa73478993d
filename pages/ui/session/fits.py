"""From a model's text and a series to a fit, once."""

from dataclasses import replace

from fitcore.data.points import Points
from fitcore.fitting.catalogue import lookup
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.result import Fit
from fitcore.formula import names, parse, symbol_for
from fitcore.text.errors import FitError
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec


def bind_model(text: str, series: Series) -> tuple[Model, Points]:
    """The model as understood, and the points under the names that it uses.

    The x column answers to `x`, to its own name, or to a symbol that the user said it is.
    """
    points, label = series.points, series.x_label
    if lookup(text):
        points = replace(points, x={label: series.x})
    elif symbol := _alias(names(parse(text).tree), series):
        points = replace(
            points,
            x={symbol if k == label else k: v for k, v in points.x.items()},
            date_origins={symbol if k == label else k: v for k, v in points.date_origins.items()},
        )
    return make_model(text, list(points.x)), points


def _alias(written: tuple[str, ...], series: Series) -> str | None:
    """The formula's name for the x column, where fitcore would not match it unaided."""
    columns = series.points.x
    if "x" in written:
        return "x" if len(columns) > 1 and "x" not in map(symbol_for, columns) else None
    if series.x_label in written or symbol_for(series.x_label) in written:
        return None
    symbols = state.get().columns.symbols
    return next((name for name in symbols if name in written and name not in columns), None)


def fit_key(spec: ModelSpec, series: Series) -> tuple[object, ...]:
    """All that a fit depends on. Put it in the cache key of whatever is derived from the fit."""
    return series.digest, replace(spec, slot=0)


def fit_of(spec: ModelSpec | str, series: Series) -> Fit:
    """The fit, from the cache if it is there. Raises `FitError`."""
    wanted = ModelSpec(spec) if isinstance(spec, str) else spec
    return memoize(("fit", *fit_key(wanted, series)), lambda: _fit(wanted, series))


def try_fit(spec: ModelSpec | str, series: Series) -> Fit | FitError:
    """The fit, or why there is none."""
    try:
        return fit_of(spec, series)
    except FitError as error:
        return error


def _fit(spec: ModelSpec, series: Series) -> Fit:
    return fit_points(*bind_model(spec.text, series), spec.options)
