"""Changes to which columns play which part, and to their uncertainties."""

from dataclasses import replace
from typing import Any

from fitcore import lab
from fitcore.data import error_column, numbered_like
from fitcore.diagnostics import linear_formula
from fitcore.text import tr
from pages.ui.session import models, state
from pages.ui.session.series import full_sheet, full_table, x_label_of
from pages.ui.workspace import setups
from pages.ui.workspace.record import ModelSpec


def change(label: str, **changes: Any) -> None:
    """Replace fields of the workspace's columns. For x and y there is `set_axes`."""
    state.change(label, columns=replace(state.get().columns, **changes))


def set_axes(x: str | None, y: str | None) -> None:
    state.adopt(tr("change the columns"), setups.with_axes(state.get(), x, y))


def swap() -> None:
    columns = state.get().columns
    with state.step(tr("swap x and y")):
        set_axes(columns.y, columns.x)
        change("", more_y=(), symbols=())


def split_by(column: str | None) -> None:
    """Make a group of each value in the column. Raises `FitError` if there would be too many."""
    if column is not None:
        lab.split_by(full_table(), column)
    change(tr("change the groups"), split=column, more_y=(), shown=None)


def set_more_y(names: list[str]) -> None:
    """Fit these beside y. One with no uncertainty yet gets y's kind, from a column of its own."""
    workspace = state.get()
    columns, rule = workspace.columns, workspace.columns.uncertainty_of(workspace.columns.y)
    with state.step(tr("change the groups")):
        change("", split=None, more_y=tuple(names))
        for name in (name for name in names if not columns.uncertainty_of(name).given):
            own = error_column(workspace.numeric_names, columns.x, name)
            if rule.kind not in ("sigma", "weights") or own:
                set_uncertainty(replace(rule, column=own if rule.column else None, of=name))


def set_uncertainty(rule: lab.Uncertainty) -> None:
    """Give the column that the rule is `of` this uncertainty."""
    others = (other for other in state.get().columns.uncertainties if other.of != rule.of)
    change(tr("change the uncertainty of {column}", column=rule.of), uncertainties=(*others, rule))


def with_likely_column(rule: lab.Uncertainty) -> lab.Uncertainty:
    """A rule that lacks its column takes the one that is named for it, or the only one spare."""
    if rule.kind not in ("sigma", "weights") or rule.column or rule.of is None:
        return rule
    roles, names = state.get().columns, state.get().numeric_names
    plotted = full_sheet().chain(roles.x, *roles.every_y, *roles.predictors, roles.split)
    used = {*plotted, *(other.column for other in roles.uncertainties)}
    spare = [name for name in names if name not in used]
    named = error_column(names, roles.x, rule.of) if rule.kind == "sigma" else None
    return replace(rule, column=named if named in spare else spare[0] if len(spare) == 1 else None)


def named_uncertainties() -> list[lab.Uncertainty]:
    """A rule for y and for each other column, where a column is named like its uncertainty."""
    workspace = state.get()
    columns, names, found = workspace.columns, workspace.numeric_names, {}
    for name in dict.fromkeys([*columns.every_y, *names[:60]]):
        own = error_column(names, columns.x if name != columns.x else columns.y, name)
        # A plain name such as `sigma` matches every column, and is y's.
        if own and own not in found and name not in found:
            found[own] = lab.Uncertainty("sigma", own, of=name)
    drawn = full_sheet().errors  # The standard errors of trials are bars already.
    return [
        r for r in found.values() if not (columns.uncertainty_of(r.of).given or r.column in drawn)
    ]


def use_named_uncertainties() -> None:
    with state.step(tr("add the error bars")):
        for rule in named_uncertainties():
            set_uncertainty(rule)


def likely_trials() -> list[str]:
    """y and the columns that are numbered like it, as `Trial 1` and `Trial 2` are."""
    workspace = state.get()
    others = [name for name in workspace.numeric_names if name != workspace.columns.x]
    return numbered_like(others, workspace.columns.y or "")


def average_trials() -> None:
    """Fit the mean of the likely trials in the place of y."""
    add_computed(lab.trial_columns(likely_trials(), state.get().column_names), "y")


def add_computed(new: tuple[lab.Computed, ...], use: str) -> None:
    """Add these columns. If `use` is "x" or "y", the first of them goes on that axis."""
    workspace, name = state.get(), new[0].name
    with state.step(tr("add the column {name}", name=name)):
        state.change("", computed=(*workspace.computed, *new))
        full_sheet()  # It refuses too many computed columns.
        set_axes(*(name if use == axis else getattr(workspace.columns, axis) for axis in "xy"))


def set_predictors(names: list[str]) -> None:
    """The line in x and all of these becomes the current model, in the place of the last such."""
    workspace = state.get()
    x, were = x_label_of(workspace), workspace.columns.predictors
    new = ModelSpec(linear_formula([x, *names]) if names else "line")
    with state.step(tr("change the predictors")):
        change("", predictors=tuple(names))
        models.pick(new)
        if were and (old := ModelSpec(linear_formula([x, *were]))) != new:
            models.remove(old)
