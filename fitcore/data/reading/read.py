"""The ways in: a file, a pasted text, one typed cell."""

import codecs
import os
import re
from dataclasses import replace
from pathlib import Path

import chardet

from fitcore.data.reading.assembly import Overrides
from fitcore.data.reading.formats.text import read_text
from fitcore.data.reading.formats.tidying import not_a_table
from fitcore.data.reading.formats.workbook import is_workbook, read_workbook
from fitcore.data.reading.limits import check_bytes
from fitcore.data.reading.table import Table
from fitcore.text import Note, ReadError, tr

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5hkscs")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\x0c\x1a"))
_LINES_OF_NUMBERS = re.compile(rb"(?:[\r\n]+(?=[^\r\n]{0,99}\d)[\t -~]{3,999}+){2}")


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
    big5: bool = False,
) -> Table:
    """Read a text file or a workbook, from its path or its bytes.

    Parameters
    ----------
    source
        A path, or a file's bytes.
    encoding, separator, decimal, dayfirst
        Each overrides a guess: a codec's name, a mark, `"."` or `","`, and the order in dates.
    header
        The row of names, counted from 1, or 0 for none.
    sheet
        A sheet's name, or its position counted from 0.
    transpose
        Whether each row is a variable.
    big5
        Whether the encoding may be guessed to be Big5, which short Western text often resembles.

    Returns
    -------
    Table
        The columns, with notes on what was skipped or assumed. What is no table raises `ReadError`.

    Examples
    --------
    >>> read_table(b"t;v\\n1;2,5\\n2;4").frame["v"].tolist()
    [2.5, 4.0]
    """
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else _load(source)
    check_bytes(len(data))
    overrides = Overrides(decimal, header, dayfirst, transpose)
    if is_workbook(data):
        return read_workbook(data, sheet, overrides)
    text = _without_strays(data, encoding)
    utf8, used = _as_utf8(text, encoding, ENCODINGS if big5 else ENCODINGS[:-1])
    table = read_text(utf8, separator, overrides)
    notes = table.notes
    if len(text) < len(data):
        notes = (Note("stray", tr("Skipped some bytes that are not text.")), *notes)
    if encoding is None and not used.startswith("utf"):
        said = tr(
            "Read the text as {used}. If the names look garbled, choose another encoding.",
            used=used,
        )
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
    """Read typed or pasted text: cells, ordered pairs, or vectors from code, which is never run.

    Parameters
    ----------
    text
        One point a line, a spreadsheet's cells, or lists of numbers.
    separator, decimal, header, dayfirst, transpose
        As for `read_table`.

    Returns
    -------
    Table
        The columns, with notes on what was skipped or assumed. What is no table raises `ReadError`.

    Examples
    --------
    >>> parse_table("(1, 6), (2, 5), (3, 7)").frame["y"].tolist()
    [6.0, 5.0, 7.0]
    """
    check_bytes(len(text))
    data = text.encode(errors="replace")
    return read_text(data, separator, Overrides(decimal, header, dayfirst, transpose))


def _load(source: str | os.PathLike[str]) -> bytes:
    try:
        check_bytes(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except ReadError:
        raise
    except (OSError, ValueError, TypeError) as error:
        raise ReadError(
            tr(
                "The file '{source}' cannot be opened. Check its path; for text that is "
                "itself the data, use parse_table.",
                source=str(source)[:80],
            )
        ) from error


def _without_strays(data: bytes, encoding: str | None) -> bytes:
    """Instruments pad their text with NUL and other control bytes. In UTF-16 those are text."""
    wide = re.match(r"(?i)utf.?(?:16|32)", encoding or "")
    if wide or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data
    if not any(byte in data for byte in _CONTROLS):
        return data
    text = data.translate(None, _CONTROLS)
    return text if _LINES_OF_NUMBERS.search(text, 0, 100_000) else data


def _as_utf8(data: bytes, encoding: str | None, candidates: tuple[str, ...]) -> tuple[bytes, str]:
    """Bytes that do not fit the encoding are refused only if it was named, and so may be wrong."""
    if not data:
        raise ReadError(tr("The file is empty. Check that it was saved."))
    errors = "strict" if encoding else "replace"
    if encoding is None:
        found = chardet.detect(
            data, max_bytes=len(data), include_encodings=candidates, compat_names=False
        )
        encoding = found["encoding"]
        if encoding is None:
            kind = found["mime_type"] or ""
            if "pdf" in kind:
                raise not_a_table(tr("This file is a PDF, not a table."))
            if "image" in kind:
                raise not_a_table(tr("This file is an image, not a table."))
            raise not_a_table(tr("This file is binary data ({kind}), not a table.", kind=kind))
    try:
        name = codecs.lookup(encoding).name
        if data.isascii() and name in ("utf-8", "cp1252"):
            return data, "utf-8"
        return data.decode(name, errors).encode(errors="replace"), name
    except (LookupError, ValueError) as error:
        raise ReadError(
            tr("The file is not {encoding} text. Choose another encoding.", encoding=encoding)
        ) from error
