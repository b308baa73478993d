"""Finding the block of numbers among titles, settings, comments and footers.

The core is the columns that hold values throughout the longest run of rows of one shape. A row is
full if it has values in the core, and partial if it lacks some. The block runs from the first such
row to the last, but stops at another table's names.
"""

from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Index, Mask
from fitcore.data.reading.strings import matches
from fitcore.data.reading.values.cells import MISSING_WORDS, Cells, Kind

_COMMENT = r"(?s)\s*(?:#|//|%|!).*"
_RULE = r"\s*(?:[-=_+:|─━═┼ ]{3,}|:?-+:?|<(?:dbl|int|chr|fct|lgl|date|dttm)>)\s*"


@dataclass(frozen=True, eq=False)
class Block:
    """`rows` hold the data, and `others` the names of other tables. The masks cover the grid."""

    core: Index
    rows: Index
    blank: Mask
    comment: Mask
    others: tuple[int, ...] = ()

    @property
    def top(self) -> int:
        return int(self.rows[0])


def find_block(cells: Cells, header: int | None = None) -> Block | None:
    """`header` is the row of names counted from 1, 0 for none, or None to find it."""
    if not cells.kinds.size:
        return None
    blank, comment = _blanks_and_comments(cells)
    usable = ~blank & ~comment
    usable[: header or 0] = False
    core = _core(cells, usable)
    if core is None:
        return None
    values = cells.is_value[core].sum(axis=0, dtype=np.int16) * usable
    texts = cells.is_text[core].sum(axis=0, dtype=np.int16) * usable
    # A word may stand in for a value in a row that has its x, or its own label.
    led = cells.is_value[core[0]] | cells.is_text[: core[0]].any(axis=0)
    full = (values >= min(2, len(core))) & ((texts == 0) | (led & (values > texts)))
    start, stop, others = _main_table(cells, core, full, texts == len(core), blank, header)
    inside = np.flatnonzero(full[start:stop]) + start
    # A row at either end may lack a value, or have a word in place of one.
    missing = (cells.kinds[core] == Kind.MISSING).any(axis=0)
    partial = (values > 0) | (usable & (texts == 0) & missing)
    first = int(np.flatnonzero(~partial[: inside[0]]).max(initial=start - 1)) + 1
    if header is None and not _named(cells, core, first, blank):
        first = _below_names(cells, core, first, inside)
    last = int(inside[-1])
    after = slice(last + 1, stop)
    begun = partial[after] & ~cells.is_text[core[0], after]
    has_x = cells.is_value[core[0], after] & usable[after] & (texts[after] == 0)
    last += _trailing_rows(begun, has_x, blank[after])
    kept = usable & (partial | (texts == 0) | (len(core) == 1))
    if cells.grid.separator == " " and len(core) > 1:
        kept &= ~cells.is_text[core[0]]
    rows = np.flatnonzero(kept[first : last + 1]) + first
    return Block(core, rows, blank, comment, others) if len(rows) else None


def _below_names(cells: Cells, core: Index, start: int, full: Index) -> int:
    """The first row of data, where the rows from `start` may include names that are numbers."""
    first = int(full[0])
    while first > start and not _is_above_data(cells, core, first - 1):
        first -= 1
    return first + _is_numeric_header(cells, core, first, full)


def _trailing_rows(begun: Mask, has_x: Mask, blank: Mask) -> int:
    """How many rows after the last full one are still data. After a gap, x must be there."""
    gap = np.logical_or.accumulate(blank)
    goes_on = np.logical_and.accumulate(blank | np.where(gap, has_x, begun))
    return int(np.flatnonzero(goes_on & ~blank).max(initial=-1)) + 1


def _blanks_and_comments(cells: Cells) -> tuple[Mask, Mask]:
    """Rows with nothing in them (a ruled line is nothing), and comments."""
    grid = cells.grid
    blank = (cells.kinds == Kind.EMPTY).all(axis=0)
    valueless = np.flatnonzero(~blank & ~cells.is_value.any(axis=0))
    rule = _RULE if grid.width > 1 else r"\s*[-=_]{4,}"
    for column in range(grid.width):
        if len(valueless):
            ruled = matches(grid.column(column, valueless), rule)
            valueless = valueless[ruled | (cells.kinds[column, valueless] == Kind.EMPTY)]
    blank[valueless] = True
    comment = np.zeros(grid.height, dtype=bool)
    opens = np.flatnonzero(cells.is_text[0])
    if len(opens):
        text = grid.column(0, opens)
        comment[opens] = matches(text, _COMMENT) & ~matches(text, MISSING_WORDS)
        if not (cells.is_value.any(axis=0) & ~comment).any():
            comment[opens] &= ~matches(text, r"#\w+")  # labels such as #1, #2
    return blank, comment


