"""Workbooks (xlsx, xls, ods) -> a Grid for each sheet, by python-calamine."""

import datetime as dt
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from fitcore.data.reading.assembly import NoTableError, Overrides, assemble
from fitcore.data.reading.formats.archive import check_archive, hidden_and_merged
from fitcore.data.reading.formats.text import read_text
from fitcore.data.reading.grid import Grid, from_columns
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.table import Table
from fitcore.text import Alternative, FitError, Note, ReadError, joined, tr, tr_later

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_DURATION = re.compile(r"(-?)PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes, sheet: str | int | None, overrides: Overrides) -> Table:
    """The sheet given by name or position, or else the first that holds a real table."""
    with _explained():
        if data.startswith(_ZIP):
            check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        about = [item for item in book.sheets_metadata if item.typ == SheetTypeEnum.WorkSheet]
    read = partial(_table, book, data, overrides)
    names = tuple(item.name for item in about)
    if sheet is not None:
        name = names[sheet] if isinstance(sheet, int) and 0 <= sheet < len(names) else sheet
        if name not in names:
            said = tr_later("There is no sheet '{name}'. Choose from: {names}.")
            raise ReadError(tr(said, name=sheet, names=joined(names)))
        return replace(read(str(name)), sheet=str(name), sheets=names)
    tables: dict[str, Table] = {}
    for item in sorted(about, key=lambda item: item.visible != SheetVisibleEnum.Visible):
        try:
            tables[item.name] = read(item.name)
        except NoTableError:
            continue
        if _worth(tables[item.name])[0]:
            break
    if not tables:
        raise ReadError(
            tr(
                "No sheet of this workbook has a table of numbers. If its cells are "
                "formulas, open and save it in a spreadsheet program, so that their results "
                "are stored."
            )
        )
    name = max(tables, key=lambda name: _worth(tables[name]))
    notes = tables[name].notes
    if len(names) > 1:
        following = names[(names.index(name) + 1) % len(names)]
        other = Alternative(tr("Read '{name}'", name=following), {"sheet": following})
        said = tr("Read the sheet '{name}', one of {count}.", name=name, count=len(names))
        notes = (Note("sheet", said, (), other), *notes)
    return replace(tables[name], notes=notes, sheet=name, sheets=names)


def _table(book: CalamineWorkbook, data: bytes, overrides: Overrides, name: str) -> Table:
    grid, hidden = _grid(book, data, name)
    try:
        table = assemble(grid, overrides)
    except NoTableError:
        # A CSV file that was opened with the wrong separator has each line in one cell.
        lines = grid.text.fill_null("").to_pylist() if grid.width == 1 else []
        if not any(map(str.strip, lines)):
            raise
        table = read_text("\n".join(lines).encode(errors="replace"), None, overrides)
    if not hidden:
        return table
    said = tr("Read {rows} too, which the workbook hides.", rows=grid.name(hidden))
    return replace(table, notes=(*table.notes, Note("hidden", said)))


def _worth(table: Table) -> tuple[bool, int]:
    """Whether the table has two columns of at least three numbers, and how many it has in all."""
    numbers = table.frame.select_dtypes(["number", "datetime"])
    return int((numbers.count() >= 3).sum()) >= 2, int(numbers.count().sum())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (FitError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise ReadError(tr("The workbook has a password. Save a copy without one.")) from error
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise ReadError(
            tr("The file is damaged, or is not a workbook. Save it again as xlsx or CSV.")
        ) from error


def _grid(book: CalamineWorkbook, data: bytes, name: str) -> tuple[Grid, list[int]]:
    """The sheet's cells, and those of its hidden rows that hold anything."""
    with _explained():
        hidden, merged = hidden_and_merged(data, name) if data.startswith(_ZIP) else ([], None)
        sheet = book.get_sheet_by_name(name, load_merged_cells=merged is None)
        above, left = sheet.start or (0, 0)
        check_shape(above + sheet.height, sheet.width)
        # Empty rows above are kept, so that notes count rows as the spreadsheet does.
        rows: list[list[Any]] = [[""] * sheet.width] * above + sheet.to_python(preserve_errors=True)
        if merged is None:
            merged = [(a[0], b[0], a[1]) for a, b in sheet.merged_cell_ranges or ()]
    for top, bottom, column in merged:
        if top < len(rows) and 0 <= column - left < sheet.width:
            _fill_down(rows, top, bottom, column - left)
    columns = list(map(_with_durations, zip(*rows, strict=True)))
    grid = from_columns([list(map(_text, c)) for c in columns], "sheet row", decimal_points=False)
    stored = np.array([[isinstance(cell, float | int) for cell in c] for c in columns], dtype=bool)
    filled = [k for span in hidden for k in span[: max(len(rows) - span.start, 0)] if any(rows[k])]
    return replace(grid, stored=stored), filled


def _fill_down(rows: list[list[Any]], top: int, bottom: int, column: int) -> None:
    """Give a merged cell to each of its rows, unless it is a name above the numbers."""
    if rows[top][column] != "" and not all(isinstance(cell, str) for cell in rows[top]):
        for k in range(top + 1, min(bottom + 1, len(rows))):
            if rows[k][column] != "":
                break
            rows[k][column] = rows[top][column]


def _with_durations(column: tuple[Any, ...]) -> tuple[Any, ...]:
    """Excel counts days from 1900, so elapsed times past 24 hours arrive as dates in that year."""
    years = {cell.year for cell in column if isinstance(cell, dt.date)}
    if years != {1900} or not any(isinstance(cell, dt.time | dt.datetime) for cell in column):
        return column

    def elapsed(day: dt.date) -> dt.timedelta:
        moment = day if isinstance(day, dt.datetime) else dt.datetime.combine(day, dt.time())
        return moment - dt.datetime(1899, 12, 31 if day.month < 3 else 30)  # Excel's 29 February

    return tuple(elapsed(cell) if isinstance(cell, dt.date) else cell for cell in column)


def _text(cell: object) -> str:
    """A cell as text that reads back to exactly the same value."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, dt.timedelta):
        minutes, seconds = divmod(abs(cell.total_seconds()), 60)
        sign = "-" if cell.days < 0 else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    if isinstance(cell, str) and (span := _ODS_DURATION.fullmatch(cell)):
        return span.expand(r"\1\2:\3:\4")
    return str(getattr(cell, "value", cell))
