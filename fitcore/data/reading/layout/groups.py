"""Groups of rows: named in a column, or by the titles of like tables, one under another."""

import re

import numpy as np
import pyarrow.compute as pc

from fitcore.arrays import Index
from fitcore.data.reading.layout.block import Block
from fitcore.data.reading.layout.header import Header
from fitcore.data.reading.layout.pruning import STATISTIC, TOTAL
from fitcore.data.reading.strings import matches, trim
from fitcore.data.reading.values.cells import Cells, Kind
from fitcore.data.roles import MAX_LABELS

_WORD = r"\pL[\pL\d .+_-]*"


def with_labels_as_text(cells: Cells) -> Cells:
    """Make text of a column like '5 µM, 5 µM, control, control', so that no label is lost."""
    kinds, per_row = cells.kinds.copy(), cells.is_value.sum(axis=0, dtype=np.int16)
    worded = (cells.is_text | (kinds == Kind.MISSING)).sum(axis=1) > 1
    for column in np.flatnonzero(worded & cells.is_value.any(axis=1)):
        # Bare numbers beside only one other column are its x, whatever words are among them.
        needed = 1 if (kinds[column] == Kind.QUANTITY).any() else 2
        rows = np.flatnonzero(
            (per_row - cells.is_value[column] >= needed) & (kinds[column] > Kind.EMPTY)
        )
        if len(rows) > 3 and _are_labels(cells, int(column), rows):
            kinds[column, rows] = Kind.TEXT
    return Cells(cells.grid, kinds, cells.values)


def _are_labels(cells: Cells, column: int, rows: Index) -> bool:
    kinds = cells.kinds[column, rows]
    if not (kinds >= Kind.NUMBER).any() or MAX_LABELS * 3 * (kinds < Kind.NUMBER).sum() < len(rows):
        return False
    text = trim(cells.grid.column(column, rows))
    sizes = np.array(pc.value_counts(text).field("counts"))
    if len(sizes) > MAX_LABELS or sizes[sizes > 1].sum() < 0.8 * len(rows):
        return False
    plain = matches(text, _WORD) & (kinds == Kind.TEXT) & ~matches(text, f"{TOTAL}|{STATISTIC}")
    plain |= matches(text, "(?i)none") & (kinds == Kind.QUANTITY).any()
    most = np.array(pc.value_counts(text.filter(plain)).field("counts")).max(initial=0)
    return bool(most > 1 and 3 * most * len(sizes) >= len(rows))


def stacked_titles(cells: Cells, block: Block, header: Header) -> dict[int, str]:
    """The title of each of several like tables, by its row. Empty if there is only one table."""
    core, grid = block.core, cells.grid
    full = cells.is_value[core].sum(axis=0, dtype=np.int16) > 1
    data = block.rows[full[block.rows]]
    breaks = np.flatnonzero(np.diff(data) > 1)
    if not 0 < len(breaks) < 1000:
        return {}
    names, titles, x = [grid.row(row) for row in header.rows], {}, cells.values[core[0]]
    for before, start in [(-1, data[0]), *zip(data[breaks], data[breaks + 1], strict=True)]:
        between = [row for row in range(before + 1, start)[-8:] if not block.blank[row]]
        others = [row for row in between if grid.row(row) not in names]
        if not others or (
            cells.kinds[core[0], others[-1]] == Kind.NUMBER and others[-1] == start - 1
        ):
            if before < 0:
                return {}
            continue  # A gap, or a row that lacks its y.
        # A remark in the midst of one run is no title: the names come again, or x starts again.
        turns = (x[start] - x[before]) * (x[before] - x[data[0]]) < 0
        if before < 0 or len(others) < len(between) or turns:
            words = grid.line(others[-1])
            titles[others[-1]] = words.lstrip("#% ").strip("[]:=* ") or words
    summary = any(re.match(TOTAL + r"(?:\s|$)", title) for title in titles.values())
    return titles if len(set(titles.values())) > 1 and not summary else {}


def repeated_names(cells: Cells, block: Block, header: Header) -> list[int]:
    """The rows below the first table that only repeat its names."""
    names = [cells.grid.row(row) for row in header.rows]
    worded = np.flatnonzero(cells.is_text[block.core].all(axis=0))[:3000]
    return [row for row in worded.tolist() if row > block.top and cells.grid.row(row) in names]
