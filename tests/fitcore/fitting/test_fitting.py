import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import curve_fit, lsq_linear

import fitcore as fc

X = np.linspace(1, 10, 12)
NOISE = np.random.default_rng(0).normal(0, 0.3, 12)
Y = 2 * X + 1 + NOISE


@pytest.mark.parametrize(
    ("model", "x", "y", "options", "words"),
    [
        ("cubic", [1, 2, 3], [1, 2, 3], {}, "4 parameters and there are only 3"),
        ("quadratic", [1, 1, 2, 2], [1, 2, 3, 4], {}, "only 2 values"),
        ("line", [], [], {}, "no points"),
        ("line", [1, 2, 3], [1, 2], {}, "3 values and y has 2"),
        ("line", [1, 2, 3], [1, np.inf, 3], {}, "y is infinite in row 2"),
        ("line", [1, "two", 3], [1, 2, 3], {}, "row 2 is 'two'"),
        ("line", X * 1e200, Y, {}, "Change its unit"),
        (
            "logarithmic",
            [None, 1, 0, 2],
            [1, 2, 3, 4],
            {},
            r"ln\(x\) is undefined.*x = 0, in row 3",
        ),
        ("a*exp(b/x)", X - 1, Y + 0, {"fixed": {"b": 1}}, "x = 0, in row 1"),
        ("power", X - 3, Y, {}, "x = -2, in rows 1, 2 and 3"),
        ("a*x + 9^9^9^9", X, Y, {}, "not a finite number"),
        ("sqrt(-a^2 - x)", X, Y, {}, "No parameter values"),
        ("line", X, Y, {"weights": -X}, "weight is negative"),
        ("line", X, Y, {"weights": X, "sigma": X}, "Both"),
        ("line", X, Y, {"start": {"m": 1}}, "not a parameter"),
        ("line", X, Y, {"fixed": {"a": math.nan}}, "finite number"),
        ("line", X, Y, {"bounds": {"a": (2, 1)}}, "Correct its bounds"),
        ("line", X, Y, {"bounds": {"a": (1, 2)}, "start": {"a": 3}}, "outside its bounds"),
        ("line", {"u": X, "v": X}, Y, {}, "one predictor"),
        ("line", np.zeros(2_000_001), Y, {}, "limit is 2,000,000"),
    ],
)
def test_refusals_name_the_cause_and_the_row(model, x, y, options, words):
    with pytest.raises(fc.FitError, match=words):
        fc.fit(model, x, y, **options)


@pytest.mark.parametrize(
    ("model", "y", "options", "kinds"),
    [
        ("a*b*x", Y, {}, {"tangled"}),
        ("a + b + c*x", Y, {}, {"tangled"}),
        ("exponential with offset", 2 * X + 1, {}, {"ran off", "tangled"}),
        ("exponential with offset", Y, {}, {"undetermined"}),
        ("gaussian", Y, {}, {"ran off"}),
        ("sine", 0 * X + 3, {}, {"undetermined", "tangled"}),
        ("saturating exponential", 0 * X + 3, {}, {"undetermined"}),
        ("exponential", 0 * X + 3, {"sigma": 100}, {"undetermined"}),
        ("line", Y, {"bounds": {"a": (0, 1)}}, {"at bound"}),
        ("a/(x - b)", 4 / (X - 5.4) + NOISE, {}, {"pole"}),
        ("a/(x - b)^2", 4 / (X - 5.4) ** 2 + NOISE, {}, {"pole"}),
    ],
)
def test_a_doubtful_fit_says_why(model, y, options, kinds):
    (finding,) = fc.fit(model, X, y, **options).findings
    assert finding.kind in kinds


@pytest.mark.parametrize("model", ["exponential", "power", "michaelis-menten"])
@pytest.mark.parametrize("sigma", [None, 0.1])
def test_a_constant_y_that_only_one_curve_draws_is_no_finding(model, sigma):
    fit = fc.fit(model, X, 0 * X + 3, sigma=sigma)
    assert list(fit.params.values()) == pytest.approx([3, 0])
    assert not fit.findings


