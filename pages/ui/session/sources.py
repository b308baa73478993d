"""Replacing the data, undoably. Input that cannot be read raises, and changes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from fitcore import Table, parse_table, read_table
from pages.ui.session import state
from pages.ui.workspace import setups
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import Data, Source, row_ids

TYPED = "Typed points"
READ_AGAIN = "read the data again"


def open_example(name: str) -> None:
    example = example_workspace(name)
    state.adopt(f"open {example.data.title}", setups.carried_on(state.get(), example))


def open_file(name: str, content: bytes) -> None:
    _open(f"upload {name}", _data(name, content, {}), same_subject=False)


def open_text(text: str) -> None:
    """Read typed or pasted points. Correcting or extending them keeps the analysis."""
    source = state.get().data.source
    old = set(source.content.split()) if source and isinstance(source.content, str) else set()
    corrected = len(old.intersection(text.split())) > len(old) / 2
    _open("type points", _data(TYPED, text, {}), same_subject=corrected)


def reread(**options: Any) -> None:
    """Read the upload or the paste again with these overrides. None returns one to the guess."""
    data = state.get().data
    if source := data.source:
        merged = {k: v for k, v in {**source.options, **options}.items() if v is not None}
        same_sheet = merged.get("sheet") == source.options.get("sheet")
        _open(READ_AGAIN, _data(data.title, source.content, merged), same_subject=same_sheet)


def open_frame(frame: pd.DataFrame, title: str) -> None:
    """Start from a table made in the app, such as a blank one."""
    data = Data(frame.reset_index(drop=True), title)
    _open("start a new table", replace(data, origin=data.digest), same_subject=False)


def reapply_setup() -> None:
    if state.get().earlier:
        state.adopt("reapply the last set-up", setups.reapplied(state.get()))


def read(content: bytes | str, options: Mapping[str, Any]) -> tuple[Table, Source]:
    if isinstance(content, str):
        table = parse_table(content, **options)
    else:
        table = read_table(content, **options)
    return table, Source(content, options, replace(table, frame=table.frame.iloc[:0].copy()))


def _data(title: str, content: bytes | str, options: Mapping[str, Any]) -> Data:
    table, source = read(content, options)
    data = Data(table.frame.reset_index(drop=True), title, notes=tuple(table.notes), source=source)
    return replace(data, origin=data.digest)


def _open(label: str, data: Data, *, same_subject: bool) -> None:
    old = state.get()
    if same_subject and data.frame.dtypes.equals(old.data.frame.dtypes):
        state.change(label, data=data, excluded=row_ids())
    else:
        state.adopt(label, setups.with_data(old, data))
