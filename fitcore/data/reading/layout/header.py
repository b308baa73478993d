"""The columns' names, from the rows above the block."""

import re
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from fitcore.data.reading.layout.block import Block
from fitcore.data.reading.values.cells import Cells, Kind
from fitcore.data.units import is_unit, unit_of, unwrap
from fitcore.text import Alternative, Note, tr

_NO_UNIT = ("", "-", "–", "—", "1", "/")


@dataclass(frozen=True)
class Header:
    """A name for each column of the grid ('' for none), and the rows they came from."""

    names: list[str]
    rows: tuple[int, ...] = ()
    notes: list[Note] = field(default_factory=list)

    @property
    def row(self) -> int | None:
        return self.rows[0] if self.rows else None

    @property
    def number(self) -> int:
        """The row as `read_table` takes it: counted from 1, or 0 for none."""
        return int(self.rows[0]) + 1 if self.rows else 0

    def names_all(self, block: Block) -> bool:
        return all(self.names[column] for column in block.core)


def find_header(cells: Cells, block: Block, header: int | None) -> Header:
    grid, above = cells.grid, _rows_above(cells, block, header)
    if not above:
        return Header([""] * grid.width)
    words = [_words(cells, block, row) for row in above]
    for k in range(min(2, len(above) - 1)):
        named = above[k + 1] == header - 1 if header else _covers(cells, block, above[k + 1])
        near = above[k] - above[k + 1] == 1 or header or not all(len(word) < 3 for word in words[k])
        if named and near and _are_units(words[k], words[k + 1], block):
            names = [_with_unit(*pair) for pair in zip(words[k + 1], words[k], strict=True)]
            row = grid.name([above[k]])
            said = tr("Took {row} as units, and added them to the names.", row=row)
            return Header(names, (above[k + 1], above[k]), [Note("units", said)])
    may_be_tiers = len(above) > 1 and (not header or above[1] == header - 1)
    if may_be_tiers and _is_upper_tier(words[1], words[0], block):
        said = tr("Joined {rows} to name the columns.", rows=grid.name(above[1::-1]))
        return Header(_joined(words[1], words[0]), (above[1], above[0]), [Note("header", said)])
    if header:
        return Header(words[-1], (header - 1,))
    notes, first = [], grid.name(above[:1])
    if cells.is_value[block.core, above[0]].any():
        other = Alternative(tr("Read it as data"), {"header": 0})
        notes.append(Note("header", tr("Took {row} as the column names.", row=first), (), other))
    elif len(above) > 1 and above[1] == above[0] - 1 and _covers(cells, block, above[1]):
        other = Alternative(tr("Use {row}", row=grid.name(above[1:2])), {"header": above[1] + 1})
        notes.append(Note("header", tr("Took the column names from {row}.", row=first), (), other))
    return Header(words[0], (above[0],), notes)


def _rows_above(cells: Cells, block: Block, header: int | None) -> list[int]:
    """Up to three rows that may hold names or units, the nearest to the data first."""
    if header == 0:
        return []
    above = np.flatnonzero(~block.blank[: block.top])[::-1][:40].tolist()
    if header:
        return [*(row for row in above if row >= header), header - 1][-3:]
    could_name = partial(_could_name, cells, block)
    # Names may be in a comment, but only if no ordinary line has them.
    plain = [row for row in above if not block.comment[row]]
    above = plain if plain and could_name(plain[0]) else above
    return next((above[k : k + 3] for k, row in enumerate(above[:3]) if could_name(row)), [])


def _words(cells: Cells, block: Block, row: int) -> list[str]:
    words = [" ".join(word.split()) for word in cells.grid.row(row)]
    if block.comment[row]:
        words[0] = re.sub(r"^(?:#+ ?|% |// ?|! )(?=.)", "", words[0])
    lengths = cells.grid.lengths
    if lengths is not None and lengths[row] > 1:
        one_short = (lengths[block.rows[:50]] == lengths[row] + 1).all()
        if one_short and _has_row_names(cells, block, int(lengths[row])):
            return ["", *words[:-1]]
    return words


def _has_row_names(cells: Cells, block: Block, last: int) -> bool:
    """R and pandas print a first column that has no name: labels, or rising row numbers."""
    rows = block.rows[:50]
    if (cells.kinds[last, rows] == Kind.EMPTY).mean() > 0.5:
        return False
    first = cells.values[0, rows]
    if cells.is_text[0, rows].all():
        return True
    return bool(first[0] in (0, 1) and (np.diff(first) == 1).all())


def _covers(cells: Cells, block: Block, row: int) -> bool:
    return bool(cells.is_text[block.core, row].all()) and len(block.core) > 1


def _could_name(cells: Cells, block: Block, row: int) -> bool:
    """Whether the row is more than a title: it has names over most of the core."""
    words = _words(cells, block, row)
    named = [bool(words[column]) for column in block.core]
    if block.comment[row]:
        return all(named) and not cells.is_value[:, row].any()
    if len(named) == 1:
        return named[0]
    if cells.grid.separator == " " and cells.is_value[:, row].any():
        return all(named) and not block.blank[row + 1]
    lengths = cells.grid.lengths
    if sum(map(bool, words)) == 1:
        alone = lengths is not None and lengths[row] == 1
        return len(named) == 2 and named[1] and not alone
    return 2 * sum(named) >= len(named)


def _are_units(units: list[str], names: list[str], block: Block) -> bool:
    given = [units[column] for column in block.core if units[column] not in _NO_UNIT]
    known = sum(map(is_unit, given))
    if any(names[column].endswith((":", "=")) for column in block.core):
        return False
    # A lone t, m or V is as likely to be a name, so letters need every cell to be a unit.
    certain = any(is_unit(unit) and not re.fullmatch("[A-Za-z]", unit) for unit in given)
    return 0 < known == len(given) or (certain and 2 * known >= len(given))


def _with_unit(name: str, unit: str) -> str:
    if unit in _NO_UNIT or unit_of(name) == unwrap(unit):
        return name
    return f"{name} ({unwrap(unit)})" if name else unit


def _is_upper_tier(upper: list[str], lower: list[str], block: Block) -> bool:
    """Whether the lower names need the upper ones to tell the columns apart."""
    names = [lower[column] for column in block.core]
    tier = [upper[column] for column in block.core]
    unclear = "" in names or len(set(names)) < len(names) or all(n.isdigit() for n in names[1:])
    return unclear and len(names) > 1 and any(tier[1:])


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """An upper name reaches rightwards over the empty cells that a merge leaves."""
    names, reach = [], ""
    for over, under in zip(upper, lower, strict=True):
        reach = over or (reach if under else "")
        names.append(f"{reach} {under}".strip())
    return names
