"""Random tables in random dialects come back as written; anything else fails cleanly."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitcore.data import default_columns, parse_table, read_table
from fitcore.data.reading.formats import bulk
from fitcore.text.errors import FitError

quick = settings(max_examples=120, deadline=None, derandomize=True, database=None)
NAMES = ["t", "Mass (g)", "a, b", 'say "hi"', "温度", "v; w", "Größe", "=1+1", "Run 2"]
floats = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-999, 9999).map(float)


@st.composite
def tables(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    row = st.lists(floats, min_size=len(names), max_size=len(names))
    return names, draw(st.lists(row, min_size=3, max_size=12))


@quick
@given(
    table=tables(),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    minus=st.sampled_from("-−"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Lab 3: springs\n", "# run 7, 20.5 C\n\n"]),
    footer=st.sampled_from(["", "\nMeasured on a Tuesday\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_round_trip(table, separator, decimal, minus, end, quoting, title, footer, encoding):
    names, rows = table
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([repr(v).replace(".", decimal).replace("-", minus) for v in r] for r in rows)
    read = read_table((title + out.getvalue() + footer).replace("\n", end).encode(encoding))
    if doubts := [note for note in read.notes if note.kind == "decimal" and note.alternative]:
        read = parse_table(title + out.getvalue() + footer, decimal=decimal)
        assert doubts[0].alternative.options["decimal"] in ".,"
    assert list(read.frame) == names
    assert read.frame.to_numpy().tolist() == rows


@quick
@given(
    cents=st.lists(st.integers(-(10**11), 10**11), min_size=2, max_size=8),
    marks=st.sampled_from([",.", ".,", " ,", "'.", "\u00a0,", "\u202f."]),
    money=st.sampled_from(["{}", "${}", "{} €"]),
)
def test_grouped_amounts(cents, marks, money):
    local = str.maketrans(",.", marks)
    lines = (
        f"{k}\t" + money.format(f"{c / 100:,.2f}".translate(local)) for k, c in enumerate(cents)
    )
    assert list(parse_table("k\tv\n" + "\n".join(lines)).frame["v"]) == [c / 100 for c in cents]


@quick
@given(
    cells=st.lists(
        st.tuples(st.integers(1, 9999), st.sampled_from([("m", -3), ("k", 3), ("µ", -6)])),
        min_size=2,
        max_size=6,
    ),
    unit=st.sampled_from(["V", "Hz", "Ω", "g/L", "mol"]),
    flag=st.sampled_from(["", "*", " (est)"]),
    mark=st.sampled_from(".,"),
)
def test_prefixes_and_flags(cells, unit, flag, mark):
    texts = (f"{n / 100:.2f} {prefix}{unit}{flag}".replace(".", mark) for n, (prefix, _) in cells)
    text = f"k\tv ({unit})\n" + "\n".join(f"{k}\t{cell}" for k, cell in enumerate(texts))
    values = [float(f"{n}e{power - 2}") for n, (_, power) in cells]
    assert parse_table(text).frame.iloc[:, 1].tolist() == values


PIECES = [
    *"0123456789,,;;\t\t\n\n\n  ..--|\"'()[]{}#%$e:/=xy−，\r\\&±",
    "NA",
    "c(",
    "<-",
    "Total",
    "2024",
    "Jan",
    *("10:00:01 -> ", "## ", "kHz", "Hz", "*", "\0", "Start", "dt"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=60).map(lambda parts: "".join(parts).encode())
overrides = st.fixed_dictionaries(
    {},
    optional={
        "header": st.integers(0, 4),
        "separator": st.sampled_from(",; \t"),
        "decimal": st.sampled_from(".,"),
        "transpose": st.booleans(),
    },
)


@settings(quick, max_examples=400)
@given(st.binary(max_size=200) | st.text(max_size=80).map(str.encode) | soup, overrides)
def test_any_bytes_give_a_table_or_a_clear_error(data, options):
    try:
        frame = read_table(data, **options).frame
    except FitError as error:
        assert str(error).endswith(".")
    else:
        assert len(frame) and frame.columns.is_unique
        assert default_columns(frame)[1] in frame


@pytest.mark.parametrize("dialect", [",.", ";,", "\t.", "\t,", " ."])
@pytest.mark.parametrize(
    "odd", ["7", "1.250", "1,250", "5,", "nan", "", "-999", " 7", "1e999", "0x1"]
)
def test_the_short_cut_agrees_with_the_usual_reading(dialect, odd, monkeypatch):
    separator, decimal = dialect
    lines = [f"{k}{separator}{k / 7}".replace(".", decimal) for k in range(600)]
    lines[300] = f"{odd}{separator}{odd}"
    text = f"A title\r\nt{separator}v\r\n" + "\r\n".join(lines)
    usual = parse_table(text)
    monkeypatch.setattr(bulk, "LONG", 8_000)
    quick = bulk.read_bulk(text.encode(), lambda data: parse_table(data.decode()))
    assert quick or odd != "7"
    if quick:
        assert quick.frame.equals(usual.frame)
        assert quick.notes == usual.notes


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("7;−1 250,5", [7, -1250.5]),
        ("7;1.250", [7, 1250]),
        ("7;oops", [7, np.nan]),
        ("7", [7, np.nan]),
        ("t;v", None),
        ("# paused", None),
        ("Total;9", None),
    ],
)
def test_an_oddity_deep_in_a_large_file_is_read_as_in_a_small_one(line, row):
    rows = [[k, k + 0.5] for k in range(40_000)]
    lines = [f"{k};{k},5" for k in range(40_000)]
    lines.insert(31_234, line)
    rows[31_234:31_234] = [row] if row else []
    table = parse_table("Log\nt;v\n" + "\n".join(lines))
    np.testing.assert_array_equal(table.frame, rows)
    assert len(table.notes) <= 3
    assert (row and row[1] == row[1]) or "line 31,237" in " ".join(map(str, table.notes))
