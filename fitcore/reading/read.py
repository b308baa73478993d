"""The ways in: a file, a pasted text, one typed cell."""

import io
import math
from pathlib import Path
from typing import Any

import pandas as pd

from fitcore.errors import ReadError
from fitcore.reading.table import Table

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5hkscs")
SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "spaces"}


def read_table(source: str | Path | bytes, **options: Any) -> Table:
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    return parse_table(data.decode("utf-8-sig", "replace"), **options)


def parse_table(text: str, **options: Any) -> Table:
    try:
        frame = pd.read_csv(io.StringIO(text), sep=r"\s*[,;\t]\s*|\s+(?=[-\d])", engine="python")
        frame = frame.astype(dict.fromkeys(frame.select_dtypes("number"), float))
    except ValueError as error:
        raise ReadError("No table of numbers was found.") from error
    return Table(frame, (), "utf-8", ",", ".", 1)


def read_cell(text: str, kind: str = "number", **options: Any) -> Any:
    try:
        return pd.Timestamp(text) if kind == "date" else float(text.strip() or math.nan)
    except ValueError as error:
        raise ReadError(f"'{text}' is not a {kind}.") from error
