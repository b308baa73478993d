"""Grid -> Table: find the block, name it, read its columns and account for everything else."""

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
from fitcore.data.reading.layout.implied import joined_date_and_time, time_axis, titles_column
from fitcore.data.reading.layout.orientation import lies_in_rows, turned
from fitcore.data.reading.layout.pruning import prune
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.table import Table
from fitcore.data.reading.values.cells import Cells, Kind, classify
from fitcore.data.reading.values.columns import finish_numbers, read_column
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.data.units import unused_name
from fitcore.text import Alternative, Note, ReadError, joined, listed, sentences, tr, tr_later

_MAX_NOTES = 5  # of one kind


class NoTableError(ReadError):
    """The source was read, and has no numbers."""


@dataclass(frozen=True)
class Overrides:
    """The user's overrides; None leaves one to be worked out."""

    decimal: str | None = None
    header: int | None = None
    dayfirst: bool | None = None
    transpose: bool | None = None

    def __post_init__(self) -> None:
        decimal, header = self.decimal, self.header
        if decimal not in (None, ".", ","):
            said = tr("{decimal!r} is not a decimal mark. Use '.' or ','.", decimal=decimal)
            raise ReadError(said)
        if header is not None and (not isinstance(header, int | np.integer) or header < 0):
            said = tr_later("{header!r} is not a header row. Count from 1, or give 0 for none.")
            raise ReadError(tr(said, header=header))


def assemble(grid: Grid, overrides: Overrides) -> Table:
    """The grid's main table. Raises `NoTableError` if it has none."""
    cells = with_labels_as_text(classify(grid))
    block = find_block(cells, overrides.header)
    if block is None:
        raise _no_table(grid, overrides.header)
    header = find_header(cells, block, overrides.header)
    likely = lies_in_rows(cells, block, header)
    if likely if overrides.transpose is None else overrides.transpose:
        return _from_rows(cells, block, header, overrides)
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
    columns = _columns(cells, header, rows, overrides, notes)
    taken = {column.name for column in columns}
    columns = [*time_axis(cells, block, len(rows), taken), *columns]
    if titles:
        notes = [note for note in notes if note.kind != "blank"]
        columns.append(titles_column(titles, rows, taken))
    decimal = finish_numbers(columns, grid, overrides.decimal)
    data, taken = {}, {column.name for column in columns}
    for column in columns:
        notes += column.notes
        data[column.name] = column.values
        if column.uncertainty is not None:
            data[unused_name(f"± {column.name}", taken)] = column.uncertainty
    frame = pd.DataFrame(data, copy=False)
    if not any(dtype.kind in "fM" for dtype in frame.dtypes):
        raise _no_table(grid, overrides.header)
    return Table(
        frame,
        _capped(notes),
        separator=grid.separator,
        decimal=decimal,
        header=header.number,
        dayfirst=next((c.dayfirst for c in columns if c.dayfirst is not None), None),
    )


def _no_table(grid: Grid, header: int | None) -> ReadError:
    if header:
        row = grid.name([header - 1])
        return NoTableError(
            tr("There are no numbers below {row}. Choose another header row.", row=row)
        )
    return NoTableError(tr("No table of numbers was found. Give one point a line, such as 1, 6."))


def _from_rows(cells: Cells, block: Block, header: Header, overrides: Overrides) -> Table:
    check_shape(1, len(block.rows))
    rows, pruned = prune(cells, block, None) if len(block.rows) > 2 else (block.rows, [])
    grid, named = turned(cells, block, header, rows)
    grid = replace(grid, separator=cells.grid.separator)
    table = assemble(grid, replace(overrides, header=int(named), transpose=False))
    other = Alternative(tr("Read each column as a variable"), {"transpose": False})
    turn = Note("layout", tr("The table is laid out in rows: each row became a column."), (), other)
    inner = (note for note in table.notes if note.kind != "layout")
    notes = (*_skipped(cells, block, header), *pruned, turn, *inner)
    return replace(table, notes=notes, header=header.number)


def _skipped(cells: Cells, block: Block, header: Header) -> list[Note]:
    grid, notes = cells.grid, []
    unused = ~block.blank
    unused[block.rows] = unused[list(header.rows)] = False
    rows, first, last = np.flatnonzero(unused), block.rows[0], block.rows[-1]
    among = (rows > first) & (rows < last)
    for kind, said, found in (
        ("preamble", tr_later("Skipped {rows} above the table: {text}."), rows[rows < first]),
        ("skipped", tr_later("Skipped {rows} among the data: {text}."), rows[among]),
        ("skipped", tr_later("Skipped {rows} below the table: {text}."), rows[rows > last]),
    ):
        if len(found):
            start = grid.line(found[0])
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
    cells: Cells, header: Header, rows: Index, overrides: Overrides, notes: list[Note]
) -> list[ParsedColumn]:
    used = [k for k in range(cells.grid.width) if (cells.kinds[k][rows] != Kind.EMPTY).any()]
    if empty := [name for k, name in enumerate(header.names) if name and k not in used]:
        said = tr("Left out columns with nothing in them: {names}.", names=_quoted(empty))
        notes.append(Note("empty", said))
    names = _names([header.names[k] for k in used], notes)
    columns = [
        read_column(cells, k, rows, name, overrides.dayfirst)
        for k, name in zip(used, names, strict=True)
    ]
    for k, (day, time) in enumerate(pairwise(columns)):
        if time.is_clock and day.values.dtype.kind == "M" and pd.Index(day.values).has_duplicates:
            name = unused_name(listed([day.name, time.name]), names)
            both = joined_date_and_time(day, cells.grid.column(used[k + 1], rows), name)
            return [*columns[:k], both, *columns[k:]]
    return columns


def _names(given: list[str], notes: list[Note]) -> list[str]:
    if not any(given):
        names = [tr("Column {number}", number=k + 1) for k in range(len(given))]
        said = tr("Found no column names, and used Column 1, Column 2 and so on.")
        if len(given) in (1, 2):
            names = ["x", "y"][-len(given) :]
            said = tr("Found no column names, and used {names}.", names=listed(names))
        notes.append(Note("names", said))
        return names
    names, taken = [], set(given)
    for k, name in enumerate(given):
        if not name or name in names:
            name = unused_name(name or tr("Column {number}", number=k + 1), taken)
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


def _capped(notes: list[Note]) -> tuple[Note, ...]:
    """A wide table would repeat one remark for every column; the rest are counted instead."""
    kept, seen = [], Counter[str]()
    totals = Counter(note.kind for note in notes)
    for note in notes:
        seen[note.kind] += note.kind != "skipped"  # These are about rows, and are all kept.
        if seen[note.kind] == _MAX_NOTES < totals[note.kind]:
            more = tr("Likewise in {n} more of the columns.", n=totals[note.kind] - _MAX_NOTES)
            kept.append(replace(note, text=sentences(note.text, more)))
        elif seen[note.kind] <= _MAX_NOTES:
            kept.append(note)
    return tuple(kept)
