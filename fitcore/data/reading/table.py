"""What reading gives back."""

from dataclasses import dataclass

import pandas as pd

from fitcore.text import Note

# Kinds of note, by what they say of the values. Any other kind only describes the source.
_CHANGED = {"clock", "date", "dates", "flag", "months", "negative", "percent", "prefix", "zone"}
_LEFT_OUT = {"missing", "short", "skipped", "stray", "tables", "unreadable"}
_IN_DOUBT = {"decimal", "hidden", "lengths", "placeholder", "separator", "text", "years"}


def changes_values(note: Note) -> bool:
    """Whether a note from reading says that values were changed, left out or are in doubt."""
    return note.kind in _CHANGED | _LEFT_OUT | _IN_DOUBT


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
