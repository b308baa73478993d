"""From a model's text and a series to a fit, once."""

from dataclasses import replace

from fitcore import Fit, FitError, FormulaError
from fitcore.data import Points
from fitcore.fitting import FitOptions, Groups, Model, fit_grouped, fit_points, lookup, make_model
from fitcore.formula import column_symbols, find_variable, parse, symbol_for
from fitcore.text import tr
from pages.ui.session import progress, state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series, series_names, siblings, x_label_of
from pages.ui.workspace.record import ModelSpec, Workspace


def model_of(spec: ModelSpec, workspace: Workspace) -> Model:
    """The model as understood. A column that a typed formula names is that column."""
    named = spec.columns_named(workspace.numeric_names)
    for name, column in named.items():
        if column in workspace.columns.every_y and column != workspace.columns.x:
            raise FormulaError(
                tr(
                    "{name} is the y column, so it cannot be on the right side. Solve for "
                    "it, or give the parameter another name.",
                    name=name,
                )
            )
    model = make_model(spec.text, list(_columns(spec, workspace)))
    return replace(model, tree=parse(spec.moved).tree) if spec.moved else model


def bind_model(spec: ModelSpec, series: Series) -> tuple[Model, Points]:
    """The model as understood, and the points under the names that it uses."""
    workspace = state.get()
    return model_of(spec, workspace), series.points.renamed(_columns(spec, workspace))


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
    numbering = [] if workspace.columns.x or "Row" in taken else ["Row"]  # In any language.
    found = find_variable(spec.text, ["x", symbol_for(label), label, *numbering, *symbols])
    own = (
        found
        if found and found not in taken and (others or found in (*numbering, *symbols))
        else label
    )
    return {own: label} | {column: column for column in others}


def fit_key(spec: ModelSpec, series: Series) -> tuple[object, ...]:
    """All that a fit depends on. Put it in the cache key of whatever is derived from the fit."""
    return series.digest, replace(spec, slot=0, hidden=False)


def fit_of(spec: ModelSpec, series: Series) -> Fit:
    """The fit, from the cache if it is there. Raises `FitError`."""
    return memoize(("fit", *fit_key(spec, series)), lambda: _fit(spec, series))


def try_fit(spec: ModelSpec, series: Series) -> Fit | FitError:
    """The fit, or why there is none."""
    try:
        return fit_of(spec, series)
    except FitError as error:
        return error


def options_of(spec: ModelSpec, series: Series) -> FitOptions:
    """The model's own settings, and the method that the points call for."""
    loss = spec.loss or ("bisquare" if series.robust and not spec.log_y else "squares")
    return replace(spec.options, scatter=series.scatter, loss=loss)


def groups_of(spec: ModelSpec, series: Series) -> Groups:
    """The model in this series and its siblings, with its shared parameters. Raises `FitError`."""
    groups = siblings(series)

    def make() -> Groups:
        points = {name: bind_model(spec, own)[1] for name, own in groups.items()}
        with progress.task(tr("Fitting {title}", title=spec.title)):
            return fit_grouped(model_of(spec, state.get()), points, options_of(spec, series))

    return memoize(("groups of", *fit_key(spec, next(iter(groups.values())))), make)


def _fit(spec: ModelSpec, series: Series) -> Fit:
    if spec.shared and len(series_names()) > 1:
        return groups_of(spec, series).fits[series.name]
    with progress.task(tr("Fitting {title}", title=spec.title)):
        return fit_points(*bind_model(spec, series), options_of(replace(spec, shared=()), series))
