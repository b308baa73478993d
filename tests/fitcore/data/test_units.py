"""Columns' names and units."""

import pytest

from fitcore.data import unit_of
from fitcore.data.units import unused_name


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("Time (s)", "s"),
        ("T [K]", "K"),
        ("v / m s-1", "m s-1"),
        ("t/s", "s"),
        ("c (J/(kg K))", "J/(kg K)"),
        ("电压（V）", "V"),
        ("Länge in m", "m"),
        ("Born in Paris", None),
        ("cost / benefit", None),
        ("1/T", None),
        ("ln(x)", None),
        ("x", None),
    ],
)
def test_units(name, unit):
    assert unit_of(name) == unit


def test_a_name_that_is_taken_is_numbered_before_its_unit():
    assert unused_name("Value (V)", ["t"]) == "Value (V)"
    assert unused_name("Value (V)", ["Value (V)", "Value 2 (V)"]) == "Value 3 (V)"
