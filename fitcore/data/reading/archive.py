"""Sizing up a zipped workbook before calamine lays every cell of a sheet out in memory."""

import io
import re
import zipfile
from collections.abc import Iterator

from fitcore.data.reading.limits import MAX_UNPACKED, check_bytes, check_shape
from fitcore.text.errors import ReadError

_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>]*(?<!/)>""")
_ROW = re.compile(rb"""[<:]row\s[^<>]*?\br=["'](\d{1,18})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*)?/?>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        check_bytes(sum(m.file_size for m in members), MAX_UNPACKED, "Unpacked, the workbook")
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise ReadError(
                "This is a zip archive or a document, not an xlsx or ods workbook. "
                "Unpack it, or save the table as xlsx or CSV."
            )
        # Reading each member to its end also shows up one that understates its size.
        for member in members:
            check = _check_ods if member.filename == "content.xml" else _check_xlsx
            check(_stretches(archive, member))


def _stretches(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's bytes, cut only between tags."""
    with archive.open(member) as stream:
        rest = b""
        while more := stream.read(2**20):
            whole, end, rest = (rest[-(2**20) :] + more).rpartition(b">")
            yield whole + end


def _check_xlsx(stretches: Iterator[bytes]) -> None:
    height, columns = 0, set[int]()
    for stretch in stretches:
        height = max([height, *map(int, _ROW.findall(stretch))])
        if cells := _CELL.findall(stretch):
            letters, rows = zip(*cells, strict=True)
            height = max(height, *map(int, set(rows)))
            columns |= set(map(_column_number, set(letters)))
        check_shape(height, max(columns) - min(columns) + 1 if columns else 1)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters.upper())))


def _check_ods(stretches: Iterator[bytes]) -> None:
    row = column = width = 0
    for stretch in stretches:
        for tag, attributes in _ODS_TAG.findall(stretch):
            repeats = int(found[1]) if (found := _REPEATS.search(attributes)) else 1
            if tag == b"table":
                row = width = 0
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value" in attributes:
                    width = max(width, column)
                    check_shape(row, width)