def _core(cells: Cells, usable: Mask) -> Index | None:
    rows, shape = np.flatnonzero(usable), np.compress(usable, cells.is_value, axis=1)
    if not shape.any():
        return None
    starts = np.flatnonzero(np.r_[True, (shape[:, 1:] != shape[:, :-1]).any(axis=0)])
    lengths = np.diff(np.r_[starts, len(rows)])
    counts = shape[:, starts].sum(axis=0)
    # A label and one value is how settings are listed, so such rows count for little.
    setting = (counts == 1) & cells.is_text[:, rows[starts]].any(axis=0)
    scores = (lengths - 0.75) * counts * np.where(setting, 0.05, 1)
    best = len(scores) - 1 - int(scores[::-1].argmax())
    return np.flatnonzero(shape[:, starts[best]])


def _main_table(
    cells: Cells, core: Index, full: Mask, names: Mask, blank: Mask, header: int | None
) -> tuple[int, int, tuple[int, ...]]:
    """Where the table starts and stops among several stacked ones, and the others' names."""
    seen = np.cumsum(full, dtype=np.int32)
    candidates = np.flatnonzero(names[:-1] & (seen[:-1] < seen[-1]))
    candidates = candidates[~names[candidates + 1] | (seen[candidates] == 0)]
    starts, known, since = [0], [], 0
    if header:
        known.append(cells.grid.row(header - 1))
    for row in candidates[:200].tolist():
        words = cells.grid.row(row)
        apart = blank[max(row - 3, 0) : row].any()
        fresh = words not in known and len({words[column] for column in core}) == len(core)
        short = len(core) > 1 and not known and seen[row] - since <= 2
        akin = any(words[column] == old[column] for old in known for column in core)
        if seen[row] > since and fresh and (apart or short or akin):
            starts.append(row)
            since, known = seen[row], []
        if seen[row] == since:
            known.append(words)
    stops = [*starts[1:], len(full)]
    sizes = [full[a:b].sum() for a, b in zip(starts, stops, strict=True)]
    best = 0 if header else int(np.argmax(sizes))
    heads = [int(candidates[seen[candidates] == 0].max(initial=-1)), *starts[1:]]
    others = tuple(head for k, head in enumerate(heads) if k != best and head >= 0 and sizes[k] > 1)
    return starts[best], stops[best], others


def _named(cells: Cells, core: Index, row: int, blank: Mask) -> bool:
    """Whether the row above this one has a name for every core column."""
    above = np.flatnonzero(~blank[:row])
    if not len(above) or cells.is_value[core, above[-1]].any():
        return False
    named = cells.kinds[core, above[-1]] != Kind.EMPTY
    return bool(named.all() or (len(core) > 2 and named[1:].all()))


def _is_above_data(cells: Cells, core: Index, row: int) -> bool:
    """Whether a row with some values is still a title, such as 'Lab 3' or '2024', or names."""
    worded = cells.is_text[:, row]
    if (lengths := cells.grid.lengths) is not None:
        own, below = lengths[row : row + 2]
        if own < below and (own == 1 or worded.any()):
            return True
    if worded[core].any():
        return cells.kinds[core[0], row] in (Kind.TEXT, Kind.EMPTY) or cells.grid.separator == " "
    return bool((cells.kinds[:, row] == Kind.QUANTITY).any())


def _is_numeric_header(cells: Cells, core: Index, row: int, full: Index) -> bool:
    """Whether a first row of values names the columns: years, dates, doses, or 0, 1, 2."""
    below = full[full > row][:20]
    if not len(below):
        return False
    kinds, values = cells.kinds[core, row], cells.values[core, row]
    for kind in (Kind.QUANTITY, Kind.DATE):
        if (kinds == kind).all() and not (cells.kinds[core][:, below] == kind).any():
            return True
    counts_up = len(core) > 2 and np.array_equal(values[1:], np.arange(len(core) - 1))
    if kinds[0] == Kind.EMPTY and counts_up:
        return True
    return are_years(cells, core, row) and not are_years(cells, core, int(below[0]))


def are_years(cells: Cells, core: Index, row: int) -> bool:
    values = cells.values[core, row][np.isin(cells.kinds[core, row], (Kind.NUMBER, Kind.FORMATTED))]
    steps = np.diff(values)
    if len(values) < 2 or not ((values >= 1800) & (values <= 2100) & (values % 1 == 0)).all():
        return False
    if len(values) == 2:
        return bool(abs(steps[0]) == 1 and cells.is_text[: core[0], row].any())
    return bool((steps > 0).all() or (steps < 0).all())
