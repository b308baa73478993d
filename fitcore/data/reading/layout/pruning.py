"""Rows inside the block that are not observations: totals, repeated names, overflowing rows."""

from functools import partial

import numpy as np

from fitcore.arrays import Array, Index, Mask, quiet
from fitcore.data.reading.layout.block import Block
from fitcore.data.reading.strings import matches, trim
from fitcore.data.reading.values.cells import Cells, Kind
from fitcore.text import Note, ReadError, sentences, tr, tr_later

TOTAL = (
    r"(?i)(?:(?:grand|sub|overall|column)[- ]?)?(?:totals?|totale|sum|summe|suma|gesamt|mean|means"
    r"|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|合计|总计|小计|总和|平均[值数]?|均值|Σ|∑)"
    r"(?: value| of .*|\s*[(（].*)?[.:：= ]*"
)
# These may be somebody's name, so they count only next to a total, or in a column of numbers.
STATISTIC = (
    r"(?i)(?:median|min|max|minimum|maximum|range|count|n|s\.?d|sem?|variance|var|slope|intercept"
    r"|(?:std?|standard)\.? ?(?:dev\w*|err\w*)?|标准差|方差|最[大小]值)[.:：= ]*"
)
_SUM_RTOL = 1e-9  # How far rounding may take a spreadsheet's sum from ours.


def prune(cells: Cells, block: Block, header: int | None) -> tuple[Index, list[Note]]:
    """The rows that stay. `header` is the position of the row of names."""
    rows, notes = block.rows, []
    for find, said in (
        (
            partial(_repeated_names, header=header),
            tr_later("Skipped {rows}: the column names again."),
        ),
        (
            _labelled_totals,
            tr_later("Skipped {rows}: a total or another summary, not a measurement."),
        ),
        (_unlabelled_total, tr_later("Skipped {rows}: the sum or the mean of the rows above.")),
        (
            partial(_overflowing, header=header),
            tr_later("Skipped {rows}: more numbers than there are columns."),
        ),
    ):
        found = find(cells, block, rows)
        if found.any() and not found.all():
            notes.append(Note("skipped", tr(said, rows=cells.grid.name(rows[found]))))
            rows = rows[~found]
    return rows, notes


def _repeated_names(cells: Cells, block: Block, rows: Index, header: int | None) -> Mask:
    same = np.zeros(len(rows), dtype=bool)
    if header is not None and cells.is_text[:, header].any():
        worded = int(cells.is_text[:, header].argmax())
        names = cells.grid.row(header)
        at = np.flatnonzero(cells.is_text[worded][rows])
        for column in {worded, int(block.core[-1])}:
            words = trim(cells.grid.column(column, rows[at]).fill_null(""))
            at = at[np.array(words) == names[column]]
        same[at] = True
    return same


def _labelled_totals(cells: Cells, block: Block, rows: Index) -> Mask:
    found = np.zeros(len(rows), dtype=bool)
    start = int(block.core[0])
    # Labels lie in the core or just left of it; words beyond an empty column are another matter.
    while start and (cells.kinds[start - 1][rows] != Kind.EMPTY).any():
        start -= 1
    for column in range(start, int(block.core[-1]) + 1):
        at = np.flatnonzero(cells.is_text[column][rows])
        if not len(at):
            continue
        words = trim(cells.grid.column(column, rows[at]))
        total, statistic = np.zeros((2, len(rows)), dtype=bool)
        total[at], statistic[at] = matches(words, TOTAL), matches(words, STATISTIC)
        either = total | statistic
        if column in block.core:
            found |= either & ~cells.is_value[block.core[0]][rows]
        elif either.sum() == len(at) < len(rows):
            found |= either
        elif column < block.core[0]:
            closing = np.logical_and.accumulate(either[::-1])[::-1]
            if total[closing].any() or closing.sum() > 1:
                found |= closing
            if 3 * (total & ~closing).sum() < len(rows):
                found |= total
    return found


