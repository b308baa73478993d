"""Tables laid out in rows: telling one, and turning it."""

import re
from dataclasses import replace

import numpy as np

from fitcore.arrays import Index
from fitcore.data.reading.grid import Grid, from_columns
from fitcore.data.reading.layout.block import Block, are_years
from fitcore.data.reading.layout.header import Header
from fitcore.data.reading.strings import trim
from fitcore.data.reading.values.cells import Cells, Kind
from fitcore.data.reading.values.dates import MONTH_NAME
from fitcore.data.roles import TIME_NAME
from fitcore.data.units import unit_of
from fitcore.text import ReadError, tr

_LABELS = re.compile(
    r"(?i)|.*(?:name|country|region|state|city|series|indicator|product|item|地区|国家|城市|指标)"
)


def _label_columns(cells: Cells, block: Block) -> list[int]:
    return [c for c in range(block.core[0]) if cells.is_text[c, block.rows[:1000]].all()]


def lies_in_rows(cells: Cells, block: Block, header: Header) -> bool | None:
    """True or False as the likelier of two readings, or None where only columns make sense."""
    labels, rows = _label_columns(cells, block), len(block.rows)
    across = int(cells.is_value[:, block.rows[:1000]].any(axis=1).sum())
    if header.rows and len(block.core) > 2 and (labels or rows == 1):
        last = header.rows[-1]
        if are_years(cells, block.core, last) or (cells.kinds[block.core, last] == Kind.DATE).all():
            return rows < 1000
        if all(re.fullmatch(MONTH_NAME, header.names[column]) for column in block.core):
            return rows < min(across, 4)
    if labels and across > 2 and rows < 1000 and _has_axis_row(cells, block, header, labels[0]):
        return True
    if across < 2 or rows > 30:
        return None
    if not labels:
        if header.rows or across < 3 or rows > min(across, 3):
            return None
        return across >= {1: 3, 2: 4, 3: 8}[rows]
    names = [cells.grid.row(row)[labels[0]] for row in block.rows]
    if len(set(names)) < rows:
        return None
    variables = {"x", "y"} <= {name.lower() for name in names} or all(map(unit_of, names))
    if not header.names_all(block):
        return variables or (across >= rows and (rows > 1 or across > 2))
    if across < rows:
        return None
    return variables or bool(cells.is_value[block.core, header.rows[-1]].all())


def _has_axis_row(cells: Cells, block: Block, header: Header, label: int) -> bool:
    """Whether the table opens with a row of rising values that is named as a time or by a unit."""
    for row in header.rows[-1:] if header.names_all(block) else block.rows[:3]:
        name = cells.grid.row(row)[label]
        rising = (np.diff(cells.values[block.core, row]) > 0).all()
        if (rising or (cells.kinds[block.core, row] == Kind.CLOCK).all()) and (
            TIME_NAME.fullmatch(name) or unit_of(name)
        ):
            return True
    return False


def turned(cells: Cells, block: Block, header: Header, rows: Index) -> tuple[Grid, bool]:
    """The block with its rows as columns, and whether it then begins with names."""
    grid = cells.grid
    labels = _label_columns(cells, block)
    lines = [grid.row(row) for row in rows]
    distinct = {c: len(trim(grid.column(c, rows)).unique()) for c in labels}
    label = max(labels, key=distinct.__getitem__, default=None)
    valued = cells.is_value[:, rows].any(axis=1)
    if header.names_all(block):
        names = list(header.names)
        valued |= cells.is_value[:, header.rows[-1]]
        # The corner cell may name the labels below it rather than the years beside it.
        of_labels = label is not None and (len(labels) > 1 or _LABELS.fullmatch(names[label]))
        if label is not None and of_labels and are_years(cells, block.core, header.rows[-1]):
            names[label] = tr("Year")
        lines.insert(0, names)
    if not valued.any():
        raise ReadError(tr("No table of numbers was found. Give one point a line, such as 1, 6."))
    across = np.arange(valued.argmax(), np.flatnonzero(valued)[-1] + 1)
    picked = across.tolist() if label is None else [label, *across.tolist()]
    columns = [[line[column] for column in picked] for line in lines]
    if label is not None:
        for column in columns:
            column[0] = column[0].rstrip(":=： ")
    new = from_columns(columns, "position", decimal_points=grid.decimal_points)
    if grid.stored is not None:
        sources = [*header.rows[-1:], *rows][-len(lines) :]
        new = replace(new, stored=grid.stored[np.ix_(picked, sources)].T)
    return new, label is not None
