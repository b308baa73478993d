"""Texts as people bring them, each with the columns that a person would read from it."""

import math

import pandas as pd
import pytest

from fitcore.errors import ReadError
from fitcore.reading import parse_table

_ = math.nan
XY = {"x": [1, 2, 3], "y": [6.5, 5, 7.25]}
AB = {"a": XY["x"], "b": XY["y"]}
ROWS = "1,6.5\n2,5\n3,7.25\n"
PAIRS = {"x": [1, 2, 3], "y": [6, 5, 7]}


def check(text, columns, **options):
    table = parse_table(text, **options)
    expected = pd.DataFrame(columns)
    expected = expected.astype(dict.fromkeys(expected.select_dtypes("number"), float))
    pd.testing.assert_frame_equal(table.frame, expected, check_exact=True)
    return table


def dates(*texts):
    return pd.to_datetime(list(texts), format="ISO8601").as_unit("us")


DIALECTS = {
    "no names": (ROWS, XY),
    "CR": ("a,b\r1,6.5\r2,5\r3,7.25", AB),
    "comma and space": ("a, b\n1, 6.5\n2, 5\n3, 7.25", AB),
    "sep line": ("sep=;\na;b\n1;6,5\n2;5\n3;7,25", AB),
    "spaces and decimal commas": ("1 6,5\n2 5\n3 7,25", XY),
    "all decimal commas": ("1,6 2,5\n2,1 3,4", {"x": [1.6, 2.1], "y": [2.5, 3.4]}),
    "quoted decimal commas": ('a,b\n1,"6,5"\n2,5\n3,"7,25"', AB),
    "space before quotes": ('"a", "b, c"\n1, "6.5"\n2, "5"', {"a": [1, 2], "b, c": [6.5, 5]}),
    "markdown": ("| a | b |\n|:--|--:|\n| 1 | 6.5 |\n| 2 | 5 |\n| 3 | 7.25 |", AB),
    "boxed": (
        "+---+---+\n| a | b |\n+---+---+\n| 1 | 6.5 |\n| 2 | 5 |\n| 3 | 7.25 |\n+---+---+",
        AB,
    ),
    "latex": ("a & b \\\\\n\\hline\n1 & 6.5 \\\\\n2 & 5 \\\\\n3 & 7.25 \\\\", AB),
    "two by two": ("1\t2\n3\t4", {"x": [1, 3], "y": [2, 4]}),
    "two by two, commas": ("1,2\n3,4", {"x": [1, 3], "y": [2, 4]}),
    "one point": ("1, 6", {"x": [1], "y": [6]}),
    "whole pairs": ("1,6\n2,5\n3,7", PAIRS),
    "replicated pairs": ("1,16\n1,15\n2,27\n2,29", {"x": [1, 1, 2, 2], "y": [16, 15, 27, 29]}),
    "pairs under a title": ("Lab 3 data\n1,6\n2,5\n3,7", PAIRS),
    "mixed separators": ("1, 6\n2 5\n3,7", PAIRS),
    "mixed tabs and spaces": ("a b\n1\t6.5\n2  5\n3 \t7.25", AB),
    "doubled tabs": ("a\tb\n1\t\t6.5\n2\t5\n3\t\t7.25", AB),
    "one column": ("3.5\n4\n7", {"y": [3.5, 4, 7]}),
    "one named column": ("Height (cm)\n3.5\nNA\n7", {"Height (cm)": [3.5, _, 7]}),
    "one column, words in name": ("Plant height\n3.5\n4\n7", {"Plant height": [3.5, 4, 7]}),
    "one column, commas": ("Länge\n1,5\n2,25\n3,1", {"Länge": [1.5, 2.25, 3.1]}),
    "one column below one": ("0,435\n0,512\n0,61", {"y": [0.435, 0.512, 0.61]}),
    "one column, thousands": ("Sales\n950\n1,250\n12,400.5", {"Sales": [950, 1250, 12400.5]}),
    "three-digit y": ("1 250\n2 480\n3 910", {"x": [1, 2, 3], "y": [250, 480, 910]}),
    "three-digit y, commas": ("1,250\n2,480\n3,910", {"x": [1, 2, 3], "y": [250, 480, 910]}),
    "trailing separators": ("a;b;\n1;6,5;\n2;5;\n3;7,25;", AB),
    "trailing commas on data": ("a,b\n1,6.5,\n2,5,\n3,7.25,", AB),
    "names with spaces": (
        "Time (s) Temp (°C)\n1 2\n3 4",
        {"Time (s)": [1, 3], "Temp (°C)": [2, 4]},
    ),
    "aligned names": (
        "Wall time   Air speed\n1   2\n3   4",
        {"Wall time": [1, 3], "Air speed": [2, 4]},
    ),
    "aligned gap": (
        "a    b    c\n1    2    3\n4         6\n7    8    9",
        {"a": [1, 4, 7], "b": [2, _, 8], "c": [3, 6, 9]},
    ),
    "labels with spaces": (
        "city a b\nNew York 1 2\nParis 3 4\nRome 5 6",
        {"city": ["New York", "Paris", "Rome"], "a": [1, 3, 5], "b": [2, 4, 6]},
    ),
    "R printout": ("  a    b\n1 1 6.50\n2 2 5.00\n3 3 7.25", {"Column 1": [1, 2, 3], **AB}),
    "R write.table": ('"a" "b"\n"1" 1 6.5\n"2" 2 5\n"3" 3 7.25', {"Column 1": [1, 2, 3], **AB}),
    "R row names": (
        "            a    b\nMazda RX4   1 6.50\nValiant     2 5.00\nMerc 240D   3 7.25",
        {"Column 1": ["Mazda RX4", "Valiant", "Merc 240D"], **AB},
    ),
    "tibble": (
        "# A tibble: 3 × 2\n      a     b\n  <dbl> <dbl>\n1     1  6.5\n2     2  5\n3     3  7.25",
        {"Column 1": [1, 2, 3], **AB},
    ),
    "open quote": ('a,b,c\n1,6.5,"hm\n2,5,ok\n3,7.25,ok\n', {**AB, "c": ["hm", "ok", "ok"]}),
}
AROUND = {
    "title": ("My lab\n\na,b\n" + ROWS, AB),
    "title only": ("Cooling of tea on 2 May\n\n" + ROWS, XY),
    "year as title": ("2024\na,b\n" + ROWS, AB),
    "settings": ("Name,Ann\nRate,100\nGain,2\nN,3\nOffset,0\na,b\n" + ROWS, AB),
    "many settings": ("".join(f"key{k},{k}\n" for k in range(40)) + "\na,b\n" + ROWS, AB),
    "long preamble": ("# a remark\n" * 700 + "a,b\n" + ROWS, AB),
    "list in a preamble": ("range = [0, 10, 20, 30]\na,b\n" + ROWS, AB),
    "comment names": ("# run 2\n# a,b\n" + ROWS, AB),
    "comment under names": ("a,b\n# warm\n" + ROWS, AB),
    "commented-out row": ("a,b\n1,6.5\n#9,9\n2,5\n3,7.25 # late", AB),
    "hash as a name": ("#,a,b\n1,1,6.5\n2,2,5\n3,3,7.25", {"#": [1, 2, 3], **AB}),
    "blank rows": ("a,b\n\n1,6.5\n\n2,5\n,\n3,7.25", AB),
    "multi-line names": ('"a\n(s)","b\n(m)"\n' + ROWS, {"a (s)": XY["x"], "b (m)": XY["y"]}),
    "units row": ("a,b\ns,m/s^2\n" + ROWS, {"a (s)": XY["x"], "b (m/s^2)": XY["y"]}),
    "one unit": ("a,b\n,[foo]\n" + ROWS, {"a": XY["x"], "b (foo)": XY["y"]}),
    "units twice": ("a (s),b\ns,-\n" + ROWS, {"a (s)": XY["x"], "b": XY["y"]}),
    "nothing in a column": ("a (s)\tb (m)\n1\t\n2\t\n", {"a (s)": [1, 2]}),
    "two tiers": (
        "A,,B,\nt,v,t,v\n1,2,3,4\n5,6,7,8",
        {"A t": [1, 5], "A v": [2, 6], "B t": [3, 7], "B v": [4, 8]},
    ),
    "repeated names": (
        "t,v,v,\n1,2,3,4\n5,6,7,8",
        {"t": [1, 5], "v": [2, 6], "v 2": [3, 7], "Column 4": [4, 8]},
    ),
    "numbers as names": (
        "dose,1,2\n0.5,3,4\n1,5,6\n2,7,8",
        {"dose": [0.5, 1, 2], "1": [3, 5, 7], "2": [4, 6, 8]},
    ),
    "doses as names": ("t,1 mM,2 mM\n0,3,4\n1,5,6", {"t": [0, 1], "1 mM": [3, 5], "2 mM": [4, 6]}),
    "years as names": (
        "2019,2020,2021\n1,2,3\n4,5,6",
        {"2019": [1, 4], "2020": [2, 5], "2021": [3, 6]},
    ),
    "names again": ("a,b\n1,6.5\n2,5\n\nRun 2\na,b\n3,7.25", AB),
    "total": ("a,b\n" + ROWS + "Total,18.75", AB),
    "statistics": ("a,b\n" + ROWS + "\nMean,6.25\nSD,1.1\nslope,0.4", AB),
    "bare total": ("a,b\n" + ROWS + ",18.75", AB),
    "bare means": ("a,b\n" + ROWS + "\n2,6.25", AB),
    "labelled total": (
        "n,a,b\nP,1,6.5\nMax,2,5\nR,3,7.25\nAverage,2,6.25\nSD,1,1.1",
        {"n": ["P", "Max", "R"], **AB},
    ),
    "label column only for the total": (",a,b\n,1,6.5\n,2,5\n,3,7.25\nTotal,6,18.75", AB),
    "total among three": ("i,a,b\n1,1,6.5\n2,2,5\n3,3,7.25\nMean,2,6.25", {"i": [1, 2, 3], **AB}),
    "footer": ("a,b\n" + ROWS + "Source: survey, 2024\n3 rows", AB),
    "sum by chance": ("1,2.0\n2,4\n3,6\n6,12", {"x": [1, 2, 3, 6], "y": [2, 4, 6, 12]}),
    "second table": ("a,b\n" + ROWS + "\nc,d\n8,9\n9,9", AB),
    "stray words": (
        "a,b\n1,err\n2,5\n3,oops\n4,6\n5,7\n6,late",
        {"a": [1, 2, 3, 4, 5, 6], "b": [_, 5, _, 6, 7, _]},
    ),
    "missing first": ("a,b\n1,\n2,\n3,4\n4,5", {"a": [1, 2, 3, 4], "b": [_, _, 4, 5]}),
    "short rows": (
        "a,b,c,d\n1,2,3,4\n5,6\n7,8",
        {"a": [1, 5, 7], "b": [2, 6, 8], "c": [3, _, _], "d": [4, _, _]},
    ),
    "a comma inside one number": ("a,b\n1,6.5\n2,5\n9,1,250\n3,7.25", AB),
    "groups": ("g,a,b\nc,1,6.5\nt,2,5\nNone,3,7.25", {"g": ["c", "t", "None"], **AB}),
    "sample codes": ("g,a,b\n1a,1,6.5\n1b,2,5\n2c,3,7.25", {"g": ["1a", "1b", "2c"], **AB}),
    "remarks": ("a,b,c\n1,6.5,\n2,5,average\n3,7.25,", {**AB, "c": [None, "average", None]}),
    "labels and one value": ("name,v\nA,1\nB,2\nC,3", {"name": ["A", "B", "C"], "v": [1, 2, 3]}),
    "in rows": ("a,1,2,3\nb,6.5,5,7.25", AB),
    "in rows, under a title": ("Table 1\nx\t1\t2\t3\ny\t6,5\t5\t7,25", XY),
    "in rows, unequal": ("a,1,2,3,4\nb,6.5,5,7.25,", {"a": [1, 2, 3, 4], "b": [6.5, 5, 7.25, _]}),
    "in rows, with a gap": (
        "a,1,2,3,4\nb,6.5,,7.25,8",
        {"a": [1, 2, 3, 4], "b": [6.5, _, 7.25, 8]},
    ),
    "in rows, long labels": (
        "Time (s) 1 2 3\nAir speed (m/s) 6.5 5 7.25",
        {"Time (s)": XY["x"], "Air speed (m/s)": XY["y"]},
    ),
    "in rows, no labels": ("1 2 3 4\n6 5 7 10", {"x": [1, 2, 3, 4], "y": [6, 5, 7, 10]}),
    "in rows, years": (
        "Year,2019,2020,2021\nSales,5,6,8",
        {"Year": [2019, 2020, 2021], "Sales": [5, 6, 8]},
    ),
    "in rows, months": ("Month,Jan,Feb,Mar\nSales,5,6,8", {"Month": [1, 2, 3], "Sales": [5, 6, 8]}),
    "in rows, markdown": ("|x|1|2|3|\n|-|-|-|-|\n|y|6.5|5|7.25|", XY),
}
LISTS = {
    "pairs": ("(1, 6), (2, 5), (3, 7)", PAIRS),
    "named points": ("A(1,6) B(2,5) C(3,7)", PAIRS),
    "assigned points": ("A = (1, 6)\nB = (2, 5)\nC = (3, 7)", PAIRS),
    "wide pairs": ("（1，6）（2，5）（3，7）", PAIRS),
    "pairs with decimal commas": ("(1; 6,5) (2; 5) (3; 7,25)", XY),
    "tight decimal commas": ("(1,5; 2,5), (2,5; 3)", {"x": [1.5, 2.5], "y": [2.5, 3]}),
    "bare pairs": ("1,6 2,5 3,7", PAIRS),
    "pairs and semicolons": ("1, 6; 2, 5; 3, 7", PAIRS),
    "one line": ("3, 1.5, 4, 1", {"y": [3, 1.5, 4, 1]}),
    "one list": ("[3, 1.5, 4]", {"y": [3, 1.5, 4]}),
    "numpy": (
        "import numpy as np\nx = np.array([1, 2, 3], dtype=float)\n"
        "y = np.array([6.5, 5., 7.25])  # 2 cm",
        XY,
    ),
    "reshaped": ("x = np.array([1, 2, 3]).reshape(-1, 1)\ny = np.array([6.5, 5, 7.25])", XY),
    "printed array": ("[[1.   6.5 ]\n [2.   5.  ]\n [3.   7.25]]", XY),
    "list of points": ("data = [(1, 6.5), (2, 5), (3, 7.25)]", XY),
    "matlab": ("x = [1 2 3];\ny = [6.5; 5; 7.25];", XY),
    "matlab matrix": ("A = [1 6.5; 2 5; 3 7.25]", XY),
    "R range": ("x <- 1:3\ny <- c(6.5, 5, 7.25)\nfit <- lm(y ~ x)", XY),
    "data.frame": ("d <- data.frame(a = c(1L, 2L, 3L), b = c(6.5, 5, 7.25))", AB),
    "R missing": ("x <- c(1,2,3)\ny <- c(6,NA,7)", {"x": [1, 2, 3], "y": [6, _, 7]}),
    "R printed": ("[1] 1 2\n[3] 3\n[1] 6.50 5.00 7.25", XY),
    "dict": ("pd.DataFrame({'a': [1, 2, 3], 'b': [6.5, 5, 7.25]})", AB),
    "records": ('[{"a": 1, "b": 6.5}, {"a": 2, "b": 5}, {"a": 3, "b": 7.25}]', AB),
    "colons": ("x: 1, 2, 3\ny: 6.5, 5, 7.25", XY),
    "tight hundreds": (
        "x = [100,200,300]\ny = [1.250,2.500,3.750]",
        {"x": [100, 200, 300], "y": [1.25, 2.5, 3.75]},
    ),
    "wrapped": ("x = [1,2,\n3,4]\ny = [5,6, 7,8]", {"x": [1, 2, 3, 4], "y": [5, 6, 7, 8]}),
}
CELLS = [
    (["1 250,5", "12\u00a0000", "3\u202f000,25"], [1250.5, 12000, 3000.25]),
    (["1'250.50", "12’000", "7"], [1250.5, 12000, 7]),
    (["1.250,5", "2.000", "1.234.567"], [1250.5, 2000, 1234567]),
    (["12,34,567", "1,000", "12"], [1234567, 1000, 12]),
    (["(1,250.50)", "$(3)", "-$4", "$-5"], [-1250.5, -3, -4, -5]),
    (["12,50 €", "1.200,00 €", "3 €"], [12.5, 1200, 3]),
    (["−1.5", "–2", "+3", "4-", "－５"], [-1.5, -2, 3, -4, -5]),
    (["1.5×10^3", "2 x 10^-2", "3×10⁻²", "1.0D+02", "1E−3"], [1500, 0.02, 0.03, 100, 0.001]),
    (["1", "NA", "n/a", "#DIV/0!", "-", "NaN", "null", "?", "inf", "2"], [1, *[_] * 8, 2]),
    (["1", "2 cm", "3"], [1, 2, 3]),
    (["1 V", "2 V", "500 mV"], [1, 2, _]),
    (["900", "1.2k", "950"], [900, _, 950]),
    (["1", "<0.5", "3", "1½", "5²", "4", "1e999", "7"], [1, _, 3, _, _, 4, _, 7]),
    (["5%", "7.5 %", "0"], [5, 7.5, 0]),
    (["1.5", "2,5", "3.5"], [1.5, 2.5, 3.5]),
    (
        ["0.1", "0.30000000000000004", "2.2250738585072011e-308"],
        [0.1, 0.1 + 0.2, 2.225073858507201e-308],
    ),
    (["0:00", "0:30", "1:15.5"], [0, 30, 75.5]),
    (["23:59:50", "00:00:10", "12:00:20 AM"], [86390, 86410, 86420]),
    (["59:50", "1:00:10", "1:00:30"], [3590, 3610, 3630]),
    (["Nov", "December", "Jan"], [11, 12, 13]),
    (["03/04/2024", "03/18/2024"], dates("2024-03-04", "2024-03-18")),
    (["03.04.24", "05.04.24"], dates("2024-04-03", "2024-04-05")),
    (["5 Mar 2024", "March 6, 2024", "07-MAR-99"], dates("2024-03-05", "2024-03-06", "1999-03-07")),
    (
        ["Jan 2024", "2024-02", "2024Q3", "2024年8月2日"],
        dates("2024-01", "2024-02", "2024-07", "2024-08-02"),
    ),
    (
        ["2024-03-01T10:00:00+02:00", "2024-03-01 09:30:00.25Z"],
        dates("2024-03-01 08:00", "2024-03-01 09:30:00.25"),
    ),
    (["1/13/2024 1:05 PM", "1/14/2024 12:05 AM"], dates("2024-01-13 13:05", "2024-01-14 00:05")),
    (["2024-02-28", "2024-02-30", "2024-03-01"], dates("2024-02-28", None, "2024-03-01")),
]


