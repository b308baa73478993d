"""What reading gives back."""

from dataclasses import dataclass

import pandas as pd

from fitcore.text import Note

_OF_VALUES = frozenset(
    [
        "clock",
        "date",
        "decimal",
        "flag",
        "hidden",
        "lengths",
        "missing",
        "months",
        "negative",
        "percent",
        "placeholder",
        "prefix",
        "separator",
        "short",
        "skipped",
        "stray",
        "tables",
        "text",
        "unreadable",
        "years",
        "zone",
    ]
)


def changes_values(note: Note) -> bool:
    """Whether a note from reading says that values were changed, left out or are in doubt."""
    return note.kind in _OF_VALUES


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of floats, datetimes or text, with what was skipped or assumed on the way.

    The other fields say how the source was read, in the form that `read_table` takes back;
    one that does not apply is None. `header` is the row of names, counted from 1 as an editor
    or a spreadsheet shows it, and 0 when there is none. A `separator` of " " is any run of spaces.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    dayfirst: bool | None = None
