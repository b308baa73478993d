"""Encodings, workbooks, limits, and what is not a table."""

import datetime as dt
import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from fitcore.data import parse_table, read_table
from fitcore.data.reading import limits
from fitcore.text.errors import ReadError

ROWS = [["t", "v"], [1, 0.1 + 0.2], [2, 1.234], [3, -2.5e-9]]
MERGED = [["t", "v"], [1, 5], [None, 6], [2, 7]]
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
    table = read_table(f"t,{name}\r\n1,2.5\r\n2,3.5\r\n".encode(encoding), big5="big5" in encoding)
    assert table.frame.to_dict("list") == {"t": [1, 2], name: [2.5, 3.5]}
    assert table.encoding == encoding


@pytest.mark.parametrize("name", ["T (°C)", "Durée", "c (µM)", "Höhe ± 2", "m²", "Año"])
def test_western_text_is_not_taken_for_chinese(name):
    assert list(read_table(f"t,{name}\r\n1,2.5\r\n2,3.5\r\n".encode("cp1252")).frame)[1] == name


@pytest.mark.parametrize("title", ["", "~{run~}\n", "+ADw- a+b-\n", "Lab 3\x0c\n"])
def test_ascii_needs_no_remark_on_its_encoding(title):
    table = read_table(f"{title}t,v\n1,2.5\n2,3.5\n".encode())
    assert table.encoding == "utf-8"
    assert "encoding" not in {note.kind for note in table.notes}


@pytest.mark.parametrize("stray", [b"\0" * 512, b"\x81\x8d\xff", b"\x02\x1b\x03", b"\xe6\xb8"])
@pytest.mark.parametrize("text", [b"Name %b\nt,v\n1,2.5\n2,3.5\n", b"t,v\n1,2.5\n2,3.5\n%b"])
def test_stray_bytes_do_not_stop_the_numbers(stray, text):
    assert read_table(text % stray).frame.to_dict("list") == {"t": [1, 2], "v": [2.5, 3.5]}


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


@pytest.mark.parametrize("write", [lambda rows: xlsx(Data=rows), xls, ods])
def test_stored_numbers_are_never_read_again_as_text(write):
    down = [["t", "v", "n"], [1, 1.453, "1.200"], [2, "1,95", "900"], [3, "0,5", "2.400"]]
    expected = {"t": [1, 2, 3], "v": [1.453, 1.95, 0.5], "n": [1200, 900, 2400]}
    table = read_table(write(down))
    assert table.frame.to_dict("list") == expected
    assert "read 1.200 as 1200" in str(table.notes[0])
    across = read_table(write(list(zip(*down, strict=True))), transpose=True, header=0)
    assert across.frame.to_dict("list") == expected


def test_merged_and_hidden_rows_of_an_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Empty=[], **{"R&D": MERGED})))
    book["R&D"].merge_cells("A2:A3")
    book["R&D"].row_dimensions[4].hidden = True
    book.save(saved := io.BytesIO())
    check_merged_and_hidden(saved.getvalue())


def test_merged_and_hidden_rows_of_an_ods():
    def change(xml):
        rows = xml.split(b"<table:table-row>")
        if len(rows) == 1:
            return xml
        rows[2] = rows[2].replace(b"-cell ", b'-cell table:number-rows-spanned="2" ', 1)
        hidden = b'<table:table-row table:visibility="collapse">'
        return b"<table:table-row>".join(rows[:4]) + hidden + rows[4]

    check_merged_and_hidden(rezipped(ods(MERGED), change))


def check_merged_and_hidden(data):
    table = read_table(data)
    assert table.frame.to_dict("list") == {"t": [1, 1, 2], "v": [5, 6, 7]}
    assert str(table.notes[-1]) == "Read sheet row 4 too, which the workbook hides."


def test_times_past_a_day_in_an_ods():
    def as_time(xml):
        return re.sub(
            rb'"string"[^<>]*><text:p>(PT\w+)', rb'"time" office:time-value="\1"><text:p>', xml
        )

    rows = [["t", "v"], *([f"PT{hours:02}H30M00S", hours] for hours in (0, 12, 24, 100))]
    frame = read_table(rezipped(ods(rows), as_time)).frame
    assert frame["t"].tolist() == [1800, 45_000, 88_200, 361_800]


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


@pytest.mark.parametrize(
    ("far", "span"),
    [
        (b"XFD4", "16,384 columns"),
        (b"ALL1048576", "1,048,576,000 cells"),
        (b"B99999999", "99,999,999 rows"),
    ],
)
def test_a_vast_sparse_sheet_is_refused(far, span):
    with pytest.raises(ReadError, match=f"spans {span}"):
        read_table(rezipped(xlsx(Data=EXACT), lambda xml: xml.replace(b'"B4"', b'"%b"' % far)))


def test_a_vast_repeated_ods_row_is_refused():
    many = b'<table:table-row table:number-rows-repeated="999999999">'
    with pytest.raises(ReadError, match="spans 999,999,999 rows"):
        read_table(rezipped(ods(ROWS), lambda xml: xml.replace(b"<table:table-row>", many)))