@pytest.mark.parametrize("name", [*DIALECTS, *AROUND, *LISTS])
def test_reads_as_a_person_would(name):
    check(*(DIALECTS | AROUND | LISTS)[name])


@pytest.mark.parametrize("separator", ["\t", ";"])
@pytest.mark.parametrize(("cells", "values"), CELLS, ids=[cells[0] for cells, _ in CELLS])
def test_cells(cells, values, separator):
    text = f"a{separator}b\n" + "\n".join(f"{k}{separator}{cell}" for k, cell in enumerate(cells))
    table = check(text, {"a": range(len(cells)), "b": values})
    lost = set(table.frame.index[table.frame["b"].isna()])
    assert lost == {row for note in table.notes for row in note.rows}


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        ("1\t1,250\n2\t2,480", [1250, 2480], [1.25, 2.48]),
        ("1;1,250\n2;2,480", [1.25, 2.48], [1250, 2480]),
        ("1;950\n2;1.020", [950, 1020], [950, 1.02]),
        ("0,5;1.250\n1,5;2.480", [1250, 2480], [1.25, 2.48]),
        ("1,6\n2,5", [6, 5], [1.6, 2.5]),
        ("1,6 2,5 3,7", [6, 5, 7], [1.6, 2.5, 3.7]),
        ("1 2 3 4\n5 6 7 8", [5, 6, 7, 8], [4, 8]),
        ("a,b\n1,2\n2,3\n3,4\n\nc,d\n5,6\n7,8", [2, 3, 4], [6, 8]),
        (
            "n,d\n1,03/04/2024\n2,03/05/2024",
            dates("2024-03-04", "2024-03-05"),
            dates("2024-04-03", "2024-05-03"),
        ),
    ],
)
def test_a_doubtful_reading_offers_the_other(text, taken, other):
    table = parse_table(text)
    assert list(table.frame.iloc[:, -1]) == list(taken)
    (offer,) = (note.alternative for note in table.notes if note.alternative)
    assert list(parse_table(text, **offer.options).frame.iloc[:, -1]) == list(other)


