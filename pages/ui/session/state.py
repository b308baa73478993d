"""A visitor's workspace in the session: reading it, changing it, and Undo and Redo.

The workspace is immutable, so a step of the history is simply the workspace as it was. A step's
label completes "Undo:", as "remove cubic" does.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

import streamlit as st

from fitcore.text import current_language, tr
from pages.ui.workspace.examples import FIRST_EXAMPLE, example_workspace
from pages.ui.workspace.record import Views, Workspace
from pages.ui.workspace.views.fields import NAVIGATION, with_marked

MAX_STEPS = 200
HISTORY_CELLS = 24_000_000


class HistoryEntry(NamedTuple):
    label: str
    language: str
    workspace: Workspace


@dataclass
class Session:
    workspace: Workspace
    history: list[HistoryEntry] = field(default_factory=list)
    undone: list[HistoryEntry] = field(default_factory=list)
    in_step: bool = False


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(example_workspace(FIRST_EXAMPLE))
    found: Session = st.session_state["session"]
    return found


def get() -> Workspace:
    return session().workspace


def restore(workspace: Workspace) -> None:
    """Put this in the place of the workspace, with no step. A visitor's own change uses `adopt`."""
    session().workspace = replace(workspace, revision=get().revision + 1).normalized()


@contextmanager
def step(label: str) -> Iterator[None]:
    """Make all the changes in the block one step. If the block fails, none of them is made."""
    current, before = session(), get()
    outermost, current.in_step = not current.in_step, True
    try:
        yield
    except Exception:
        current.workspace = before
        raise
    finally:
        current.in_step = not outermost
    if outermost and not _at_current_place(before).same_work(get()):
        entry = HistoryEntry(label, current_language(), before)
        current.history = _bounded([*current.history[1 - MAX_STEPS :], entry])
        current.undone = []


def adopt(label: str, workspace: Workspace) -> None:
    """Put other work in the place of this."""
    if not workspace.same_work(get()):
        with step(label):
            restore(workspace)


def change(label: str, **changes: Any) -> None:
    """Replace fields of the workspace."""
    adopt(label, replace(get(), **changes))


def value_at(path: str) -> Any:
    """The field that a dotted path such as `views.compare.band` names."""
    return attrgetter(path)(get())


def set_at(path: str, value: Any, label: str = "") -> None:
    """Replace the field at a dotted path. Only a field marked `NAVIGATION` needs no label."""
    parent, _, name = path.rpartition(".")
    if parent:
        set_at(parent, replace(value_at(parent), **{name: value}), label)
    else:
        change(label, **{name: value})


def set_view(view: object, label: str = "") -> None:
    """Keep a page's view, which its class identifies."""
    name = next(f.name for f in fields(Views) if f.default_factory is type(view))
    set_at(f"views.{name}", view, label)


def undo_label() -> str | None:
    """What `undo` would take back, if anything."""
    return _last_label(session().history)


def redo_label() -> str | None:
    return _last_label(session().undone)


def _last_label(steps: list[HistoryEntry]) -> str | None:
    """A label is finished text, so one in another language gives way to general words."""
    if not steps:
        return None
    return steps[-1].label if steps[-1].language == current_language() else tr("the last change")


def undo() -> None:
    _travel(session().history, session().undone)


def redo() -> None:
    _travel(session().undone, session().history)


def _travel(source: list[HistoryEntry], target: list[HistoryEntry]) -> None:
    if source:
        entry = source.pop()
        target.append(entry._replace(workspace=get()))
        restore(_at_current_place(entry.workspace))


def _at_current_place(workspace: Workspace) -> Workspace:
    """That work, with the tabs and tools that are open now."""
    return replace(workspace, views=with_marked(workspace.views, get().views, NAVIGATION))


def _bounded(history: list[HistoryEntry]) -> list[HistoryEntry]:
    """The latest steps whose tables fit in the budget, and always the last."""
    sizes = {id(get().data.frame): 0}
    for age, (*_, workspace) in enumerate(reversed(history)):
        for part in workspace.data.frame, workspace.excluded:
            sizes.setdefault(id(part), part.size)
        if age and sum(sizes.values()) > HISTORY_CELLS:
            return history[-age:]
    return history
