"""What calamine cannot say of a zipped workbook: its size before it is loaded, and hidden rows."""

import html
import io
import re
import zipfile
from collections.abc import Iterator

from fitcore.data.reading.limits import check_bytes, check_shape
from fitcore.text import ReadError, tr

_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>]*(?<!/)>""")
_ROW = re.compile(rb"""[<:]row\s[^<>]*?\br=["'](\d{1,18})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*)?/?>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")
_HIDDEN_ROW = re.compile(rb"""[<:]row(\s[^<>]*?\bhidden=["'](?:1|true)[^<>]*)>""")

Merged = list[tuple[int, int, int]]  # first row, last row, column


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        check_bytes(sum(m.file_size for m in members), unpacked=True)
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise ReadError(
                tr(
                    "This is a zip archive or a document, not an xlsx or ods workbook. "
                    "Unpack it, or save the table as xlsx or CSV."
                )
            )
        # Reading each member to its end also shows up one that understates its size.
        for member in members:
            check = _check_ods if member.filename == "content.xml" else _check_xlsx
            check(_chunks(archive, member))


def hidden_and_merged(data: bytes, sheet: str) -> tuple[list[range], Merged | None]:
    """A sheet's hidden rows, and its merged cells where calamine does not read them (ods)."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {member.filename: member for member in archive.infolist()}
        if "content.xml" in members:
            return _ods_layout(_chunks(archive, members["content.xml"]), sheet)
        link = _look_up(archive.read("xl/workbook.xml"), "name", sheet, "id")
        path = _look_up(archive.read("xl/_rels/workbook.xml.rels"), "Id", link, "Target")
        member = members.get("xl/" + path.removeprefix("/xl/"))
        if member is None:
            return [], None
        parts = (part for part in _chunks(archive, member) if b"hidden=" in part)
        numbers = (_attribute(tag, "r") for part in parts for tag in _HIDDEN_ROW.findall(part))
        return [range(int(number) - 1, int(number)) for number in numbers if number], None


def _attribute(tag: bytes, name: str) -> str:
    found = re.search(rf"""[\s:]{name}=(["'])(.*?)\1""".encode(), tag)
    return html.unescape(found[2].decode()) if found else ""


def _look_up(xml: bytes, key: str, value: str, wanted: str) -> str:
    """One attribute of the first tag that has this value for another."""
    tags = (tag for tag in xml.split(b"<") if _attribute(tag, key) == value)
    return _attribute(next(tags, b""), wanted)


def _ods_layout(chunks: Iterator[bytes], sheet: str) -> tuple[list[range], Merged]:
    hidden, merged, inside = [], [], False
    for tag, attributes, rows, column in _ods_tags(chunks):
        if tag == b"table":
            inside = _attribute(attributes, "name") == sheet
        elif inside and re.search(rb"""visibility=["'](?:collapse|filter)""", attributes):
            hidden.append(rows)
        elif inside and b"rows-spanned" in attributes:
            span = int(_attribute(attributes, "number-rows-spanned"))
            merged.append((rows.start, rows.start + span - 1, column - 1))
    return hidden, merged


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's bytes, cut only between tags."""
    with archive.open(member) as stream:
        rest = b""
        while more := stream.read(2**20):
            whole, end, rest = (rest[-(2**20) :] + more).rpartition(b">")
            yield whole + end


def _check_xlsx(chunks: Iterator[bytes]) -> None:
    height, columns = 0, set[int]()
    for chunk in chunks:
        height = max([height, *map(int, _ROW.findall(chunk))])
        if cells := _CELL.findall(chunk):
            letters, rows = zip(*cells, strict=True)
            height = max(height, *map(int, set(rows)))
            columns |= set(map(_column_number, set(letters)))
        check_shape(height, max(columns) - min(columns) + 1 if columns else 1)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters.upper())))


def _check_ods(chunks: Iterator[bytes]) -> None:
    width = 0
    for tag, attributes, rows, column in _ods_tags(chunks):
        if tag == b"table":
            width = 0
        elif tag != b"table-row" and b"value" in attributes:
            width = max(width, column)
            check_shape(rows.stop, width)


def _ods_tags(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bytes, range, int]]:
    """Each tag with its attributes, the rows that it covers, and its last column from 1."""
    rows, column = range(0), 0
    for chunk in chunks:
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeats = int(found[1]) if (found := _REPEATS.search(attributes)) else 1
            if tag == b"table":
                rows = range(0)
            elif tag == b"table-row":
                rows, column = range(rows.stop, rows.stop + repeats), 0
            else:
                column += repeats
            yield tag, attributes, rows, column
