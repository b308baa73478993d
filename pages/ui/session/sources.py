"""Replacing the data, undoably. Input that cannot be read raises, and changes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from fitcore.data.reading import Table, default_columns, parse_table, read_table
from fitcore.examples import EXAMPLES
from fitcore.text.notes import Note
from pages.ui.session import state
from pages.ui.session.state import Source
from pages.ui.workspace.record import Columns, Data, Workspace, row_ids

TYPED = "Typed points"


def open_example(name: str) -> None:
    example = state.example_workspace(name)
    state.adopt("opening the example", replace(example, views=state.get().views))


def open_file(name: str, content: bytes) -> None:
    _read("the upload", name, Source(content), keep_choices=False)


def open_text(text: str) -> None:
    """Read typed or pasted points. Retyping keeps the choice of columns."""
    source = state.session().source
    retyped = source is not None and isinstance(source.content, str)
    _read("the typing", TYPED, Source(text), keep_choices=retyped)


def reread(**options: Any) -> None:
    """Read the upload or the paste again with these overrides. None returns one to the guess."""
    if source := state.session().source:
        merged = {k: v for k, v in {**source.options, **options}.items() if v is not None}
        title = state.get().data.title
        _read("reading it again", title, Source(source.content, merged), keep_choices=True)


def open_frame(frame: pd.DataFrame, title: str) -> None:
    """Start from a table made in the app, such as a blank one."""
    state.adopt("the new table", _holding(frame, title, (), keep_choices=False))


def read(content: bytes | str, options: Mapping[str, Any]) -> tuple[Table, Source]:
    if isinstance(content, str):
        table = parse_table(content, **options)
    else:
        table = read_table(content, **options)
    return table, Source(content, options, replace(table, frame=table.frame.iloc[:0].copy()))


def _read(label: str, title: str, source: Source, *, keep_choices: bool) -> None:
    table, source = read(source.content, source.options)
    workspace = _holding(table.frame, title, tuple(table.notes), keep_choices=keep_choices)
    state.adopt(label, workspace, source)


def _holding(
    frame: pd.DataFrame, title: str, notes: tuple[Note, ...], *, keep_choices: bool
) -> Workspace:
    old = state.get()
    data = Data(frame.reset_index(drop=True), title, notes=notes)
    new = replace(old, data=replace(data, origin=data.digest), excluded=row_ids())
    if keep_choices and data.frame.dtypes.equals(old.data.frame.dtypes):
        return new
    new = replace(new, columns=Columns(*default_columns(frame)), computed=())
    if old.data.origin in EXAMPLES:
        # An example's models were picked for it, and may name its columns.
        fresh = Workspace(data)
        suggested = {model.name for model in state.example_workspace(old.data.origin).models}
        if {model.name for model in old.models} == suggested:
            chosen = fresh.chosen if old.chosen.name in suggested else old.chosen
            return replace(new, models=fresh.models, chosen=chosen)
    return new
