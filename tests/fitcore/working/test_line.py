from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

import fitcore as fc
from fitcore.working import by_calculus, by_hand
from tests.fitcore.working.reader import AWKWARD, calculate, exact_line, rounds_to

FOUR = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])


def test_the_four_points_by_hand():
    work = by_hand(FOUR)
    assert [[float(cell) for cell in row] for row in work.rows[:-1]] == [
        [1, 1, 6, -1.5, -1, 2.25, 1.5, 1],
        [2, 2, 5, -0.5, -2, 0.25, 1, 4],
        [3, 3, 7, 0.5, 0, 0.25, 0, 0],
        [4, 4, 10, 1.5, 3, 2.25, 4.5, 9],
    ]
    assert work.rows[-1] == ["Sum", "10", "28", "", "", "5.00", "7.0", "14"]
    assert work.slope.latex == r"a = \frac{S_{xy}}{S_{xx}} = \frac{7}{5} = 1.4"
    assert (work.intercept.result, work.sse.result, work.r2.result) == ("3.5", "4.2", "0.7")


def test_the_working_by_hand_includes_r():
    x, y = [1, 2, 3, 4], [6, 5, 7, 10]
    r = by_hand(fc.fit("line", x, y)).r
    assert r.arithmetic == r"\frac{7}{\sqrt{5 \cdot 14}}"
    assert float(r.value) == pytest.approx(np.corrcoef(x, y)[0, 1])


def test_a_flat_line_has_no_term_in_x():
    assert by_hand(fc.fit("line", [1, 2, 3], [5, 8, 5])).equation == "y = 6"


def test_the_four_points_by_calculus():
    work = by_calculus(FOUR)
    assert [line.replace(r"\,", "") for line in work.equations] == [
        "30a + 10b = 77",
        "10a + 4b = 28",
    ]
    assert (work.slope.result, work.intercept.result, work.sse.result) == ("1.4", "3.5", "4.2")


def check(x, y, sigma):
    fit = fc.fit("line", x, y, sigma=sigma)
    hand, calculus = by_hand(fit), by_calculus(fit)
    a, b, least, r2 = exact_line(x, y, sigma)
    assert (hand.r2 is None) == (r2 is None)
    for work in hand, calculus:
        for step, true in (work.slope, a), (work.intercept, b), (work.sse, least):
            assert rounds_to(true, step.result), step.latex
            assert rounds_to(calculate(step.arithmetic), step.result), step.latex
        for at in min(x), max(x):
            at = Fraction(repr(float(at)))
            drawn = calculate(work.equation.removeprefix("y = "), x=at)
            assert abs(drawn - a * at - b) <= 1e-3 * np.ptp(y) + 1e-11 * abs(y[0])
    for step in hand.x_mean, hand.y_mean, *([hand.r2] if hand.r2 else []):
        assert rounds_to(calculate(step.arithmetic), step.result), step.latex
    assert r2 is None or rounds_to(r2, hand.r2.result)
    return hand, calculus


@pytest.mark.parametrize("name", AWKWARD)
def test_every_line_is_right_and_checks_as_it_is_shown(name):
    hand, calculus = check(*AWKWARD[name])
    # The two equations, solved as they are shown.
    (p, q, r), (s, t, u) = (
        (calculate(left, a=1, b=0), calculate(left, a=0, b=1), calculate(right))
        for left, right in (line.split(" = ") for line in calculus.equations)
    )
    assert rounds_to((r * t - q * u) / (p * t - q * s), calculus.slope.result)
    # Each column of products adds up to its sum, and each product follows from its deviations.
    table = np.array([[Fraction(cell or 0) for cell in row[1:]] for row in hand.rows])
    for column in table.T[-3:]:
        assert abs(column[:-1].sum() - column[-1]) <= 1e-4 * max(abs(column))
    w = table[:-1, 2] if AWKWARD[name][2] is not None else 1
    products = (w * table[:-1, -5] * table[:-1, -4]).astype(float)
    assert products == pytest.approx(table[:-1, -2].astype(float), abs=1e-4 * max(abs(products)))
    deviations = (table[:-1, 0] - calculate(hand.x_mean.result)).astype(float)
    assert deviations == pytest.approx(table[:-1, -5].astype(float), abs=1e-4 * max(deviations))


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.integers(-999, 999), st.integers(-999, 999), st.integers(1, 30)),
        min_size=2,
        max_size=9,
        unique_by=lambda row: row[0],
    ),
    st.sampled_from([0, 2000, 1e9]),
    st.sampled_from([1e-9, 1, 100]),
    st.booleans(),
)
def test_any_homework_checks(rows, offset, unit, weighted):
    x, y, sigma = np.array(rows, dtype=float).T
    check(x / 10 + offset, y * unit, sigma / 10 if weighted else None)


