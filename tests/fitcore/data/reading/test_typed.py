"""Typed numbers, as their writers mean them."""

import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some

from fitcore import ReadError
from fitcore.data import read_cell, read_number, read_numbers

MEANT = {
    "1,4": 1.4, "7/5": 1.4, "1。5": 1.5, "0,02": 0.02, "0,897": 0.897, "－１．５": -1.5, "−2": -2,
    "1 000": 1000, "1'000.5": 1000.5, "1,234.5": 1234.5, "1.234,5": 1234.5, "1,000,000": 1e6,
    "1.250": 1.25, "2,5e-3": 0.0025, "2×10^-3": 0.002, "2 x 10⁻³": 0.002, "10^3": 1000,
    "½": 0.5, "1½": 1.5, "-1 1/2": -1.5, ".5": 0.5, "5.": 5, "１，５": 1.5,
}  # fmt: skip


@pytest.mark.parametrize("text", MEANT)
def test_a_number_is_read_as_it_was_meant(text):
    assert read_number(text) == MEANT[text]


@pytest.mark.parametrize(
    "text", ["", "1.3x", "5k", "1/0", "1 2", "nan", "1e999", "1,2,3", "5²", "--1"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ReadError, match="is not a number"):
        read_number(text)


def test_a_comma_before_three_digits_needs_the_writers_mark():
    assert (read_number("1,269", ","), read_number("1,269", ".")) == (1.269, 1269)
    with pytest.raises(ReadError, match=r"could be 1\.269 or 1269"):
        read_number("1,269")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 000", [1000]),
        ("60,5", [60.5]),
        ("1 2 3", [1, 2, 3]),
        ("1,5; 2", [1.5, 2]),
        ("1, 2", [1, 2]),
    ],
)
def test_a_list_keeps_each_number_whole(text, values):
    assert read_numbers(text) == values


@given(some.floats(allow_nan=False, allow_infinity=False))
def test_any_float_comes_back_with_either_mark(value):
    assert read_number(repr(value)) == read_number(repr(value).replace(".", ","), ",") == value


def test_typed_cells():
    typed = ["0,435", "−2e3", "7/4", "1.250", " 1 000.5 "]
    assert [read_cell(text) for text in typed] == [0.435, -2000, 1.75, 1.25, 1000.5]
    assert read_cell("1,250", decimal=",") == 1.25
    assert read_cell("1.250", decimal=",") == 1.25
    assert math.isnan(read_cell("")) and math.isnan(read_cell("NA"))
    assert read_cell("03/04/2024", "date", dayfirst=True) == pd.Timestamp("2024-04-03")
    assert read_cell("", "date") is pd.NaT


def test_a_cell_is_read_in_the_light_of_its_column():
    assert read_cell("1,269", beside=[0, 0.897, math.nan]) == 1.269
    assert read_cell("-1,269", beside=[-850, -990]) == -1269
    for beside in [], [30, 45], [1, 1000]:
        with pytest.raises(ReadError, match=r"could be 1\.269 or 1269"):
            read_cell("1,269", beside=beside)


@pytest.mark.parametrize(
    ("text", "kind"), [("abc", "number"), ("5k", "number"), ("2024-01-01", "number"), ("7", "date")]
)
def test_a_typed_cell_of_the_wrong_kind_is_refused(text, kind):
    with pytest.raises(ReadError, match=f"not a {kind}"):
        read_cell(text, kind)
