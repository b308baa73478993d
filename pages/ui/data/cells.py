"""A cell's value as text to edit, and typed text as a value."""

from typing import Any, Literal

import pandas as pd

from fitcore.data import days_since, read_as, read_cell
from fitcore.text import Note
from pages.ui.session import state

Kind = Literal["number", "date", "text"]
DTYPES: dict[Kind, str] = {"number": "float64", "date": "datetime64[us]", "text": "str"}


def kind_of(column: pd.Series) -> Kind:
    kinds: dict[str, Kind] = {"M": "date", "O": "text"}
    return kinds.get(column.dtype.kind, "number")


def as_texts(column: pd.Series) -> list[str]:
    """The shortest texts that read back as exactly these values. A gap is empty."""
    kind = kind_of(column)
    timed = kind == "date" and bool((column.dropna() != column.dropna().dt.normalize()).any())

    def text(value: Any) -> str:
        if kind == "number":
            return repr(float(value)).removesuffix(".0").replace("e+", "e").replace("e-0", "e-")
        if kind == "date":
            return str(value.isoformat(" ") if timed else value.date())
        return str(value)

    return ["" if pd.isna(value) else text(value) for value in column]


def as_value(text: str, column: pd.Series) -> Any:
    """What was typed, read in the light of its column and of its file. Raises `FitError`."""
    kind = kind_of(column)
    if kind == "text":
        return text.strip()
    source = state.get().data.source
    table = source.table if source else None
    if kind == "date":
        return read_cell(text, "date", dayfirst=table.dayfirst if table else None)
    # The table shows a decimal point whatever the file used, so a typed point is always one.
    comma = table is not None and table.decimal == "," and text.rfind(",") > text.rfind(".")
    return read_cell(text, decimal="," if comma else None, beside=column)


def converted(column: pd.Series, kind: Kind) -> tuple[pd.Series, list[Note]]:
    """The column as another kind, and notes on what that changed. Raises `FitError`."""
    name, was = str(column.name), kind_of(column)
    if was == kind:
        return column, []
    if column.isna().all():
        return pd.Series(index=column.index, dtype=DTYPES[kind], name=name), []
    if kind == "text":
        return pd.Series(as_texts(column), column.index, "str", name).mask(column.isna()), []
    if was == "date":
        return (column - column.min()) / pd.Timedelta(days=1), [days_since(name, column.min())]
    values, notes = read_as(as_texts(column), kind, name)
    return values.set_axis(column.index).rename(name), notes
