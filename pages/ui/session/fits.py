"""From a model's text and a series to a fit, once."""

from dataclasses import replace

from fitcore import Fit, FitError, FormulaError
from fitcore.data.points import Points
from fitcore.fitting.catalogue import lookup
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.model import Model, make_model
from fitcore.formula import column_symbols, find_variable, parse, symbol_for
from pages.ui.session import progress, state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series, x_label_of
from pages.ui.workspace.record import ModelSpec, Workspace


def model_of(spec: ModelSpec, workspace: Workspace) -> Model:
    """The model as understood. A column that a typed formula names is that column."""
    named = spec.columns_named(workspace.numeric_names)
    for name, column in named.items():
        if column in workspace.columns.every_y and column != workspace.columns.x:
            raise FormulaError(
                f"{name} is the y column, so it cannot be on the right side. Solve for it, or "
                "give the parameter another name."
            )
    model = make_model(spec.text, list(_columns(spec, workspace)))
    return replace(model, tree=parse(spec.moved).tree) if spec.moved else model


def bind_model(spec: ModelSpec, series: Series) -> tuple[Model, Points]:
    """The model as understood, and the points under the names that it uses."""
    workspace, points = state.get(), series.points
    columns = _columns(spec, workspace)
    return model_of(spec, workspace), replace(
        points,
        x={name: points.x[column] for name, column in columns.items()},
        date_origins={
            name: points.date_origins[column]
            for name, column in columns.items()
            if column in points.date_origins
        },
    )


def _columns(spec: ModelSpec, workspace: Workspace) -> dict[str, str]:
    """The columns that a model may use, x first, by the name under which fitcore will find each.

    The x column answers to `x`, to its own name, or to a symbol that the visitor said it is.
    """
    label = x_label_of(workspace)
    if lookup(spec.text):
        return {label: label}
    others = [c for c in workspace.predictors if {c, symbol_for(c)}.isdisjoint(spec.not_columns)]
    taken = column_symbols([label, *others])
    symbols = [name for name in workspace.columns.symbols if name not in taken]
    found = find_variable(spec.text, ["x", symbol_for(label), label, *symbols])
    own = found if found and found not in taken and (others or found in symbols) else label
    return {own: label} | {column: column for column in others}


def fit_key(spec: ModelSpec, series: Series) -> tuple[object, ...]:
    """All that a fit depends on. Put it in the cache key of whatever is derived from the fit."""
    return series.digest, replace(spec, slot=0, hidden=False)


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
    with progress.task(f"Fitting {spec.title}"):
        return fit_points(*bind_model(spec, series), spec.options)