def _unlabelled_total(cells: Cells, block: Block, rows: Index) -> Mask:
    """A last row with no label, known by its arithmetic and by standing apart."""
    found = np.zeros(len(rows), dtype=bool)
    if len(rows) < 4:
        return found
    last = rows[-1]
    columns = [column for column in block.core if np.isfinite(cells.values[column, last])]
    apart = block.blank[last - 1] or not cells.is_value[block.core[0], last]
    if not columns or not (apart or (len(rows) > 5 and len(columns) > 1)):
        return found
    # Where y is exactly proportional to x, an x that happens to be the sum brings its y along.
    latest = (cells.values[column][rows[-4:]] for column in columns[:2])
    if not apart and _are_proportional(*latest):
        return found
    shown = cells.grid.row(last)
    for column in columns:
        above, value = cells.values[column][rows[:-1]], cells.values[column, last]
        above = above[np.isfinite(above)]
        if len(above) < 3 or above.min() == above.max() or np.abs(above).max() > 1e300:
            return found
        decimals = len(shown[column].replace(",", ".").partition(".")[2])
        slack = 0.51 * 10.0**-decimals if apart and "e" not in shown[column].lower() else 0
        targets = (above.sum(), above.mean()) if apart else (above.sum(),)
        if not any(abs(value - target) <= slack + _SUM_RTOL * abs(target) for target in targets):
            return found
        # 1, 1, 2, 4, 8 doubles: each of its rows is the sum of those above.
        if not apart and (value == 0 or np.isclose(above[-1], above[:-1].sum(), atol=0)):
            return found
    found[-1] = True
    return found


@quiet
def _are_proportional(x: Array, y: Array) -> bool:
    return bool(np.allclose(x * y[-1], y * x[-1], rtol=_SUM_RTOL, atol=0))


def _overflowing(cells: Cells, block: Block, rows: Index, header: int | None) -> Mask:
    """Rows split at a comma or a space that was inside a number, so that their cells have moved."""
    grid, none = cells.grid, np.zeros(len(rows), dtype=bool)
    if grid.lengths is None or grid.separator not in (",", " ") or grid.lengths.min() == grid.width:
        return none
    lengths = grid.lengths[rows]
    usual = int(np.bincount(lengths).argmax())
    named = 0 if header is None else int(grid.lengths[header])
    if header is not None and named > 1 and cells.is_text[0, header]:
        _refuse_split_numbers(cells, rows, named, lengths)
    over: Mask = np.asarray(cells.is_value[max(usual, named) :][:, rows].any(axis=0))
    # Without names, longer rows that all come first are a longer run beside a shorter one.
    return none if not named and over[: over.sum()].all() else over


def _refuse_split_numbers(cells: Cells, rows: Index, named: int, lengths: Index) -> None:
    """Many rows with more numbers than names, unless one unnamed column explains them."""
    grid = cells.grid
    spilt = np.asarray(cells.is_value[named:][:, rows].any(axis=0))
    if spilt.mean() <= 0.3:
        return
    # The 000 or 050 that follows a separator inside a number.
    padded = any(
        matches(grid.column(k, rows), r"0\d+(?:\.\d+)?").any() for k in range(named, grid.width)
    )
    whole = not (cells.values[:, rows] % 1 > 0).any()
    uneven = not (lengths == named + 1).all() and (whole or not spilt.all())
    if padded or (uneven and grid.separator == ","):
        fact = tr(
            "There are {n} column names but more numbers on {rows}.",
            n=named,
            rows=grid.name(rows[spilt]),
        )
        cause = tr("Spaces seem to be used both inside numbers and between them.")
        if grid.separator == ",":
            cause = tr("Commas seem to be used both inside numbers and between them.")
        raise ReadError(sentences(fact, cause, tr("Put semicolons or tabs between the columns.")))
