"""Grid -> Table: find the block, name it, read its columns and account for everything else."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from fitcore.arrays import Index
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.layout.block import Block, find_block
from fitcore.data.reading.layout.groups import repeated_names, stacked_titles, with_labels_as_text
from fitcore.data.reading.layout.header import Header, find_header
from fitcore.data.reading.layout.orientation import lies_in_rows, turned
from fitcore.data.reading.layout.pruning import prune
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.strings import trim
from fitcore.data.reading.table import Table
from fitcore.data.reading.values.cells import EMPTY, NUMBER, Cells, classify
from fitcore.data.reading.values.columns import Column, read_column, settle_marks
from fitcore.data.reading.values.dates import read_clock
from fitcore.data.roles import TIME_NAME
from fitcore.text import Alternative, Note, ReadError, joined, listed, sentences, tr, tr_later

_MAX_NOTES = 5  # of one kind
_START_OR_STEP = re.compile(r"(?i)(?:(?P<start>start|t0)|(?P<step>increment|dt|delta t)):?")


class NoTableError(ReadError):
    """The source was read, and has no numbers."""


@dataclass(frozen=True)
class Choices:
    """The user's overrides; None leaves one to be worked out."""

    decimal: str | None = None
    header: int | None = None
    dayfirst: bool | None = None
    transpose: bool | None = None


def assemble(grid: Grid, choices: Choices) -> Table:
    cells = with_labels_as_text(classify(grid))
    block = find_block(cells, choices.header)
    if block is None:
        raise _no_table(grid, choices.header)
    header = find_header(cells, block, choices.header)
    likely = lies_in_rows(cells, block, header)
    if likely if choices.transpose is None else choices.transpose:
        return _from_rows(cells, block, header, choices)
    if titles := stacked_titles(cells, block, header):
        blank = block.blank.copy()
        blank[[*titles, *repeated_names(cells, block, header)]] = True
        block = replace(block, rows=block.rows[~blank[block.rows]], blank=blank)
    rows, pruned = prune(cells, block, header.row)
    check_shape(len(rows), 1, spare=0)
    notes = [*_skipped(cells, block, header), *header.notes, *pruned, *_short(cells, block, rows)]
    if likely is not None:
        other = Alternative(tr("Read each row as a variable"), {"transpose": True})
        notes.append(Note("layout", tr("Read each column as a variable."), (), other))
    columns = _columns(cells, header, rows, choices, notes)
    taken = {column.name for column in columns}
    columns = [*_implied_time(cells, block, len(rows), taken), *columns]
    if titles:
        notes = [note for note in notes if note.kind != "blank"]
        columns.append(_titles_column(titles, rows, _unused(tr("Group"), taken)))
    decimal = settle_marks(columns, grid, choices.decimal)
    data = {}
    for column in columns:
        notes += column.notes
        data[column.name] = column.values
        if column.spread is not None:
            data[_unused(f"± {column.name}", {other.name for other in columns})] = column.spread
    frame = pd.DataFrame(data, copy=False)
    if not any(dtype.kind in "fM" for dtype in frame.dtypes):
        raise _no_table(grid, choices.header)
    return Table(
        frame,
        _gathered(notes),
        separator=grid.separator,
        decimal=decimal,
        header=0 if header.row is None else header.row + 1,
        dayfirst=next((c.dayfirst for c in columns if c.dayfirst is not None), None),
    )


def _titles_column(titles: dict[int, str], rows: Index, name: str) -> Column:
    which = np.maximum(np.searchsorted(list(titles), rows) - 1, 0)
    said = tr(
        "Joined {count} like tables, and put their titles in the column '{name}'.",
        count=len(titles),
        name=name,
    )
    labels = pd.array(list(titles.values()), dtype="str")[which]
    return Column(name, labels, [Note("groups", said)])


def _implied_time(cells: Cells, block: Block, count: int, taken: set[str]) -> list[Column]:
    """The axis of a file that gives only its start and its step, under or beside those words."""
    given = {}
    for row in range(min(block.top, 60)):
        for column, word in enumerate(cells.grid.row(row)):
            if found := _START_OR_STEP.fullmatch(word):
                near = [cells.values[column, row + 1], *cells.values[column + 1 : column + 2, row]]
                if cells.kinds[column, row + 1] < NUMBER or row + 1 == block.top:
                    near.pop(0)
                given[found.lastgroup] = float(near[0]) if near else math.nan
    start, step = given.get("start", math.nan), given.get("step", math.nan)
    if not (abs(start) < 1e100 and 1e-100 < step < 1e100) or any(map(TIME_NAME.fullmatch, taken)):
        return []
    values = np.round(start + step * np.arange(count), 9 - math.floor(math.log10(step)))
    if np.allclose(cells.values[block.core[0], block.rows[:2]], values[:2], atol=0):
        return []  # The file lists the axis as well.
    name = tr("Time")
    said = tr(
        "Added '{name}' from the file's start, {start:g}, and its step, {step:g}.",
        name=name,
        start=start,
        step=step,
    )
    return [Column(name, values, [Note("joined", said)])]


def _no_table(grid: Grid, header: int | None) -> ReadError:
    if header:
        row = grid.name([header - 1])
        return NoTableError(
            tr("There are no numbers below {row}. Choose another header row.", row=row)
        )
    return NoTableError(tr("No table of numbers was found. Give one point a line, such as 1, 6."))


