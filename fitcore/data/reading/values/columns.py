"""One column of the block -> floats, datetimes or text, with notes on what that took."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fitcore.arrays import Array, Index, Mask
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.strings import Strings, holds, matches, replace, trim
from fitcore.data.reading.values import marks
from fitcore.data.reading.values.cells import (
    CLOCK,
    DATE,
    DRESSED,
    EMPTY,
    MEASURE,
    MISSING,
    NUMBER,
    TEXT,
    Cells,
    Kinds,
    read_cells,
)
from fitcore.data.reading.values.dates import MONTH_NAME, month_numbers, read_clock, read_dates
from fitcore.data.reading.values.numerals import undress, values_of
from fitcore.data.units import conversions, unit_of
from fitcore.text import Note, tr, tr_later

# Dropping one of these from a few cells would change their size.
_MULTIPLIER = re.compile(r"[kKMBGTmunpµμeExX%‰]|bn|mn|[万亿千百].*|(?i:thousand|[mb]illion|pi|π)s?")
# On a few cells, these are a mistyped 0 or 1.
_DIGIT_LOOKALIKE = re.compile("[OoIl]+")
_PLACEHOLDERS = (-9.99, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -99999.0)
_DAY = 86_400
_BLANKED = {
    MISSING: tr_later("Left '{name}' empty on {rows}: {text}, marked as missing."),
    NUMBER: tr_later("Left '{name}' empty on {rows}: {text}, not a number like the rest."),
    CLOCK: tr_later("Left '{name}' empty on {rows}: {text}, not a time like the rest."),
    DATE: tr_later("Left '{name}' empty on {rows}: {text}, not a date like the rest."),
}
_NEGATIVES = {
    r"\D*\(.*\)": tr_later("Read the numbers in brackets in '{name}' as negative."),
    r"- .*|.*-": tr_later("Read the numbers beside a dash in '{name}' as negative."),
}


@dataclass
class Column:
    """`bare` holds a numeric column's numerals, until its decimal mark is settled.

    `powers` are the powers of ten that then bring each value to the column's unit.
    """

    name: str
    values: Any
    notes: list[Note] = field(default_factory=list)
    bare: Strings | None = None
    spread: Array | None = None
    powers: Array | None = None
    dayfirst: bool | None = None
    is_clock: bool = False


def read_column(cells: Cells, index: int, rows: Index, name: str, dayfirst: bool | None) -> Column:
    kinds, text = cells.kinds[index][rows], cells.grid.column(index, rows)
    values, notes = cells.values[index][rows], []
    if label := _shared_label(text, kinds):
        text = replace(trim(text), "^[^:=]*[:=] *", "")
        kinds, values = read_cells(text)
        said = tr(
            "Read the numbers in '{name}' without their label '{label}'.", name=name, label=label
        )
        notes.append(Note("unit", said))
    plain = bool((kinds == NUMBER).all())
    count = np.eye(8, dtype=int)[NUMBER] if plain else np.bincount(kinds, minlength=8)
    numbers = count[NUMBER] + count[DRESSED] + count[MEASURE]
    most = max(numbers, count[DATE], count[CLOCK])
    if not plain or holds(text, " ") or holds(text, "\t"):
        text = trim(text)
    if most < max(count[TEXT], 1):
        column = _words(text, kinds == EMPTY, name)
        if 4 * most > count[TEXT]:
            said = tr("Kept '{name}' as text: most of its cells are not numbers.", name=name)
            column.notes.append(Note("text", said))
        return column
    if most == numbers and (coded := _coded_dates(text, values, name)):
        column = coded
    elif most == numbers:
        column = Column(name, values, notes, bare=text)
        dressed = (kinds == DRESSED) | (kinds == MEASURE)
        if dressed.any() and not _undress(column, text, dressed):
            return _words(text, kinds == EMPTY, name)
        if cells.grid.typed is not None:
            column.bare = pc.if_else(pa.array(cells.grid.typed[index][rows]), None, column.bare)
    elif most == count[DATE]:
        column = _dates(text, name, dayfirst)
    else:
        column = _clock(text, name)
    if not plain or column.bare is None:
        lost = np.asarray(pd.isna(column.values))
        sort = NUMBER if column.bare is not None else CLOCK if column.is_clock else DATE
        for found, kind, why in (
            (kinds == MISSING, "missing", MISSING),
            (kinds > MISSING, "unreadable", sort),
        ):
            column.notes += _blanked(
                cells.grid, rows, text, lost & found, name, kind, _BLANKED[why]
            )
    return column


def _shared_label(text: Strings, kinds: Kinds) -> str | None:
    """The 'pH:' of a column in which every cell is like 'pH:6.82'."""
    first = text[0].as_py() if kinds[0] == TEXT else ""
    found = re.match(r"\s*([^\W\d][\w ]{0,40}[:=]) *[-+]?\.?\d", first)
    if found and pc.all(pc.starts_with(trim(text), found[1])).as_py():
        return found[1]
    return None


def settle_marks(columns: list[Column], grid: Grid, decimal: str | None) -> str:
    """Read each doubtful 1,250 one way or the other, and give the table's decimal mark."""
    numeric = [column for column in columns if column.bare is not None]
    sure = grid.points or grid.separator == ","
    mark = decimal or "."
    if not sure or decimal == "," or any(holds(column.bare, ",") for column in numeric):
        surveys = [marks.survey(column.bare) for column in numeric]
        guess, proved = marks.table_mark(surveys, grid.separator)
        mark = decimal or guess
        for column, survey in zip(numeric, surveys, strict=True):
            if grid.points and "," not in survey.held:
                continue
            column.notes += marks.settle(
                column.bare,
                column.values,
                survey,
                column.name,
                mark,
                given=decimal is not None,
                sure=sure or proved,
            )
    for column in numeric:
        for values in (column.values, column.spread):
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


