import math

import pytest

from fitcore.text.rounding import format_number, format_p, with_uncertainty


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.900458, 0.16982, "0.90 ± 0.17"),
        (9.8123, 0.0996, "9.81 ± 0.10"),
        (12345.6, 432, "12350 ± 430"),
        (-0.001, 0.52, "0.00 ± 0.52"),
        (4.1557e-15, 6.2e-17, "(4.156 ± 0.062)e-15"),
        (1.4, math.nan, "1.4"),
    ],
)
def test_a_value_is_rounded_by_its_uncertainty(value, error, text):
    assert with_uncertainty(value, error) == text


def test_plain_numbers():
    values = [10.953, 123456.7, 3.2e-9, 1e15, -0.0, math.nan]
    assert list(map(format_number, values)) == ["10.95", "123457", "3.2e-9", "1e15", "0", "–"]
    assert [format_p(0.03106), format_p(1e-9)] == ["0.031", "< 0.0001"]
