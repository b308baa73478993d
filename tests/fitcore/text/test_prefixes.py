import pytest

from fitcore.diagnostics.results import Quantity


@pytest.mark.parametrize(
    ("value", "error", "unit", "text"),
    [
        (2.38e-8, 2.5e-9, "M", "23.8 ± 2.5 nM"),
        (4.7e-4, 1.2e-5, "mM/min", "470 ± 12 nM/min"),
        (2.2e6, 3.1e4, "Ω", "2.200 ± 0.031 MΩ"),
        (5.46e-5, 1.1e-7, "cm", "546.0 ± 1.1 nm"),
        (9.81, 0.021, "m/s²", "9.810 ± 0.021 m/s²"),
        (3.2e7, 1.1e6, "s", "(3.20 ± 0.11)e7 s"),
        (3.2e-7, 1.1e-8, "m²", "(3.20 ± 0.11)e-7 m²"),
        (3.2e-7, 1.1e-8, "min", "(3.20 ± 0.11)e-7 min"),
    ],
)
def test_a_quantity_takes_the_prefix_that_people_would_give_it(value, error, unit, text):
    assert Quantity("q", "q", value, error, unit).text == text


def test_limits_are_in_the_same_unit():
    assert Quantity("EC50", "", 2.38e-8, 2.5e-9, "M").span(1.9e-8, 2.96e-8) == "19.0 to 29.6 nM"
