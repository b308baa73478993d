"""Changes to the one list of models."""

from contextlib import suppress
from dataclasses import replace

from fitcore import FitError
from fitcore.comparison import suggest_peak_count
from fitcore.fitting import Entry, Family, VariableError, lookup, read_options
from fitcore.text import tr
from pages.ui.session import state
from pages.ui.session.fits import fit_of, model_of
from pages.ui.session.series import current_series
from pages.ui.workspace.record import MAX_MODELS, ModelSpec


def read_model(text: str) -> ModelSpec:
    """A catalogue name or a formula, as typed. Raises `FitError` if it is mistyped."""
    entry = lookup(text)
    spec = ModelSpec(entry.name if entry else text.strip())
    workspace = state.get()
    with suppress(VariableError):  # The page asks which symbol stands for x.
        model_of(spec, replace(workspace, models=(*workspace.models, spec)))
    return spec


def from_catalogue(choice: Entry | Family, *, for_data: bool = True) -> ModelSpec:
    """A family starts at its usual count. Peaks `for_data` start at the number that they show."""
    if not isinstance(choice, Family):
        return ModelSpec(choice.name)
    count = choice.usual
    if choice.peaks and for_data:
        with suppress(FitError):  # The fit will say what is wrong.
            count = suggest_peak_count(current_series().points, choice.name)
    return ModelSpec(choice.entry(count).name)


def add(*specs: ModelSpec) -> None:
    """Put these at the end of the list, unless they are in it already."""
    with state.step(
        tr("add {title}", title=specs[0].title) if len(specs) == 1 else tr("add models")
    ):
        for spec in specs:
            workspace = state.get()
            if (placed := workspace.placed(spec)) in workspace.models:
                continue
            if len(workspace.models) >= MAX_MODELS:
                raise FitError(
                    tr(
                        "The list holds at most {most} models. Remove one first.",
                        most=MAX_MODELS,
                    )
                )
            state.change("", models=(*workspace.models, placed))


def pick(spec: ModelSpec) -> None:
    """Make it the current model, which every page shows. It joins the list if it is new."""
    with state.step(tr("choose {title}", title=spec.title)):
        add(spec)
        state.change("", picked=spec.name)


def follow_best() -> None:
    state.change(tr("follow the best model"), picked=None)


def remove(*specs: ModelSpec) -> None:
    names = [spec.name for spec in specs]
    if not (rest := tuple(model for model in state.get().models if model.name not in names)):
        raise FitError(tr("The list needs one model. Add another before you remove this one."))
    state.change(
        tr("remove {title}", title=specs[0].title) if len(names) == 1 else tr("remove models"),
        models=rest,
    )


def change(label: str, old: ModelSpec, new: ModelSpec) -> None:
    """Change a model's text or settings. It keeps its place and its colour."""
    workspace, new = state.get(), replace(new, slot=old.slot)
    others = (m for m in workspace.models if m.name == old.name or m.name != new.name)
    state.change(
        label,
        models=tuple(new if m.name == old.name else m for m in others),
        picked=new.name if workspace.picked == old.name else workspace.picked,
    )


def constrain(old: ModelSpec, new: ModelSpec) -> None:
    """Give a model new starts, bounds and fixed values, which refer to the formula on screen.

    Settings that contradict each other change nothing.
    """
    series = current_series()
    if not (new.start or new.bounds or new.fixed):
        new = replace(new, moved="")
    else:
        with suppress(FitError):
            shown = fit_of(old, series)
            if shown.model.tree is not model_of(old.unconstrained(), state.get()).tree:
                new = replace(new, moved=shown.formula)
        read_options(model_of(new, state.get()), new.options)
    change(tr("change the settings of {title}", title=old.title), old, new)