def _blanked(
    grid: Grid, rows: Index, text: Strings, found: Mask, name: str, kind: str, message: str
) -> list[Note]:
    at = np.flatnonzero(found)
    if not len(at):
        return []
    example = " ".join(text[int(at[0])].as_py().split())[:30]
    example = tr("'{text}' and the like", text=example) if len(at) > 1 else f"'{example}'"
    said = tr(message, name=name, rows=grid.name(rows[at]), text=example)
    return [Note(kind, said, tuple(at.tolist()))]


def _undress(column: Column, text: Strings, dressed: Mask) -> bool:
    """Take off currency signs and units. False if they are too varied to be units at all."""
    name = column.name
    text = text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    numerals = undress(text.filter(dressed))
    column.bare = pc.replace_with_mask(text, pa.array(dressed), numerals.bare)
    signs = pc.binary_join_element_wise(numerals.money, numerals.unit, "")
    counts = {
        item["values"]: item["counts"]
        for item in signs.value_counts().to_pylist()
        if item["values"]
    }
    total = int(np.isfinite(column.values).sum())
    unit, powers = conversions(counts, unit_of(name))
    if powers:
        _convert(column, dressed, np.array(signs), unit, powers)
    elif counts:
        sign = _shared_sign(counts, total, unit_of(name))
        if sign is None:
            return False
        column.values[np.flatnonzero(dressed)[~np.isin(np.array(signs), ["", sign])]] = np.nan
        if sign == "%":
            said = tr(
                "Read the numbers in '{name}' without their '%': 5% is 5, not 0.05.", name=name
            )
            column.notes.append(Note("percent", said))
        elif sign:
            said = tr("Read the numbers in '{name}' without their '{sign}'.", name=name, sign=sign)
            column.notes.append(Note("unit", said))
    if len(flagged := np.flatnonzero(dressed)[matches(numerals.flag, ".+")]):
        example = text[int(flagged[0])].as_py()
        said = tr(
            "Read the marked numbers in '{name}', such as {example}, without their marks.",
            name=name,
            example=example,
        )
        column.notes.append(Note("flag", said))
    for pattern, message in _NEGATIVES.items():
        if matches(text.filter(dressed), pattern).any():
            column.notes.append(Note("negative", tr(message, name=name)))
    if matches(numerals.spread, ".+").any():
        column.spread = np.full(len(text), np.nan)
        column.spread[dressed] = values_of(numerals.spread)
        column.notes.append(
            Note("spread", tr("Moved what follows ± in '{name}' to its own column.", name=name))
        )
    column.bare = pc.if_else(pa.array(np.isnan(column.values)), None, column.bare)
    return True