def test_the_expansion_and_its_derivatives_equal_the_sum_of_squares():
    x, y, sigma = [1, 2, 4, 7], [2, 3, 9, 11], [0.5, 1, 0.25, 2]
    work = by_calculus(fc.fit("line", x, y, sigma=sigma))

    def total(a, b):
        return sum(((v - a * u - b) / s) ** 2 for u, v, s in zip(x, y, sigma, strict=True))

    for a, b in (0, 0), (3, -2), (-1, 5):
        assert calculate(work.squares, a=a, b=b) == total(a, b)
        assert calculate(work.expanded, a=a, b=b) == total(a, b)
        by_a, by_b = (calculate(slope, a=a, b=b) for slope in work.derivatives)
        assert by_a == (total(a + 1, b) - total(a - 1, b)) / 2
        assert by_b == (total(a, b + 1) - total(a, b - 1)) / 2


@pytest.mark.parametrize("offset", [0, 1.7e9, 1e15])
def test_many_points_are_shortened_and_still_add_up(offset):
    random = np.random.default_rng(1)
    k = np.arange(50_000.0)
    sigma = random.uniform(1, 3, len(k))
    y = 3 + k / 1000 + sigma * random.normal(size=len(k))
    fit = fc.fit("line", offset + k, y, sigma=sigma)
    hand, calculus = by_hand(fit), by_calculus(fit)
    oracle = sm.WLS(y, sm.add_constant(k), sigma**-2).fit()
    for work in hand, calculus:
        assert float(work.slope.value) == pytest.approx(oracle.params[1], rel=1e-10)
        assert float(work.sse.value) == pytest.approx(oracle.ssr, rel=1e-10)
        assert rounds_to(calculate(work.sse.arithmetic), work.sse.result)
    assert float(hand.r2.value) == pytest.approx(oracle.rsquared)
    assert [row[0] for row in hand.rows[7:]] == ["8", "49,990 more rows", "49,999", "50,000", "Sum"]
    *parts, total = (float(row[-2]) for row in hand.rows)
    assert sum(parts) == pytest.approx(total)
    assert r"\cdots" in calculus.squares


@pytest.mark.parametrize("count", [2, 5, 9000])
def test_a_constant_y_has_no_r2(count):
    work = by_hand(fc.fit("line", np.arange(count), np.full(count, 0.1)))
    assert (work.slope.result, work.intercept.result, work.r2) == ("0", "0.1", None)


def test_rows_keep_their_numbers_when_one_is_missing():
    work = by_hand(fc.fit("line", [1, 2, 3, 4], [1, None, 2, 4]))
    assert [row[0] for row in work.rows] == ["1", "3", "4", "Sum"]


@pytest.mark.parametrize("model", ["quadratic", "mean", "a*ln(x) + b", "exponential"])
def test_other_models_are_refused(model):
    with pytest.raises(fc.FitError, match="straight line"):
        by_hand(fc.fit(model, [1, 2, 3, 4], [6, 5, 7, 10]))
