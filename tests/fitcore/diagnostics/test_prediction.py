import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import fitcore as fc
from fitcore.diagnostics import predict_x, predict_y

WEIGHT = np.array([48, 57, 50, 54, 64, 61, 43, 59.0])
HEIGHT = np.array([165, 165, 157, 170, 175, 165, 155, 170.0])


def test_height_at_60_kg():
    table = predict_y(fc.fit("line", WEIGHT, HEIGHT), [60, 70])
    first = table.loc[0, ["y", "prediction_lower", "prediction_upper"]]
    assert list(first) == pytest.approx([169.38, 157.67, 181.10], abs=0.005)
    theirs = sm.OLS(HEIGHT, sm.add_constant(WEIGHT)).fit().get_prediction([[1, 60], [1, 70]])
    np.testing.assert_allclose(table[["confidence_lower", "confidence_upper"]], theirs.conf_int())
    assert list(table["extrapolated"]) == [False, True]


def test_an_unseen_combination_of_seen_values_is_an_extrapolation():
    u, apart, noise = np.random.default_rng(0).normal(size=(3, 50))
    fit = fc.fit("a*u + b*v + c", {"u": u, "v": u + apart / 20}, u + noise)
    assert list(predict_y(fit, {"u": [1, 1], "v": [1, -1]})["extrapolated"]) == [False, True]


def test_no_prediction_where_the_curve_is_undefined():
    row = predict_y(fc.fit("logarithmic", WEIGHT, HEIGHT), [-1, 0]).drop(columns="extrapolated")
    assert row.isna().all(axis=None)


@pytest.mark.parametrize(("kind", "new"), [("prediction", 1), ("confidence", 0)])
@pytest.mark.parametrize("y", [160, 169, 200, 1e6])
def test_a_lines_inverse_has_fiellers_interval(kind, new, y):
    theirs = sm.OLS(HEIGHT, sm.add_constant(WEIGHT)).fit()
    slope, gap = theirs.params[1], y - HEIGHT.mean()
    reach = stats.t.ppf(0.975, 6) ** 2 * theirs.scale
    quadratic = [slope**2 - reach / (8 * WEIGHT.var()), -2 * slope * gap]
    limits = np.sort(np.roots([*quadratic, gap**2 - reach * (new + 1 / 8)]))
    (row,) = predict_x(fc.fit("line", WEIGHT, HEIGHT), y, kind=kind).itertuples()
    expected = WEIGHT.mean() + np.array([gap / slope, *limits])
    assert [row.x, row.lower, row.upper] == pytest.approx(expected)
    assert row.extrapolated == (y >= 200)


def test_a_slope_that_may_be_zero_leaves_the_interval_open():
    (row,) = predict_x(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]), 7).itertuples()
    assert (row.x, row.lower, row.upper) == (pytest.approx(2.5), -math.inf, math.inf)


@pytest.mark.parametrize(
    ("model", "curve", "y", "roots"),
    [
        ("quadratic", lambda x: (x - 4) ** 2, 4, [2, 6]),
        ("quadratic", lambda x: (x - 4.1) ** 2 + 1, 1, [4.1]),
        ("quadratic", lambda x: (x - 4.1) ** 2, 1e-10, [4.1 - 1e-5, 4.1 + 1e-5]),
        ("quadratic", lambda x: (x - 4) ** 2, -1, []),
        ("quadratic", lambda x: (x - 4) ** 2, 100, [-6, 14]),
        ("a*sin(3*x)", lambda x: np.sin(3 * x), 0, np.pi / 3 * np.arange(1, 10)),
        ("a/(x - 5.05)", lambda x: 1 / (x - 5.05), 1e4, [5.0501]),
        ("a/(x - 5.05)", lambda x: 1 / (x - 5.05), 1, [6.05]),
        ("logarithmic", np.log, -20, [math.exp(-20)]),
        ("square root", np.sqrt, 0.001, [1e-6]),
        ("exponential", lambda x: np.exp(-x), 0, []),
        ("michaelis-menten", lambda x: 2 * x / (3 + x), 1, [3]),
        ("line", lambda x: 2 * x, 2, [1]),
        ("line", lambda x: 2 * x, 20, [10]),
        ("line", lambda x: 2 * x + 1, 1, [0]),
    ],
)
def test_every_solution_and_no_other(model, curve, y, roots):
    x = np.linspace(1, 10, 31)
    found = predict_x(fc.fit(model, x, curve(x)), y)
    assert list(found["x"]) == pytest.approx(list(roots), rel=1e-7, abs=1e-12)
    assert list(found["extrapolated"]) == [not 1 <= root <= 10 for root in roots]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 1.7e9), (1e15, 0)])
def test_the_band_meets_y_at_each_limit_in_any_units(scale, shift):
    x = np.linspace(0, 10, 40)
    y = (x - 5) ** 2 + np.random.default_rng(0).normal(size=40)
    fit = fc.fit("quadratic", x * scale + shift, y)
    found = predict_x(fit, 12)
    assert len(found) == 2
    np.testing.assert_allclose(fit.predict(found["x"]), 12, rtol=1e-6)
    outer = [found["lower"][0], found["upper"][1]]
    np.testing.assert_allclose(fit.interval(outer, "prediction").lower, 12, rtol=1e-6)


def test_two_points_give_an_x_but_no_interval():
    (row,) = predict_x(fc.fit("line", [1, 3], [2, 6]), 4).itertuples()
    assert row.x == pytest.approx(2)
    assert math.isnan(row.lower)


@pytest.mark.parametrize(
    ("model", "y", "target", "message"),
    [
        ("mean", HEIGHT, 160, "does not depend"),
        ("line", [5] * 8, 5, "flat"),
        ("line", HEIGHT, math.nan, "finite"),
    ],
)
def test_refusals(model, y, target, message):
    with pytest.raises(fc.FitError, match=message):
        predict_x(fc.fit(model, WEIGHT, y), target)
