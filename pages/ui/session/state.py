"""A visitor's workspace in the session: reading it, changing it and undoing changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import streamlit as st

from fitcore.data.reading import Table
from fitcore.examples import EXAMPLES, load_example
from fitcore.lab import Uncertainty
from fitcore.text.errors import FitError
from pages.ui.workspace.record import MAX_MODELS, Columns, Data, ModelSpec, Views, Workspace

FIRST_EXAMPLE = "ten-points"
MAX_STEPS = 50
HISTORY_CELLS = 24_000_000


@dataclass(frozen=True)
class Source:
    """An upload's bytes or a pasted text, kept so that it can be read again with other options."""

    content: bytes | str
    options: Mapping[str, Any] = field(default_factory=dict)
    table: Table | None = None  # How it was read, without the rows.


@dataclass(frozen=True)
class Step:
    """What an undoable change overwrote."""

    label: str
    before: Mapping[str, Any]
    source: Source | None


@dataclass
class Session:
    workspace: Workspace
    source: Source | None = None
    history: list[Step] = field(default_factory=list)


def example_workspace(name: str) -> Workspace:
    """An example, with the columns and models that go with it."""
    if name not in EXAMPLES:
        raise FitError(f"There is no example named '{name[:60]}'. Pick one from the list.")
    example, table = EXAMPLES[name], load_example(name)
    models = tuple(ModelSpec(text, slot) for slot, text in enumerate(example.models or ["line"]))
    data = Data(table.frame, example.title, name, tuple(table.notes), name)
    uncertainty = Uncertainty("sigma", example.sigma) if example.sigma else Uncertainty()
    columns = Columns(example.x, example.y, example.predictors, uncertainty, example.group)
    return Workspace(data, columns, models=models, chosen=models[0])


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(example_workspace(FIRST_EXAMPLE))
    found: Session = st.session_state["session"]
    return found


def get() -> Workspace:
    return session().workspace


def update(**changes: Any) -> None:
    """Replace fields of the workspace."""
    old = get()
    session().workspace = replace(old, **changes, revision=old.revision + 1).settled()


def value_at(path: str) -> Any:
    """The field that a dotted path such as `views.compare.band` names."""
    value: Any = get()
    for name in path.split("."):
        value = getattr(value, name)
    return value


def set_at(path: str, value: Any) -> None:
    """Replace the field that a dotted path names."""
    parent, _, name = path.rpartition(".")
    if parent:
        set_at(parent, replace(value_at(parent), **{name: value}))
    elif value != value_at(name):
        update(**{name: value})


def set_view(view: object) -> None:
    """Keep a page's view, which its class identifies."""
    name = next(f.name for f in fields(Views) if f.default_factory is type(view))
    set_at(f"views.{name}", view)


def set_columns(**changes: Any) -> None:
    set_at("columns", replace(get().columns, **changes))


def change(label: str, **changes: Any) -> None:
    """`update`, as one step that `undo` takes back. The label finishes 'Undo ...'."""
    current, old = session(), get()
    update(**changes)
    touched = {*changes, *(["columns"] if get().columns != old.columns else [])}
    step = Step(label, {name: getattr(old, name) for name in touched}, current.source)
    current.history = _bounded([*current.history[1 - MAX_STEPS :], step])


def _bounded(history: list[Step]) -> list[Step]:
    """The latest steps that fit in the budget, and always the last."""
    cells = 0
    for age, step in enumerate(reversed(history)):
        cells += step.before["data"].frame.size if "data" in step.before else 0
        cells += len(step.before.get("excluded", ()))
        if age and cells > HISTORY_CELLS:
            return history[-age:]
    return history


def adopt(label: str, workspace: Workspace, source: Source | None = None) -> None:
    """Put other work in the place of all this, undoably."""
    names = (f.name for f in fields(Workspace) if f.name != "revision")
    change(label, **{name: getattr(workspace, name) for name in names})
    session().source = source


def undo_label() -> str | None:
    """What `undo` would take back, if anything."""
    history = session().history
    return history[-1].label if history else None


def undo() -> None:
    current = session()
    if current.history:
        step = current.history.pop()
        update(**step.before)
        current.source = step.source


def add_model(text: str, *, log_y: bool = False) -> ModelSpec:
    """Add a model to those compared, unless it is there already."""
    workspace = get()
    spec = workspace.placed(ModelSpec(text.strip(), log_y=log_y))
    if spec not in workspace.models:
        if len(workspace.models) >= MAX_MODELS:
            raise FitError(f"At most {MAX_MODELS} models can be compared. Remove one first.")
        update(models=(*workspace.models, spec))
    return spec


def replace_model(old: ModelSpec, new: ModelSpec) -> None:
    """Change a model's text or settings. It keeps its place and its colour."""
    workspace, new = get(), replace(new, slot=old.slot)
    others = (m for m in workspace.models if m.name == old.name or m.name != new.name)
    update(
        models=tuple(new if m.name == old.name else m for m in others),
        chosen=new if workspace.chosen.name == old.name else workspace.chosen,
    )


def remove_model(spec: ModelSpec) -> None:
    update(models=tuple(model for model in get().models if model.name != spec.name))


def choose_model(spec: ModelSpec | str) -> None:
    """Make it the model that single-model pages show. It need not be among those compared."""
    set_at("chosen", get().placed(ModelSpec(spec.strip()) if isinstance(spec, str) else spec))
