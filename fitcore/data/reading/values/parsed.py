"""A column on its way into the table."""

from dataclasses import dataclass, field
from typing import Any

from fitcore.arrays import Array
from fitcore.data.reading.strings import Strings
from fitcore.text import Note


@dataclass
class ParsedColumn:
    """A column's floats, datetimes or text, with notes on how they were read.

    A column of numbers keeps their `digits` as text, until its decimal mark is settled. `powers`
    are the powers of ten that then bring each value to the column's unit. `uncertainty` is what
    followed a ± in each cell.
    """

    name: str
    values: Any
    notes: list[Note] = field(default_factory=list)
    digits: Strings = None
    powers: Array | None = None
    uncertainty: Array | None = None
    dayfirst: bool | None = None
    is_clock: bool = False

    def note(self, kind: str, text: str) -> None:
        self.notes.append(Note(kind, text))
