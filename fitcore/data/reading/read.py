"""The ways in: a file, a pasted text, one typed cell."""

import codecs
import os
import re
from dataclasses import replace
from pathlib import Path

import chardet
import numpy as np
import pandas as pd
from pandas.api.typing import NaTType

from fitcore.data.reading.assembly import Choices
from fitcore.data.reading.cells import MISSING, classify
from fitcore.data.reading.columns import read_column, settle_marks
from fitcore.data.reading.grid import from_columns
from fitcore.data.reading.limits import check_bytes
from fitcore.data.reading.table import Table
from fitcore.data.reading.text import read_text
from fitcore.data.reading.tidying import INSTEAD
from fitcore.data.reading.workbook import is_workbook, read_workbook
from fitcore.text.errors import ReadError
from fitcore.text.notes import Note

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5hkscs")


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | int | None = None,
    dayfirst: bool | None = None,
    transpose: bool | None = None,
) -> Table:
    """Read a text file or a workbook, from its path or its bytes.

    Each keyword overrides a guess. `header` is the row of names counted from 1, or 0 for none;
    `sheet` is a name, or a position counted from 0; `transpose` says that the rows are variables.
    """
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else _load(source)
    check_bytes(len(data))
    choices = _choices(decimal, header, dayfirst, transpose)
    if is_workbook(data):
        return read_workbook(data, sheet, choices)
    data, used = _as_utf8(data, encoding)
    table = read_text(data, separator, choices)
    notes = table.notes
    if encoding is None and not used.startswith("utf"):
        said = f"Read the text as {used}. If the names look garbled, choose another encoding."
        notes = (Note("encoding", said), *notes)
    return replace(table, notes=notes, encoding=used)


def parse_table(
    text: str,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    dayfirst: bool | None = None,
    transpose: bool | None = None,
) -> Table:
    """Read typed or pasted text: cells, ordered pairs, or vectors from code, which is never run."""
    check_bytes(len(text))
    data = text.encode(errors="replace")
    return read_text(data, separator, _choices(decimal, header, dayfirst, transpose))


def read_cell(
    text: str, kind: str = "number", *, decimal: str | None = None, dayfirst: bool | None = None
) -> float | pd.Timestamp | NaTType:
    """One typed 'number' or 'date', by the same rules as a file's cells; NaN or NaT if missing."""
    cells = classify(from_columns([[text]], "cell", points=False))
    if cells.kinds[0, 0] <= MISSING:
        return pd.NaT if kind == "date" else np.nan
    column = read_column(cells, 0, np.arange(1), "", dayfirst)
    settle_marks([column], cells.grid, decimal if "," in text else None)
    value = column.values[0]
    # A unit would be dropped with no note to say so, and '5k' is not 5.
    sound = not pd.isna(value) and not re.search(r"[^\W\d_]$", text.strip())
    if kind == "date" and isinstance(value, np.datetime64) and not pd.isna(value):
        return pd.Timestamp(value)
    if kind != "date" and isinstance(value, float) and sound and column.spread is None:
        return float(value)
    example = "2024-03-18" if kind == "date" else "12.5"
    raise ReadError(f"'{text[:40]}' is not a {kind}. Type one like {example}, or leave it empty.")


def _choices(
    decimal: str | None, header: int | None, dayfirst: bool | None, transpose: bool | None
) -> Choices:
    if decimal not in (None, ".", ","):
        raise ReadError(f"{decimal!r} is not a decimal mark. Use '.' or ','.")
    if header is not None and (not isinstance(header, int | np.integer) or header < 0):
        raise ReadError(f"{header!r} is not a header row. Count from 1, or give 0 for none.")
    return Choices(decimal, None if header is None else int(header), dayfirst, transpose)


def _load(source: str | os.PathLike[str]) -> bytes:
    try:
        check_bytes(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except ReadError:
        raise
    except (OSError, ValueError, TypeError) as error:
        raise ReadError(
            f"The file '{str(source)[:80]}' cannot be opened. Check its path; "
            "for text that is itself the data, use parse_table."
        ) from error


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    if not data:
        raise ReadError("The file is empty. Check that it was saved.")
    if encoding is None:
        found = chardet.detect(
            data, max_bytes=len(data), include_encodings=ENCODINGS, compat_names=False
        )
        encoding = found["encoding"]
        if encoding is None:
            kind = found["mime_type"] or ""
            what = (
                "a PDF"
                if "pdf" in kind
                else "an image"
                if "image" in kind
                else f"binary data ({kind})"
            )
            raise ReadError(f"This file is {what}, not a table. {INSTEAD}")
    try:
        name = codecs.lookup(encoding).name
        return data if name == "utf-8" else data.decode(name).encode(errors="replace"), name
    except (LookupError, ValueError) as error:
        raise ReadError(f"The file is not {encoding} text. Choose another encoding.") from error