def test_a_zero_divisor_with_no_pole_is_no_finding():
    x = np.linspace(-4.1, 4, 30)
    assert not fc.fit("a*sin(b*x)/x", x, 3 * np.sin(2 * x) / x).findings


def test_tangled_parameters_leave_the_others_their_errors():
    fit = fc.fit("a + b + c*x", X, Y)
    assert math.isnan(fit.stderr["a"])
    assert fit.stderr["c"] == pytest.approx(np.sqrt(np.polyfit(X, Y, 1, cov=True)[1][0, 0]))


@given(st.lists(st.tuples(st.floats(-3, 3), st.floats(0.1, 3)), min_size=3, max_size=3))
def test_bounded_linear_fits_match_scipy(boxes):
    bounds = {name: (low, low + width) for name, (low, width) in zip("abc", boxes, strict=True)}
    expected = lsq_linear(np.vander(X, 3), Y, tuple(zip(*bounds.values(), strict=True)), "bvls")
    fit = fc.fit("quadratic", X, Y, bounds=bounds)
    assert list(fit.params.values()) == pytest.approx(expected.x, abs=1e-7)


@pytest.mark.parametrize("limits", [((-9, 0.3), (9, 1)), ((-9, -1), (3, 1)), ((-9, -1), (9, 1))])
def test_bounded_nonlinear_fits_match_scipy(limits):
    expected = curve_fit(lambda x, a, b: a * np.exp(b * x), X, Y, [1, 0.4], bounds=limits)[0]
    fit = fc.fit("exponential", X, Y, bounds=dict(zip("ab", np.transpose(limits), strict=True)))
    assert list(fit.params.values()) == pytest.approx(expected, rel=1e-4)


def test_a_fixed_parameter_costs_no_degree_of_freedom():
    fit = fc.fit("line", X, Y, fixed={"a": 2})
    assert fit.params == pytest.approx({"a": 2, "b": 1 + NOISE.mean()})
    assert fit.stderr["b"] == pytest.approx(NOISE.std(ddof=1) / math.sqrt(12))


@pytest.mark.parametrize(
    ("model", "origin", "options", "formula"),
    [
        ("exponential", 2000, {}, "a*exp(b*(x - 2000))"),
        ("a*exp(b*x)", 2000, {}, "a*exp(b*x)"),
        ("a*exp(b*x)", 2e9, {}, "a*exp(b*(x - 2e9))"),
        ("exponential", 2e9, {"fixed": {"b": 0.1}}, "a*exp(b*(x - 2e9))"),
    ],
)
def test_the_origin_moves_when_the_amplitude_needs_it(model, origin, options, formula):
    x = origin + np.arange(12.0)
    fit = fc.fit(model, x, 3 * np.exp(0.1 * (x - origin)), **options)
    assert fit.formula == formula
    assert fit.params["b"] == pytest.approx(0.1)
    assert fit.predict([origin]) == pytest.approx([3])


def test_columns_that_the_formula_does_not_use_drop_no_rows():
    frame = pd.DataFrame({"L": X, "who": "a", "other": np.nan})
    fit = fc.fit("T = 2*pi*sqrt(L/g)", frame, 2 * np.pi * np.sqrt(X / 9.81))
    assert (fit.n, fit.equation) == (12, "T = 2*pi*sqrt(L/9.81)")


@pytest.mark.parametrize("count", [12, 30_000])
def test_a_fixed_power_far_from_zero_does_not_lose_the_curve(count):
    time = np.arange(count) / 4096
    y = 3 + 20 * time - 4.9 * time**2 + np.random.default_rng(0).normal(0, 0.01, count)
    fit = fc.fit("quadratic", 1.7e9 + time, y, fixed={"a": -4.9})
    slope, start = np.polyfit(time, y + 4.9 * time**2, 1)
    assert fit.predict(1.7e9 + time) == pytest.approx(np.polyval([-4.9, slope, start], time))
    assert fit.params["b"] == pytest.approx(slope + 2 * 4.9 * 1.7e9, rel=1e-14)


def test_a_parameter_at_a_bound_still_counts_in_aic():
    bounded = fc.fit("line", X, Y, bounds={"a": (0, 1)})
    assert bounded.aic == pytest.approx(fc.fit("line", X, Y, fixed={"a": 1}).aic + 2)