def _convert(column: Column, dressed: Mask, signs: Any, unit: str, powers: dict[str, int]) -> None:
    """A number with no unit is kept only if it is zero, or if nothing leaves its unit in doubt."""
    bare = 0 if unit_of(column.name) or not unit else np.nan
    column.powers = np.full(len(dressed), bare, dtype=float)
    column.powers[dressed] = pd.Series(signs).map({**powers, "": bare})
    column.values[np.isnan(column.powers) & (column.values != 0)] = np.nan
    column.powers = np.nan_to_num(column.powers)
    sign, power = next((item for item in powers.items() if item[1]), (unit, 0))
    size = f"{10.0**power:g} {unit}".strip()
    said = tr(
        "Put the numbers in '{name}' on one scale: 1 {sign} is {size}.",
        name=column.name,
        sign=sign,
        size=size,
    )
    column.notes.append(Note("prefix", said))


def _shared_sign(counts: dict[str, int], total: int, stated: str | None) -> str | None:
    """The one unit or currency that may be dropped: '' for none, None if the cells are labels."""
    sign = stated if stated and stated in counts else max(counts, key=counts.__getitem__)
    usual = 2 * counts[sign] > total
    if len(counts) > 2 and not usual and 2 * sum(counts.values()) > total:
        return None
    if sign == stated or counts[sign] == total or (usual and sign in ("%", "‰", "m")):
        return sign
    if _MULTIPLIER.fullmatch(sign):
        return None if usual else ""
    return sign if usual or not (stated or _DIGIT_LOOKALIKE.fullmatch(sign)) else ""


def _words(text: Strings, empty: Mask, name: str) -> Column:
    if matches(text.slice(0, 1), MONTH_NAME)[0] and (matches(text, MONTH_NAME) | empty).all():
        months = month_numbers(text)
        if (np.diff(months) % 12 == 1).all():
            months = months[0] + np.arange(len(months))
        said = tr("Read the months in '{name}' as numbers, with January as 1.", name=name)
        return Column(name, months, [Note("months", said)])
    text = pc.replace_substring(pc.if_else(pa.array(empty), None, text), "\u00a0", " ")
    return Column(name, pd.array(text.to_pandas(), dtype="str"))


def _coded_dates(text: Strings, values: Array, name: str) -> Column | None:
    """Numbers in a column named as a date: 20240301, or a spreadsheet's count of days."""
    if not re.fullmatch(r"(?i)(\w+[ _])?(date|datum|fecha|日期)([ _/]?time)?", name):
        return None
    known = values[~np.isnan(values)]
    if matches(text.drop_null(), r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])").all():
        column = _dates(replace(text, r"^(\d{4})(\d\d)", r"\1-\2-"), name, None)
        said = tr("Read the numbers in '{name}' as dates: year, month and day.", name=name)
    elif ((known > 30_000) & (known < 50_000)).all():
        milliseconds = np.rint(values * _DAY * 1000).astype("m8[ms]")
        column = Column(name, np.datetime64("1899-12-30", "us") + milliseconds)
        said = tr(
            "Read the numbers in '{name}' as dates: a spreadsheet's count of days, in which 45292 "
            "is 1 January 2024.",
            name=name,
        )
    else:
        return None
    column.notes.append(Note("date", said))
    return column


def _dates(text: Strings, name: str, dayfirst: bool | None) -> Column:
    dates = read_dates(text, name, dayfirst)
    return Column(name, dates.moments, dates.notes, dayfirst=dates.dayfirst)


def _clock(text: Strings, name: str) -> Column:
    values, seconds = read_clock(text)
    said = tr("Read the times in '{name}' as seconds: 0:01:30 is 90.", name=name)
    if not seconds:
        said = tr(
            "Read the times in '{name}' so that 1:30 is 90 (minutes if it is h:mm, seconds if it "
            "is m:ss).",
            name=name,
        )
    notes = [Note("clock", said)]
    day, known = _DAY if seconds else _DAY // 60, np.flatnonzero(np.isfinite(values))
    steps = np.diff(values[known])
    midnight = steps < -0.75 * day
    if midnight.any() and (midnight | (steps >= 0)).all() and values[known].max() < day:
        values[known[1:]] += day * np.cumsum(midnight)
        said = tr("The times in '{name}' pass midnight, and count on from there.", name=name)
        notes.append(Note("clock", said))
    return Column(name, values, notes, is_clock=True)
