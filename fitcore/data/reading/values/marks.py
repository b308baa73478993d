"""The decimal mark. Only a cell like 1,250 is in doubt: its column decides, then the table."""

from dataclasses import dataclass

import pyarrow.compute as pc

from fitcore.arrays import Array
from fitcore.data.reading.strings import Strings, holds, matches, pieces, to_floats
from fitcore.data.reading.values.numerals import EXPONENT, GROUPED
from fitcore.text import Alternative, Note, tr, tr_later

_OTHER = {",": ".", ".": ","}
# By the mark, and whether it is the decimal one.
_READINGS = {
    (",", True): tr_later("In '{name}', read {text} as {value}: the comma is the decimal mark."),
    (".", True): tr_later("In '{name}', read {text} as {value}: the point is the decimal mark."),
    (",", False): tr_later("In '{name}', read {text} as {value}: the comma sets off thousands."),
    (".", False): tr_later("In '{name}', read {text} as {value}: the point sets off thousands."),
}


@dataclass(frozen=True)
class Punctuation:
    """The marks that a column's numerals hold, and those that some cell proves to be decimal."""

    held: frozenset[str]
    proved: frozenset[str]


def _doubtful(mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}"


def survey(bare: Strings) -> Punctuation:
    held = frozenset(mark for mark in _OTHER if holds(bare, mark))

    def proves(piece: Strings, mark: str) -> bool:
        shown = matches(piece, rf"[-+]?\d*[{mark}]\d+{EXPONENT}|{GROUPED[_OTHER[mark]]}")
        return bool(shown.any()) and bool(
            (shown & matches(piece, ".*[.,].*") & ~matches(piece, _doubtful(".,"))).any()
        )

    proved: set[str] = set()
    for _, piece in pieces(bare) if held else ():
        for part in (piece.slice(0, 64), piece):
            if not held <= proved:
                proved |= {mark for mark in _OTHER if mark not in proved and proves(part, mark)}
        if held <= proved:
            break
    return Punctuation(held, frozenset(proved))


def table_mark(columns: list[Punctuation], separator: str | None) -> tuple[str, bool]:
    """The table's decimal mark, and whether anything but habit speaks for it."""
    commas, points = (sum(mark in column.proved for column in columns) for mark in ",.")
    if commas != points:
        return ("," if commas > points else "."), True
    held = frozenset[str]().union(*(column.held for column in columns))
    return ("," if separator == ";" and "," in held else "."), False


def settle(
    bare: Strings,
    values: Array,
    marks: Punctuation,
    name: str,
    decimal: str,
    *,
    given: bool,
    sure: bool,
) -> list[Note]:
    """Put right, in place, the values whose lone mark sets off thousands.

    `decimal` is the table's mark; `given` says that the user chose it, `sure` that a point
    read as a decimal mark needs no remark.
    """
    notes = []
    if len(marks.proved) == 2:
        said = tr(
            "'{name}' has both decimal points and decimal commas; both were read as such.",
            name=name,
        )
        notes.append(Note("decimal", said))
    own = len(marks.proved) == 1
    if own and (not given or marks.held <= marks.proved):
        decimal = next(iter(marks.proved))
    elif (
        not given
        and not sure
        and len(marks.held) == 1
        and not marks.proved
        and matches(bare, r"-?[1-9]\d\d").any()
    ):
        decimal = _OTHER[next(iter(marks.held))]  # 950 beside 1.020
    for mark in sorted(marks.held - marks.proved):
        if mark == decimal == "." and sure:
            continue
        doubtful = matches(bare, _doubtful(mark))
        if not doubtful.any():
            continue
        cells = bare.filter(doubtful)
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
        notes.append(Note("decimal", said, (), None if own else other))
    return notes
