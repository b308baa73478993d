"""Reading text: layouts, cells, notes, overrides and refusals."""

import math

import pandas as pd
import pytest

from fitcore.data import changes_values, parse_table
from fitcore.text.errors import ReadError
from tests.fitcore.data.reading.texts import AB, AROUND, DIALECTS, LISTS, ROWS, XY

_ = math.nan


def check(text, columns, **options):
    table = parse_table(text, **options)
    expected = pd.DataFrame(columns)
    expected = expected.astype(dict.fromkeys(expected.select_dtypes("number"), float))
    pd.testing.assert_frame_equal(table.frame, expected, check_exact=True)
    return table


def dates(*texts):
    return pd.to_datetime(list(texts), format="ISO8601").as_unit("us")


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
    (["1 V", "2 V", "500 mV"], [1, 2, 0.5]),
    (["470 Ω", "1.1 kΩ", "2.2 MΩ", "0"], [470, 1100, 2_200_000, 0]),
    (["500 nM", "1,5 µM", "3 uM"], [500, 1500, 3000]),
    (["50 cm", "1.2 m", "7", "2 kg"], [0.5, 1.2, _, _]),
    (["5 cm2", "6 cm2", "1 m2"], [5, 6, _]),
    (["100n", "4.7u", "1m"], [1e-7, 4.7e-6, 1e-3]),
    (["1", "2*", "3#", "~4", "5 (est)", "6[a]", "7 p", "≈ 8†"], [1, 2, 3, 4, 5, 6, 7, 8]),
    (["pH:6.5", "pH: 7", "pH:7.25"], [6.5, 7, 7.25]),
    (["A1", "A2", "B1"], ["A1", "A2", "B1"]),
    (["5", "1O", "15"], [5, _, 15]),
    (["900", "1.2k", "950"], [900, 1200, 950]),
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
    (["24-03-01", "24-03-02"], dates("2024-03-01", "2024-03-02")),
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


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ({"decimal": ";"}, "';' is not a decimal mark"),
        ({"header": -1}, "-1 is not a header row"),
        ({"separator": "x"}, "'x' cannot separate columns"),
    ],
)
def test_an_impossible_override_is_refused(option, words):
    with pytest.raises(ReadError, match=words):
        parse_table(ROWS, **option)


def test_a_remark_on_every_column_is_made_five_times_and_then_counted():
    text = "\n".join([",".join("abcdefgh"), *(",".join([f"{k}%"] * 8) for k in range(9))])
    notes = parse_table(text).notes
    assert [note.kind for note in notes] == ["percent"] * 5
    assert notes[-1].text.endswith("Likewise in 3 more of the columns.")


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
        ("x,y\n0,5,1,2\n1,2,4\n1,5,3,7", "Commas seem"),
        ("a b\n1990 1 250 000\n2000 1 480 000", "Spaces seem"),
        ("(1,5, 2) (2, 3) (4, 5)", "point 2 has 2"),
        (",".join("1" * 1001) + "\n" + ",".join("2" * 1001), "1,001 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        parse_table(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(1,6) (2,5) (3,7", "lacks a bracket"),
        ("(1,6) 2,5) (3,7) (4,9)", "lacks a bracket"),
        ("1/2 3\n3/4 5\n1 6", "'1/2' could be a fraction"),
    ],
)
def test_a_typed_point_is_never_dropped_for_a_slip(text, words):
    with pytest.raises(ReadError, match=words):
        parse_table(text)


def test_a_full_width_comma_in_words_is_not_a_separator():
    text = "时间（秒，累计）,位移,备注\n1,2.5,好，重测\n2,3,差\n3,3.6,好"
    columns = {
        "时间（秒，累计）": [1, 2, 3],
        "位移": [2.5, 3, 3.6],
        "备注": ["好，重测", "差", "好"],
    }
    check(text, columns)


@pytest.mark.parametrize("code", ["1:3", "seq(1, 3)", "np.arange(1, 4)", "np.linspace(1, 3, 3)"])
def test_a_generated_sequence_is_skipped_in_plain_view(code):
    table = check(f"x = {code}\ny = [6.5, 5, 7.25]", {"y": XY["y"]})
    assert "Skipped line 1: code is not run" in str(*filter(changes_values, table.notes))


def test_prefixes_go_to_the_unit_in_the_name():
    text = "n;R (kΩ)\n1;470 Ω\n2;1.1\n3;4.7k\n4;1 MΩ"
    check(text, {"n": [1, 2, 3, 4], "R (kΩ)": [0.47, 1.1, 4.7, 1000]})


def test_a_code_fence_is_not_a_name():
    assert parse_table("```csv\n1,6\n2,5\n```").frame.to_dict("list") == {"x": [1, 2], "y": [6, 5]}


def test_turning_rows_that_hold_no_number_is_refused():
    with pytest.raises(ReadError, match="No table of numbers"):
        parse_table("2\n,NA,1\na\nNA,a,2,\nNA", transpose=True)


@pytest.mark.parametrize(
    ("odd", "expected"),
    [
        ("2023-03-01T06:30:15.25", "2023-03-01 06:30:15.25"),
        ("2023-02-30 06:00", None),
        ("2023-03-01 08:00+02:00", "2023-03-01 06:00"),
        ("1 March 2023", "2023-03-01"),
        ("", None),
    ],
)
def test_one_odd_cell_among_many_iso_dates_is_read_as_it_would_be_alone(odd, expected):
    days = pd.date_range("2020-01-01", periods=40_000, freq="h")
    cells = [*days.astype(str), odd]
    table = parse_table("when,y\n" + "".join(f"{cell},{k % 7}\n" for k, cell in enumerate(cells)))
    assert table.frame["when"].tolist() == [
        *days,
        pd.NaT if expected is None else pd.Timestamp(expected),
    ]


@pytest.mark.parametrize("written", ["%m/%d/%Y", "%d/%m/%Y"])
@pytest.mark.parametrize(("step", "count"), [("MS", 30), ("QS", 9), ("6MS", 5), ("D", 12)])
@pytest.mark.parametrize("order", [1, -1])
def test_dates_at_a_steady_step_read_in_either_order(written, step, count, order):
    days = pd.date_range("1990-01-01", periods=count, freq=step, unit="us")[::order]
    text = "when,v\n" + "\n".join(f"{day:{written}},5" for day in days)
    check(text, {"when": list(days), "v": [5] * count})
