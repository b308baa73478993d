"""Typed numbers, as their writers mean them."""

import pytest
from hypothesis import given
from hypothesis import strategies as some

from fitcore import ReadError
from fitcore.data import read_number, read_numbers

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
