"""Workbooks (xlsx, xls, ods) -> a Grid for each sheet, by python-calamine."""

import datetime as dt
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from fitcore.data.reading.archive import check_archive
from fitcore.data.reading.assembly import Choices, NoTableError, assemble
from fitcore.data.reading.grid import Grid, from_columns
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.table import Table
from fitcore.data.reading.text import read_text
from fitcore.text.errors import FitError, ReadError
from fitcore.text.notes import Alternative, Note

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes, sheet: str | int | None, choices: Choices) -> Table:
    """The sheet given by name or position, or else the first that holds a real table."""
    with _explained():
        if data.startswith(_ZIP):
            check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        about = [item for item in book.sheets_metadata if item.typ == SheetTypeEnum.WorkSheet]
    names = tuple(item.name for item in about)
    if sheet is not None:
        name = names[sheet] if isinstance(sheet, int) and 0 <= sheet < len(names) else sheet
        if name not in names:
            raise ReadError(f"There is no sheet '{sheet}'. Choose from: {', '.join(names)}.")
        return replace(_table(book, str(name), choices), sheet=str(name), sheets=names)
    tables: dict[str, Table] = {}
    for item in sorted(about, key=lambda item: item.visible != SheetVisibleEnum.Visible):
        try:
            tables[item.name] = _table(book, item.name, choices)
        except NoTableError:
            continue
        if _worth(tables[item.name])[0]:
            break
    if not tables:
        raise ReadError(
            "No sheet of this workbook has a table of numbers. If its cells are formulas, "
            "open and save it in a spreadsheet program, so that their results are stored."
        )
    name = max(tables, key=lambda name: _worth(tables[name]))
    notes = tables[name].notes
    if len(names) > 1:
        following = names[(names.index(name) + 1) % len(names)]
        other = Alternative(f"Read '{following}'", {"sheet": following})
        notes = (Note("sheet", f"Read the sheet '{name}', one of {len(names)}.", (), other), *notes)
    return replace(tables[name], notes=notes, sheet=name, sheets=names)


def _table(book: CalamineWorkbook, name: str, choices: Choices) -> Table:
    grid = _grid(book, name)
    try:
        return assemble(grid, choices)
    except NoTableError:
        # A CSV file that was opened with the wrong separator has each line in one cell.
        lines = grid.text.fill_null("").to_pylist() if grid.width == 1 else []
        if not any(map(str.strip, lines)):
            raise
        return read_text("\n".join(lines).encode(errors="replace"), None, choices)


def _worth(table: Table) -> tuple[bool, int]:
    numbers = table.frame.select_dtypes(["number", "datetime"])
    return int((numbers.count() >= 3).sum()) >= 2, int(numbers.count().sum())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (FitError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise ReadError("The workbook has a password. Save a copy without one.") from error
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise ReadError(
            "The file is damaged, or is not a workbook. Save it again as xlsx or CSV."
        ) from error


def _grid(book: CalamineWorkbook, name: str) -> Grid:
    with _explained():
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        above = (sheet.start or (0, 0))[0]
        check_shape(above + sheet.height, sheet.width)
        rows = sheet.to_python(preserve_errors=True)
    # Empty rows above are kept, so that notes count rows as the spreadsheet does.
    columns = [[""] * above + list(map(_text, column)) for column in zip(*rows, strict=True)]
    return from_columns(columns, "sheet row")


def _text(cell: object) -> str:
    """A cell as text that reads back to exactly the same value."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, dt.timedelta):
        minutes, seconds = divmod(abs(cell.total_seconds()), 60)
        sign = "-" if cell.days < 0 else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(getattr(cell, "value", cell))
