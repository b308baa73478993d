"""Uncertainties against the textbook's rules, worked by hand, and against simulation."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from fitcore import DataError, lab
from fitcore.lab import Computed, Uncertainty

T = np.array([1.0, 4.0, 9.0])
V = np.array([2.0, 3.0, -5.0])
FRAME = pd.DataFrame({"V": V, "T": T, "dT": [0.1, 0.2, 0.3]})


def spread(formula, *rules, frame=FRAME, used=None):
    sheet = lab.compute(frame, [Computed("y", formula=formula)])
    return lab.spread_of(sheet, "y", rules, used)


@pytest.mark.parametrize(
    ("y", "rule", "expected"),
    [
        ("V", Uncertainty("constant", amount=0.5), [0.5] * 3),
        ("V", Uncertainty("percent", amount=2), [0.04, 0.06, 0.1]),
        ("T", Uncertainty("count"), [1, 2, 3]),
        ("T", Uncertainty("sigma", "dT"), [0.1, 0.2, 0.3]),
    ],
)
def test_rules_on_a_measured_column(y, rule, expected):
    assert_allclose(lab.spread_of(lab.compute(FRAME), y, [rule]).sigma, expected)


@pytest.mark.parametrize(
    ("formula", "rule", "expected"),
    [
        ("T^2", Uncertainty("constant", amount=0.5), T),
        ("T^2", Uncertainty("percent", amount=2), 0.04 * T**2),
        ("T^2", Uncertainty("constant", amount=0.5, of="y"), [0.5] * 3),
        ("ln(T)", Uncertainty("count"), 1 / np.sqrt(T)),
        ("1/T", Uncertainty("sigma", "dT"), FRAME["dT"] / T**2),
        ("T - 0.042", Uncertainty("sigma", "dT"), FRAME["dT"]),
    ],
)
def test_rules_carry_through(formula, rule, expected):
    assert_allclose(spread(formula, rule).sigma, expected)


def test_a_rule_is_about_the_source_that_is_not_x():
    rule = Uncertainty("constant", amount=0.1)
    sheet = lab.compute(FRAME, [Computed("y", formula="T/V")])
    assert [lab.measured_column(sheet, "y", rule, x) for x in "VT"] == ["T", "V"]
    assert_allclose(spread("T/V", Uncertainty("constant", amount=0.1, of="T")).sigma, 0.1 / abs(V))


def test_weights_carry_through_as_inverse_variances():
    assert_allclose(spread("T^2", Uncertainty("weights", "dT")).weights, FRAME["dT"] / (2 * T) ** 2)


def test_independent_sources_add_in_quadrature():
    rules = Uncertainty("percent", amount=3, of="V"), Uncertainty("percent", amount=4, of="T")
    assert_allclose(spread("V/T", *rules).sigma, 0.05 * abs(V / T))
    sheet = lab.compute(FRAME, [Computed("y", formula="V/T")])
    assert list(lab.rules_behind(sheet, "y", rules)) == ["V", "T"]
    assert lab.describe_rules(sheet, "y", rules)[1] == "The uncertainty of T is 4%."


def test_a_source_reached_by_two_paths_agrees_with_simulation():
    computed = [Computed("u", formula="T^2"), Computed("y", formula="u/(1 + T) - sqrt(u)*V")]
    rule = Uncertainty("constant", amount=1e-3, of="T")
    found = lab.spread_of(lab.compute(FRAME, computed), "y", [rule]).sigma
    t = T + np.random.default_rng(0).normal(0, 1e-3, (200_000, 3))
    assert_allclose(found, np.std(t**2 / (1 + t) - t * V, axis=0), rtol=0.01)


def test_the_standard_errors_of_means_carry_into_later_columns():
    a, b = np.random.default_rng(2).normal(5, 0.1, (2, 6, 3))
    frame = pd.DataFrame(np.hstack([a, b]), columns=["a1", "a2", "a3", "b1", "b2", "b3"])
    names = list(frame)
    computed = [*lab.trial_columns(names[:3], names), *lab.trial_columns(names[3:], names)]
    computed += [Computed("square", formula="a^2"), Computed("gap", formula="a - b")]
    sheet, rules = lab.compute(frame, computed), [Uncertainty("sigma", "SE of a")]
    sem_a, sem_b = stats.sem(a, axis=1), stats.sem(b, axis=1)
    assert_allclose(lab.spread_of(sheet, "square", rules).sigma, 2 * a.mean(axis=1) * sem_a)
    assert_allclose(lab.spread_of(sheet, "gap", rules).sigma, np.hypot(sem_a, sem_b))
    assert_allclose(lab.spread_of(sheet, "b", rules).sigma, sem_b)


def test_an_uncertainty_worked_out_by_hand_is_not_carried_twice():
    computed = [Computed("y", formula="T^2"), Computed("dy", formula="2*T*dT")]
    found = lab.spread_of(lab.compute(FRAME, computed), "y", [Uncertainty("sigma", "dy")])
    assert_allclose(found.sigma, 2 * T * FRAME["dT"])


def test_a_count_of_zero_gets_one_and_a_note():
    found = lab.spread_of(lab.compute(pd.DataFrame({"N": [4.0, 0]})), "N", [Uncertainty("count")])
    assert found.sigma.tolist() == [2, 1]
    assert found.notes[0].rows == (1,)


@pytest.mark.parametrize(
    ("formula", "rule", "rows", "words"),
    [
        ("2*V", Uncertainty("count"), (2,), "The count V is negative in row 3"),
        ("(V - 3)^2", Uncertainty("constant"), (1,), "zero or infinite in row 2"),
        ("V - 3", Uncertainty("percent", of="y"), (1,), "y is 0, so a percentage"),
        ("T^2", Uncertainty("sigma", "V"), (2,), "^V is negative in row 3"),
    ],
)
def test_a_row_with_no_usable_uncertainty_is_named_unless_left_out(formula, rule, rows, words):
    with pytest.raises(DataError, match=words) as caught:
        spread(formula, rule)
    assert caught.value.rows == rows
    used = np.arange(3) != rows[0]
    assert (spread(formula, rule, used=used).sigma[used] > 0).all()


def test_equal_trials_are_refused_as_error_bars():
    frame = pd.DataFrame({"t1": [1.0, 2.1], "t2": [1.2, 2.1]})
    sheet = lab.compute(frame, lab.trial_columns(list(frame), list(frame)))
    with pytest.raises(DataError, match=r"all equal.*row 2"):
        lab.spread_of(sheet, "t", [Uncertainty("sigma", "SE of t")])
