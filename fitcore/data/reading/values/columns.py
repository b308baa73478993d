"""One column of the block -> floats, datetimes or text, with notes on what that took."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fitcore.arrays import Array, Index, Mask
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.strings import Strings, any_contains, replace, trim
from fitcore.data.reading.values import dates
from fitcore.data.reading.values.affixes import strip_affixes
from fitcore.data.reading.values.cells import Cells, Kind, Kinds, classify_texts
from fitcore.data.reading.values.decimal_marks import settle_marks
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.text import Note, tr, tr_later

_PLACEHOLDERS = (-9.99, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0)
_BLANKED = {
    Kind.MISSING: tr_later("Left '{name}' empty on {rows}: {text}, marked as missing."),
    Kind.NUMBER: tr_later("Left '{name}' empty on {rows}: {text}, not a number like the rest."),
    Kind.CLOCK: tr_later("Left '{name}' empty on {rows}: {text}, not a time like the rest."),
    Kind.DATE: tr_later("Left '{name}' empty on {rows}: {text}, not a date like the rest."),
}


def read_column(
    cells: Cells, index: int, rows: Index, name: str, dayfirst: bool | None
) -> ParsedColumn:
    """The column as the kind that most of its cells are. `finish_numbers` must follow."""
    kinds, text = cells.kinds[index][rows], cells.grid.column(index, rows)
    values, notes = cells.values[index][rows], []
    if label := _shared_label(text, kinds):
        text = replace(trim(text), "^[^:=]*[:=] *", "")
        kinds, values = classify_texts(text)
        said = tr_later("Read the numbers in '{name}' without their label '{label}'.")
        notes.append(Note("unit", tr(said, name=name, label=label)))
    if (kinds != Kind.NUMBER).any() or any_contains(text, " ") or any_contains(text, "\t"):
        text = trim(text)
    formatted = (kinds == Kind.FORMATTED) | (kinds == Kind.QUANTITY)
    count = {kind: np.count_nonzero(kinds == kind) for kind in (Kind.NUMBER, Kind.DATE, Kind.CLOCK)}
    count[Kind.NUMBER] += np.count_nonzero(formatted)
    usual, words = max(count, key=count.__getitem__), np.count_nonzero(kinds == Kind.TEXT)
    if count[usual] < words or not count[usual]:
        column = _words(text, kinds == Kind.EMPTY, name)
        if 4 * count[usual] > words:
            said = tr("Kept '{name}' as text: most of its cells are not numbers.", name=name)
            column.note("text", said)
        return column
    if usual == Kind.DATE:
        column = dates.read_dates(text, name, dayfirst)
    elif usual == Kind.CLOCK:
        column = dates.read_clock_times(text, name)
    elif coded := dates.read_numeric_dates(text, values, name):
        column, usual = coded, Kind.DATE
    else:
        column = ParsedColumn(name, values, notes, digits=text)
        if formatted.any() and not strip_affixes(column, text, formatted):
            return _words(text, kinds == Kind.EMPTY, name)
        if cells.grid.stored is not None:
            column.digits = pc.if_else(cells.grid.stored[index][rows], None, column.digits)
    lost = np.asarray(pd.isna(column.values))
    for kind, found, message in (
        ("missing", kinds == Kind.MISSING, _BLANKED[Kind.MISSING]),
        ("unreadable", kinds > Kind.MISSING, _BLANKED[usual]),
    ):
        if len(at := np.flatnonzero(lost & found)):
            example = " ".join(text[int(at[0])].as_py().split())[:30]
            example = tr("'{text}' and the like", text=example) if len(at) > 1 else f"'{example}'"
            said = tr(message, name=name, rows=cells.grid.name(rows[at]), text=example)
            column.notes.append(Note(kind, said, tuple(at.tolist())))
    return column


def _shared_label(text: Strings, kinds: Kinds) -> str | None:
    """The 'pH:' of a column in which every cell is like 'pH:6.82'."""
    first = text[0].as_py() if kinds[0] == Kind.TEXT else ""
    found = re.match(r"\s*([^\W\d][\w ]{0,40}[:=]) *[-+]?\.?\d", first)
    if found and pc.all(pc.starts_with(trim(text), found[1])).as_py():
        return found[1]
    return None


def _words(text: Strings, empty: Mask, name: str) -> ParsedColumn:
    if months := dates.read_months(text, empty, name):
        return months
    text = pc.replace_substring(pc.if_else(pa.array(empty), None, text), "\u00a0", " ")
    return ParsedColumn(name, pd.array(text.to_pandas(), dtype="str"))


def finish_numbers(columns: list[ParsedColumn], grid: Grid, decimal: str | None) -> str:
    """Settle the decimal mark, which takes the whole table, then apply prefixes. Gives the mark."""
    numeric = [column for column in columns if column.digits is not None]
    mark = settle_marks(numeric, grid, decimal)
    for column in numeric:
        for values in (column.values, column.uncertainty):
            if column.powers is not None and values is not None:
                _shift(values, column.powers)
        column.notes += placeholders(column.name, column.values)
    return mark


def _shift(values: Array, powers: Array) -> None:
    """Move the decimal point, so that 1.1 kHz is exactly 1100 Hz."""
    for k in np.flatnonzero((powers != 0) & np.isfinite(values)):
        values[k] = Decimal(str(values[k])).scaleb(int(powers[k]))
    values[np.isinf(values)] = np.nan


def placeholders(name: str, values: Array) -> list[Note]:
    """A remark on a lowest value such as -999 that lies far from all the others."""
    low = np.fmin.reduce(values)
    if low not in _PLACEHOLDERS or ((values > low) & (values < low / 2)).any():
        return []
    said = tr(
        "Kept {low:g} in '{name}' as a number, though it may mean 'missing'.", low=low, name=name
    )
    return [Note("placeholder", said, tuple(np.flatnonzero(values == low).tolist()))]
