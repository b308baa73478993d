"""The decimal mark. Only a cell like 1,250 is in doubt: its column decides, then the table."""

from dataclasses import dataclass
from itertools import chain

import pyarrow.compute as pc

from fitcore.data.reading.grid import Grid
from fitcore.data.reading.strings import Strings, any_contains, batches, matches, to_floats
from fitcore.data.reading.values.numerals import EXPONENT, GROUPED
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.text import Alternative, Note, tr, tr_later

_OTHER = {",": ".", ".": ","}
_BOTH = tr_later("'{name}' has both decimal points and decimal commas; both were read as such.")
# By the mark, and whether it is the decimal one.
_READINGS = {
    (",", True): tr_later("In '{name}', read {text} as {value}: the comma is the decimal mark."),
    (".", True): tr_later("In '{name}', read {text} as {value}: the point is the decimal mark."),
    (",", False): tr_later("In '{name}', read {text} as {value}: the comma sets off thousands."),
    (".", False): tr_later("In '{name}', read {text} as {value}: the point sets off thousands."),
}


@dataclass(frozen=True)
class _Punctuation:
    """The marks that a column's numerals hold, and those that some cell proves to be decimal."""

    held: frozenset[str]
    proved: frozenset[str]


def settle_marks(columns: list[ParsedColumn], grid: Grid, decimal: str | None) -> str:
    """Read each doubtful 1,250 one way or the other, and give the table's decimal mark."""
    sure = grid.decimal_points or grid.separator == ","
    if sure and decimal != "," and not any(any_contains(column.digits, ",") for column in columns):
        return "."
    evidence = [_punctuation(column.digits) for column in columns]
    guess, proved = _table_mark(evidence, grid.separator)
    for column, marks in zip(columns, evidence, strict=True):
        if "," in marks.held or not grid.decimal_points:
            _settle(column, marks, decimal or guess, given=decimal is not None, sure=sure or proved)
    return decimal or guess


def _doubtful(mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}"


def _punctuation(digits: Strings) -> _Punctuation:
    held = frozenset(mark for mark in _OTHER if any_contains(digits, mark))

    def proves(batch: Strings, mark: str) -> bool:
        shown = matches(batch, rf"[-+]?\d*[{mark}]\d+{EXPONENT}|{GROUPED[_OTHER[mark]]}")
        return bool(shown.any()) and bool(
            (shown & matches(batch, ".*[.,].*") & ~matches(batch, _doubtful(".,"))).any()
        )

    # The first few cells usually settle it, so a long column is seldom scanned to its end.
    proved: set[str] = set()
    for part in chain([digits.slice(0, 64)], (batch for _, batch in batches(digits))):
        if held <= proved:
            break
        proved |= {mark for mark in _OTHER if mark not in proved and proves(part, mark)}
    return _Punctuation(held, frozenset(proved))


def _table_mark(columns: list[_Punctuation], separator: str | None) -> tuple[str, bool]:
    """The table's decimal mark, and whether anything but habit speaks for it."""
    commas, points = (sum(mark in column.proved for column in columns) for mark in ",.")
    if commas != points:
        return ("," if commas > points else "."), True
    held = frozenset[str]().union(*(column.held for column in columns))
    return ("," if separator == ";" and "," in held else "."), False


def _settle(
    column: ParsedColumn, marks: _Punctuation, decimal: str, *, given: bool, sure: bool
) -> None:
    """Put right, in place, the values whose lone mark sets off thousands.

    `decimal` is the table's mark; `given` says that the user chose it, `sure` that a point
    read as a decimal mark needs no remark.
    """
    name, digits, values = column.name, column.digits, column.values
    if len(marks.proved) == 2:
        column.note("decimal", tr(_BOTH, name=name))
    own = len(marks.proved) == 1
    undecided = len(marks.held) == 1 and not (given or sure or marks.proved)
    if own and (not given or marks.held <= marks.proved):
        decimal = next(iter(marks.proved))
    elif undecided and matches(digits, r"-?[1-9]\d\d").any():
        decimal = _OTHER[next(iter(marks.held))]  # 950 beside 1.020
    for mark in sorted(marks.held - marks.proved):
        if mark == decimal == "." and sure:
            continue
        doubtful = matches(digits, _doubtful(mark))
        if not doubtful.any():
            continue
        cells = digits.filter(doubtful)
        as_decimal, example = values[doubtful][0], cells[0].as_py()
        whole = to_floats(pc.replace_substring(cells, mark, ""))
        readings = {mark: f"{as_decimal:g}", _OTHER[mark]: f"{whole[0]:g}"}
        if mark != decimal:
            values[doubtful] = whole
        said = tr(
            _READINGS[mark, mark == decimal], name=name, text=example, value=readings[decimal]
        )
        swap = _OTHER[decimal]
        label = tr("Read {text} as {value}", text=example, value=readings[swap])
        other = Alternative(label, {"decimal": swap})
        column.notes.append(Note("decimal", said, (), None if own else other))
