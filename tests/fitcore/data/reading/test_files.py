"""Encodings, workbooks, limits, and what is not a table."""

import datetime as dt
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from fitcore.data.reading import limits, parse_table, read_table
from fitcore.text.errors import ReadError

ROWS = [["t", "v"], [1, 0.1 + 0.2], [2, 1.234], [3, -2.5e-9]]
EXACT = [["t", "v"], [1, 0.3], [2, 1.234], [3, -2.5e-9]]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    pd.DataFrame(rows).to_excel(saved := io.BytesIO(), engine="odf", header=False, index=False)
    return saved.getvalue()


def rezipped(data, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "ΔT (°C)"),
        ("utf-8-sig", "Größe"),
        ("utf-16", "温度"),
        ("cp1252", "Länge (µm)"),
        ("gb18030", "电压（伏特）"),
        ("big5hkscs", "時間與溫度"),
    ],
)
def test_encodings(encoding, name):
    table = read_table(f"t,{name}\r\n1,2.5\r\n2,3.5\r\n".encode(encoding))
    assert table.frame.to_dict("list") == {"t": [1, 2], name: [2.5, 3.5]}
    assert table.encoding == encoding


def test_an_encoding_can_be_chosen():
    data = "t,длина\n1,2.5\n".encode("cp1251")
    assert list(read_table(data, encoding="cp1251").frame) == ["t", "длина"]
    for wrong in ("utf-8", "no such", "zlib"):
        with pytest.raises(ReadError, match="another encoding"):
            read_table(data, encoding=wrong)


@pytest.mark.parametrize(
    ("write", "rows"), [(lambda r: xlsx(Data=r), EXACT), (xls, ROWS), (ods, ROWS)]
)
def test_workbook_numbers_are_exact(write, rows):
    table = read_table(write(rows))
    assert [list(table.frame), *table.frame.to_numpy().tolist()] == rows
    assert table.notes == ()


def test_the_sheet_with_a_table_is_chosen():
    data = xlsx(Empty=[], Notes=[["By", "us"], ["Room", 12]], Data=EXACT, More=[["a"], [7], [8]])
    table = read_table(data)
    assert (table.sheet, table.sheets) == ("Data", ("Empty", "Notes", "Data", "More"))
    assert list(read_table(data, **table.notes[0].alternative.options).frame["a"]) == [7, 8]
    assert read_table(data, sheet=3).sheet == "More"
    with pytest.raises(ReadError, match="no sheet 'Other'"):
        read_table(data, sheet="Other")


def test_workbook_dates_times_and_errors():
    day = dt.datetime(2024, 3, 4, 10, 30)
    rows = [
        [],
        ["day", "v", "clock", "span"],
        [day, "#DIV/0!", dt.time(0, 1, 30), dt.timedelta(hours=30)],
        [day.date(), 2, dt.time(0, 2), dt.timedelta(seconds=1.5)],
    ]
    table = read_table(xlsx(Data=rows))
    assert table.header == 2
    assert table.frame.fillna({"v": -1}).to_dict("list") == {
        "day": [day, dt.datetime(2024, 3, 4)],
        "v": [-1, 2],
        "clock": [90, 120],
        "span": [108_000, 1.5],
    }


def test_csv_lines_in_one_column_of_a_sheet_are_split():
    table = read_table(xlsx(Data=[["t;v"], ["1;2,5"], ["2;3,5"]]))
    assert table.frame.to_dict("list") == {"t": [1, 2], "v": [2.5, 3.5]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "image"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "image"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        (xlsx(Notes=[["only words"]]), "No sheet"),
        ("no/such/file.csv", "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_table(data, cause):
    with pytest.raises(ReadError, match=cause):
        read_table(data)


def test_size_limits(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(ReadError, match="100 MB"):
        read_table(path)
    with pytest.raises(ReadError, match="2,000,000"):
        parse_table("y\n" + "1\n" * (limits.MAX_ROWS + 1))


def test_a_workbook_that_unpacks_too_large_is_refused():
    with zipfile.ZipFile(saved := io.BytesIO(xlsx(Data=EXACT)), "a") as archive:
        archive.writestr("xl/padding.xml", b"")
        archive.getinfo("xl/padding.xml").file_size = limits.MAX_UNPACKED
    with pytest.raises(ReadError, match="500 MB"):
        read_table(saved.getvalue())


@pytest.mark.parametrize("far", [b"XFD4", b"ALL1048576", b"B99999999"])
def test_a_vast_sparse_sheet_is_refused(far):
    with pytest.raises(ReadError, match="limit"):
        read_table(rezipped(xlsx(Data=EXACT), lambda xml: xml.replace(b'"B4"', b'"%b"' % far)))


def test_a_vast_repeated_ods_row_is_refused():
    many = b'<table:table-row table:number-rows-repeated="999999999">'
    with pytest.raises(ReadError, match="limit"):
        read_table(rezipped(ods(ROWS), lambda xml: xml.replace(b"<table:table-row>", many)))
