from fractions import Fraction

import pytest

from fitcore.lab.units import header_unit, product


@pytest.mark.parametrize(
    ("top", "bottom", "unit"),
    [
        ("m/s^2", "kg", "m/(s²·kg)"),
        ("% of control", "µM", "(% of control)/µM"),
        ("J/kg·K", "K", "(J/kg·K)/K"),
        ("1/s", "1/K", "K/s"),
        ("CO2", "h", "(CO2)/h"),
    ],
)
def test_units_divide(top, bottom, unit):
    assert product({top: Fraction(1), bottom: Fraction(-1)}) == unit


@pytest.mark.parametrize("name", ["ln(k)", "1/(T + 273)", "2*sqrt(L)", "T^(2)"])
def test_a_formulas_brackets_hold_no_unit(name):
    assert header_unit(name) is None
