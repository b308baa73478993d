"""Replacing the data, undoably. Input that cannot be read raises, and changes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from fitcore import Table, parse_table, read_table
from fitcore.data import MAX_COLUMNS
from fitcore.text import DataError, current_language, tr
from pages.ui.platform.languages import reads_traditional_chinese
from pages.ui.session import state
from pages.ui.workspace import setups
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import Data, Source, row_ids


def open_example(name: str) -> None:
    example = example_workspace(name)
    state.adopt(
        tr("open {title}", title=example.data.title), setups.switched_to(state.get(), example)
    )


def reword_example() -> None:
    """Put an example that nobody has worked on into the current language."""
    old = state.get()
    if old.data.example:
        own: dict[str, Any] = {"views": old.views, "earlier": old.earlier}
        shipped = example_workspace(old.data.example, old.data.wording)
        if old.same_work(replace(shipped, data=old.data, **own)):
            state.restore(replace(example_workspace(old.data.example), **own))


def reword_notes() -> None:
    """Put the notes on reading into the current language, by reading the source again."""
    data, old = state.get().data, state.get().data.source
    if old and old.table and old.table.notes and old.language != current_language():
        table, source = read(old.content, old.options)
        reworded = dict(zip(map(str, old.table.notes), table.notes, strict=False))
        notes = tuple(reworded.get(note.text, note) for note in data.notes)
        state.restore(replace(state.get(), data=replace(data, notes=notes, source=source)))


def open_file(name: str, content: bytes) -> None:
    _open(tr("upload {name}", name=name), _data(name, content, {}), same_subject=False)


def open_text(text: str) -> None:
    """Read typed or pasted points. Correcting or extending them keeps the analysis."""
    source = state.get().data.source
    old = set(source.content.split()) if source and isinstance(source.content, str) else set()
    corrected = len(old.intersection(text.split())) > len(old) / 2
    _open(tr("type points"), _data(tr("Typed points"), text, {}), same_subject=corrected)


def reread(**options: Any) -> None:
    """Read the upload or the paste again with these overrides. None returns one to the guess."""
    data = state.get().data
    if source := data.source:
        merged = {k: v for k, v in {**source.options, **options}.items() if v is not None}
        same_sheet = merged.get("sheet") == source.options.get("sheet")
        again = _data(data.title, source.content, merged)
        _open(tr("read the data again"), again, same_subject=same_sheet)


def transpose() -> None:
    """Make each row a column. Doing it twice gives the table back."""
    data = state.get().data
    if len(data.frame) >= MAX_COLUMNS:
        raise DataError(
            tr("The rows would make too many columns: the limit is {limit:,}.", limit=MAX_COLUMNS)
        )
    if data.source and data.digest == data.origin:
        content, options = data.source.content, data.source.options
        offers = (note.alternative.options for note in data.notes if note.alternative)
        turned = options.get("transpose") or {"transpose": False} in offers
    else:
        content, turned = data.frame.to_csv(index=False).encode(), False
        options = {"encoding": "utf-8", "separator": ",", "header": 1}
    new = _data(data.title, content, {**options, "transpose": not turned})
    _open(tr("swap rows and columns"), new, same_subject=False)


def open_frame(frame: pd.DataFrame, title: str) -> None:
    """Start from a table made in the app, such as a blank one."""
    data = Data(frame.reset_index(drop=True), title)
    _open(tr("start a new table"), data, same_subject=False)


def reapply_setup() -> None:
    if state.get().earlier:
        state.adopt(tr("reapply the last set-up"), setups.reapplied(state.get()))


def read(content: bytes | str, options: Mapping[str, Any]) -> tuple[Table, Source]:
    if isinstance(content, str):
        table = parse_table(content, **options)
    else:
        table = read_table(content, **{"big5": reads_traditional_chinese(), **options})
    return table, Source(content, options, replace(table, frame=table.frame.iloc[:0].copy()))


def _data(title: str, content: bytes | str, options: Mapping[str, Any]) -> Data:
    table, source = read(content, options)
    return Data(table.frame.reset_index(drop=True), title, notes=tuple(table.notes), source=source)


def _open(label: str, data: Data, *, same_subject: bool) -> None:
    old = state.get()
    if same_subject and data.frame.dtypes.equals(old.data.frame.dtypes):
        state.change(label, data=data, excluded=row_ids())
    else:
        state.adopt(label, setups.with_data(old, data))