def test_a_tidy_table_has_no_notes():
    table = parse_table("a,b\n" + ROWS)
    assert (table.notes, table.separator, table.decimal, table.header) == ((), ",", ".", 1)


def test_every_skipped_line_is_named():
    notes = parse_table("Lab\na,b\n1,6.5\npaused\n2,5\n3,7.25\nTotal,18.75").notes
    assert [note.text.split()[1:3] for note in notes] == [["line", n] for n in "147"]


def test_overrides():
    check("a,b\n" + ROWS, XY, header=0)
    check("9,8\n" + ROWS, {"9": XY["x"], "8": XY["y"]}, header=1)
    check("a,b\nfoo,qux\n" + ROWS, AB, header=1)
    check("1:6.5\n2:5\n3:7.25", XY, separator=":")
    check("a\tb\n1\t1.250\n2\t2.000", {"a": [1, 2], "b": [1250, 2000]}, decimal=",")


def test_uncertainties_get_a_column():
    check("a,b\n1,5.2 ± 0.1\n2,6.1+/-0.2", {"a": [1, 2], "b": [5.2, 6.1], "± b": [0.1, 0.2]})


def test_numbers_in_a_column_of_dates():
    expected = {"Date": dates("2024-01-01", "2024-03-01"), "v": [1, 2]}
    assert check("Date,v\n45292,1\n45352,2", expected).notes
    assert check("Date,v\n20240101,1\n20240301,2", expected).notes


def test_a_date_and_a_time_are_joined():
    frame = parse_table("Date,Time,v\n2024-03-01,10:00,1\n2024-03-01,10:30,2").frame
    assert list(frame.iloc[:, 0]) == list(dates("2024-03-01 10:00", "2024-03-01 10:30"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("just some words\nand more", "No table"),
        ("a,b\n", "No table"),
        ("<!DOCTYPE html><p>1,2</p>", "web page"),
        ("x <- c(1, 2, 3) * 10\ny <- c(4, 5, 6)", "not run"),
        ("x,y\n0,5,1,2\n1,2,4\n1,5,3,7", "commas"),
        ("(1,5, 2) (2, 3) (4, 5)", "Point 2"),
        (",".join("1" * 1001) + "\n" + ",".join("2" * 1001), "1,001 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        parse_table(text)