def _from_rows(cells: Cells, block: Block, header: Header, choices: Choices) -> Table:
    check_shape(1, len(block.rows))
    rows, pruned = prune(cells, block, None) if len(block.rows) > 2 else (block.rows, [])
    grid, named = turned(cells, block, header, rows)
    grid = replace(grid, separator=cells.grid.separator)
    table = assemble(grid, replace(choices, header=int(named), transpose=False))
    other = Alternative(tr("Read each column as a variable"), {"transpose": False})
    turn = Note("layout", tr("The table is laid out in rows: each row became a column."), (), other)
    inner = (note for note in table.notes if note.kind != "layout")
    notes = (*_skipped(cells, block, header), *pruned, turn, *inner)
    return replace(table, notes=notes, header=0 if header.row is None else header.row + 1)


def _skipped(cells: Cells, block: Block, header: Header) -> list[Note]:
    grid, notes = cells.grid, []
    unused = ~block.blank
    unused[block.rows] = unused[list(header.rows)] = False
    rows, first, last = np.flatnonzero(unused), block.rows[0], block.rows[-1]
    for kind, said, found in (
        ("preamble", tr_later("Skipped {rows} above the table: {text}."), rows[rows < first]),
        (
            "skipped",
            tr_later("Skipped {rows} among the data: {text}."),
            rows[(rows > first) & (rows < last)],
        ),
        ("skipped", tr_later("Skipped {rows} below the table: {text}."), rows[rows > last]),
    ):
        if len(found):
            start = " ".join(" ".join(grid.row(found[0])).split())
            start = start if len(start) <= 40 else start[:39] + "…"
            text = tr("starting with '{text}'", text=start) if len(found) > 1 else f"'{start}'"
            notes.append(Note(kind, tr(said, rows=grid.name(found), text=text)))
    gaps = np.flatnonzero(block.blank[first:last]) + first
    if len(gaps):
        said = tr("Skipped {rows} among the data: blank.", rows=grid.name(gaps))
        notes.append(Note("blank", said))
    for row in block.others[:_MAX_NOTES]:
        other = Alternative(tr("Read that table"), {"header": row + 1})
        said = tr("Another table starts on {row}.", row=grid.name([row]))
        notes.append(Note("tables", said, (), other))
    return notes


def _short(cells: Cells, block: Block, rows: Index) -> list[Note]:
    """A row that stops early does not show which of its cells is the missing one."""
    lengths = cells.grid.lengths
    if lengths is None or not len(at := np.flatnonzero(lengths[rows] <= block.core[-1])):
        return []
    where = cells.grid.name(rows[at])
    said = tr("Too few cells on {rows}: the last columns were left empty there.", rows=where)
    return [Note("short", said, tuple(at.tolist()))]


def _columns(
    cells: Cells, header: Header, rows: Index, choices: Choices, notes: list[Note]
) -> list[Column]:
    used = [k for k in range(cells.grid.width) if (cells.kinds[k][rows] != EMPTY).any()]
    if empty := [name for k, name in enumerate(header.names) if name and k not in used]:
        said = tr("Left out columns with nothing in them: {names}.", names=_quoted(empty))
        notes.append(Note("empty", said))
    names = _names([header.names[k] for k in used], notes)
    columns = [
        read_column(cells, k, rows, name, choices.dayfirst)
        for k, name in zip(used, names, strict=True)
    ]
    for k, (day, time) in enumerate(pairwise(columns)):
        if time.is_clock and day.values.dtype.kind == "M" and pd.Index(day.values).has_duplicates:
            clock, seconds = read_clock(trim(cells.grid.column(used[k + 1], rows)))
            both = day.values + pd.to_timedelta(clock, "s" if seconds else "m").to_numpy("m8[us]")
            name = _unused(listed([day.name, time.name]), set(names))
            said = tr("Added '{name}', which joins the date and the time.", name=name)
            return [*columns[:k], Column(name, both, [Note("joined", said)]), *columns[k:]]
    return columns


def _names(given: list[str], notes: list[Note]) -> list[str]:
    if not any(given):
        plain = {1: ["y"], 2: ["x", "y"]}.get(len(given))
        names = plain or [tr("Column {number}", number=k + 1) for k in range(len(given))]
        said = (
            tr("Found no column names, and used {names}.", names=listed(names))
            if plain
            else tr("Found no column names, and used Column 1, Column 2 and so on.")
        )
        notes.append(Note("names", said))
        return names
    names, taken = [], set(given)
    for k, name in enumerate(given):
        if not name or name in names:
            name = _unused(name or tr("Column {number}", number=k + 1), taken)
            taken.add(name)
        names.append(name)
    if made := [new for new, old in zip(names, given, strict=True) if new != old]:
        said = tr(
            "Gave names to columns with none, or a repeated one: {names}.", names=_quoted(made)
        )
        notes.append(Note("names", said))
    return names


def _quoted(names: list[str]) -> str:
    return joined(f"'{name}'" for name in names[:_MAX_NOTES])


def _unused(name: str, taken: set[str]) -> str:
    """The name, numbered if need be; the number goes before a unit, which stays last."""
    stem, bracket, unit = name.partition(" (")
    fresh, number = name, 1
    while fresh in taken:
        number += 1
        fresh = f"{stem} {number}{bracket}{unit}"
    return fresh


def _gathered(notes: list[Note]) -> tuple[Note, ...]:
    """A wide table would repeat one remark for every column; the rest are counted instead."""
    kept, seen = [], Counter[str]()
    for note in notes:
        seen[note.kind] += 1
        if seen[note.kind] <= _MAX_NOTES or note.kind == "skipped":
            kept.append(note)
    for kind, count in seen.items():
        if count > _MAX_NOTES and kind != "skipped":
            last = max(k for k, note in enumerate(kept) if note.kind == kind)
            more = tr("Likewise in {n} more of the columns.", n=count - _MAX_NOTES)
            kept[last] = replace(kept[last], text=sentences(kept[last].text, more))
    return tuple(kept)
