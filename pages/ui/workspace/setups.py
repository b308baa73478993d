"""Settings belong to their data. These take a workspace on to other data, and bring them along."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from fitcore import FitError, lab
from fitcore.data import default_columns
from fitcore.fitting import make_model
from pages.ui.workspace.examples import example_models, example_workspace
from pages.ui.workspace.record import (
    MAX_MODELS,
    Axes,
    Columns,
    Data,
    ModelSpec,
    Setup,
    Views,
    Workspace,
)
from pages.ui.workspace.views.fields import OF_DATA, with_marked

FAMILIAR_MODELS = ("line", "quadratic", "exponential")
MAX_SETUPS = 8


def with_data(old: Workspace, data: Data) -> Workspace:
    """New data start free. The visitor's models stay, if they mean the same on these data."""
    new = switched_to(old, Workspace(data, Columns(*default_columns(data.frame))))
    kept = [model.unconstrained() for model in old.models if _applies(model, old, new)]
    if not kept or {model.name for model in old.models} <= set(example_models(old.data)):
        kept = list(map(ModelSpec, FAMILIAR_MODELS))
    return new.with_models(kept)


def switched_to(old: Workspace, new: Workspace) -> Workspace:
    """`new`, with the visitor's ways of looking at things, and `old`'s set-up within reach."""
    roles = old.columns != Columns(old.columns.x, old.columns.y)
    analysed = roles or old.computed or old.picked or _has_settings(old)
    untouched = old.data.example and _analysis(old) == _analysis(
        example_workspace(old.data.example, old.data.wording)
    )
    earlier = _remembered(old) if analysed and not untouched else old.earlier
    return replace(new, views=with_marked(old.views, Views(), OF_DATA), earlier=earlier)


def with_axes(old: Workspace, x: str | None, y: str | None) -> Workspace:
    """Other columns start free too, and those that were set up before get their settings back."""
    if (x, y) == (old.columns.x, old.columns.y):
        return old
    earlier = _remembered(old) if _has_settings(old) else old.earlier
    new = replace(_without_settings(old), columns=replace(old.columns, x=x, y=y), earlier=earlier)
    own = next(
        (setup for setup in earlier if _data_and_axes(setup) == (old.data.origin, x, y)), None
    )
    return new if own is None else _with_settings(new, own)


def reapplied(workspace: Workspace) -> Workspace:
    """The work, with as much of the last set-up as fits these data."""
    setup = workspace.earlier[-1]
    if setup.origin == workspace.data.origin:
        return _with_settings(workspace, setup)
    workspace = _stacked_like(workspace, setup)
    sheet = lab.compute(workspace.data.frame, setup.computed)
    sound = (column for column in setup.computed if column.name not in sheet.broken)
    computed = {column.name: column for column in (*sound, *workspace.computed)}
    new = replace(workspace, computed=tuple(computed.values())[: lab.MAX_COMPUTED])
    if {setup.columns.x, setup.columns.y} <= {None, *new.numeric_names}:
        new = replace(new, columns=setup.columns)
    models = {model.name: model for model in (*setup.models, *new.models)}
    new = replace(new.with_models(list(models.values())[:MAX_MODELS]), picked=setup.picked)
    return _with_settings(new, setup)


def stacked(old: Workspace, groups: Mapping[str, Sequence[str]]) -> Workspace:
    """Each replicate in a row of its own, so that it can be edited or left out alone."""
    frame = lab.stack_replicates(old.data.frame, groups)
    *_, group, value = frame.columns
    left_out = np.flatnonzero(frame.index.isin(old.excluded))
    new = replace(old, data=old.data.edited(frame.reset_index(drop=True)), excluded=left_out)
    new = with_axes(new.normalized(), old.columns.x, value)
    columns = replace(new.columns, split=group if len(groups) > 1 else None, more_y=(), shown=None)
    return replace(new, columns=columns, axes=replace(old.axes, means="sem"))


def _stacked_like(workspace: Workspace, setup: Setup) -> Workspace:
    """Replicates that stand side by side are stacked, if the set-up is for a table so stacked."""
    frame, roles = workspace.data.frame, setup.columns
    if roles.x not in frame or not (roles.split or setup.axes.means != "none"):
        return workspace
    sheet = lab.compute(frame, setup.computed)
    names = [str(name) for name in frame.select_dtypes("number") if name != roles.x]
    if len(names) < 2 or (roles.y in sheet.frame and roles.y not in sheet.broken):
        return workspace
    with suppress(FitError):
        groups = lab.name_replicates(names, lab.usual_replicates(names))
        # Columns whose names have nothing in common are no replicates.
        if all(map(lab.common_stem, groups.values())):
            return stacked(replace(workspace, columns=Columns(roles.x, names[0])), groups)
    return workspace


def _with_settings(workspace: Workspace, setup: Setup) -> Workspace:
    known = {model.name: model for model in setup.models}
    return replace(
        workspace,
        models=tuple(replace(known.get(m.name, m), slot=m.slot) for m in workspace.models),
        axes=setup.axes,
        views=with_marked(workspace.views, setup.views, OF_DATA),
        earlier=tuple(other for other in workspace.earlier if other is not setup),
    )


def _without_settings(workspace: Workspace) -> Workspace:
    return replace(
        workspace,
        models=tuple(model.unconstrained() for model in workspace.models),
        axes=Axes(),
        views=with_marked(workspace.views, Views(), OF_DATA),
    )


def _has_settings(workspace: Workspace) -> bool:
    return not _without_settings(workspace).same_work(workspace)


def _analysis(workspace: Workspace) -> tuple[object, ...]:
    """What a visitor may have set up, beyond choosing among an example's columns and models."""
    constrained = [model for model in workspace.models if model != model.unconstrained()]
    return workspace.computed, constrained, with_marked(Views(), workspace.views, OF_DATA)


def _data_and_axes(setup: Setup) -> tuple[str | None, ...]:
    return setup.origin, setup.columns.x, setup.columns.y


def _remembered(old: Workspace) -> tuple[Setup, ...]:
    setup = Setup(
        old.data.origin, old.columns, old.computed, old.models, old.picked, old.axes, old.views
    )
    others = [other for other in old.earlier if _data_and_axes(other) != _data_and_axes(setup)]
    return (*others, setup)[-MAX_SETUPS:]


def _applies(model: ModelSpec, old: Workspace, new: Workspace) -> bool:
    """Whether it names the same columns in both tables, and has a variable in the new one."""
    named = model.columns_named(new.numeric_names)
    if named.keys() != model.columns_named(old.numeric_names).keys():
        return False
    try:
        columns = [name for name in named.values() if name != new.columns.y]
        make_model(model.text, columns or [new.columns.x or "x"])
    except FitError:
        return False
    return True
