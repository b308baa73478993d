"""Cross-validation, against refits made one at a time by NumPy and SciPy."""

import math

import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.comparison import Candidate, deal_folds
from fitcore.data.points import make_points
from fitcore.fitting.estimation import fit_points


def sample(count, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(1, 10, count).round(1 if count > 50 else 3)
    y = 3 * np.exp(0.25 * x) + 5 + random.normal(size=count)
    return x, y, random.uniform(0.5, 2, count)


def by_hand(predict, x, y, weights):
    count = len(x) if len(x) <= 100 else 10
    fold = np.argsort(np.lexsort([y, x])) % count
    misses = np.empty(len(x))
    for out in (fold == number for number in range(count)):
        misses[out] = y[out] - predict(x[~out], y[~out], weights[~out], x[out])
    return math.sqrt(np.average(misses**2, weights=weights))


def polynomial(degree):
    return lambda x, y, w, new: np.polynomial.Chebyshev.fit(x, y, degree, w=np.sqrt(w))(new)


def growth(x, y, w, new, high=np.inf):
    def curve(x, a, b, c):
        return a * np.exp(b * x) + c

    bounds, tight = (-np.inf, [np.inf, high, np.inf]), dict.fromkeys(["ftol", "xtol"], 1e-14)
    return curve(new, *curve_fit(curve, x, y, [3, 0.2, 5], w**-0.5, bounds=bounds, **tight)[0])


def score(fit):
    return Candidate("", fit, deal_folds(fit.points)).score("cv_rmse")


@pytest.mark.parametrize("count", [12, 100, 101, 6000])
@pytest.mark.parametrize("weighted", [False, True])
def test_it_equals_refitting_each_fold(count, weighted):
    x, y, weights = sample(count)
    table = fc.compare(
        ["cubic", "exponential with offset"], x, y, weights=weights if weighted else None
    ).table
    weights = weights if weighted else np.ones(count)
    assert table.cv_rmse["cubic"] == pytest.approx(by_hand(polynomial(3), x, y, weights), 1e-10)
    expected = by_hand(growth, x, y, weights)
    assert table.cv_rmse["exponential with offset"] == pytest.approx(expected, 1e-5)


def test_a_point_of_extreme_leverage_keeps_its_digits():
    x, y, _ = sample(20)
    x[0] = 3000
    expected = by_hand(polynomial(3), x, y, np.ones(20))
    assert score(fc.fit("cubic", x, y)) == pytest.approx(expected, 1e-6)


def test_bounds_and_fixed_values_hold_in_every_fold():
    x, y, _ = sample(30)
    ones = np.ones(30)
    bounded = fc.fit("exponential with offset", x, y, bounds={"b": (None, 0.22)})
    expected = by_hand(lambda *given: growth(*given, high=0.22), x, y, ones)
    assert score(bounded) == pytest.approx(expected, 1e-5)

    limit = np.polyfit(x, y, 1)[0]

    def line(x, y, _, new):
        slope = min(np.polyfit(x, y, 1)[0], limit)
        return slope * new + np.mean(y - slope * x)

    bounded = fc.fit("line", x, y, bounds={"a": (None, limit)})
    assert score(bounded) == pytest.approx(by_hand(line, x, y, ones))
    through_origin = fc.fit("line", x, y, fixed={"b": 0})
    assert score(through_origin) == pytest.approx(score(fc.fit("proportional", x, y)))
    all_fixed = fc.fit("line", x, y, fixed={"a": 1, "b": 0})
    assert score(all_fixed) == pytest.approx(np.sqrt(np.mean((y - x) ** 2)))


@pytest.mark.parametrize("model", ["line", "exponential"])
def test_a_point_that_the_others_cannot_predict_leaves_it_undefined(model):
    fit = fc.fit(model, [1, 1, 1, 2], [1, 2, 3, 5])
    rmse, _, reason = Candidate(model, fit, deal_folds(fit.points)).validation
    assert math.isnan(rmse)
    assert "row 4" in reason


@pytest.mark.parametrize("seed", range(20))
def test_folds_are_dealt_after_sorting_whatever_the_ties(seed):
    random = np.random.default_rng(seed)
    a, b, y = random.integers(0, [[1 + seed * 9], [3], [50]], (3, 150)).astype(float)
    rows = np.column_stack([a, b, y])
    dealt = np.lexsort([y, b, a])
    for number, fold in enumerate(deal_folds(make_points({"a": a, "b": b}, y))):
        assert sorted(rows[fold].tolist()) == sorted(rows[dealt[number::10]].tolist())


@pytest.mark.parametrize("count", [15, 400])
def test_row_order_and_units_change_nothing(count):
    x, y, _ = sample(count)
    order, models = (
        np.random.default_rng(1).permutation(count),
        ["quadratic", "exponential", "power"],
    )
    first = fc.compare(models, x, y).table.cv_rmse
    second = fc.compare(models, x[order] * 1e5, y[order] * 1e-9).table.cv_rmse
    assert (second * 1e9).to_dict() == pytest.approx(first.to_dict(), 1e-6)


@pytest.mark.parametrize(("model", "straighten"), [("exponential", np.array), ("power", np.log)])
def test_a_fit_on_log_y_is_a_line_there_and_is_scored_on_y(model, straighten):
    import statsmodels.api as sm

    def predict(x, y, _, new):
        return np.exp(np.polyval(np.polyfit(straighten(x), np.log(y), 1), straighten(new)))

    x, y, _ = sample(25)
    fit = fc.fit(model, x, y, log_y=True)
    line = sm.OLS(np.log(y), sm.add_constant(straighten(x))).fit()
    assert fit.params == pytest.approx({"a": np.exp(line.params[0]), "b": line.params[1]})
    assert fit.stderr["b"] == pytest.approx(line.bse[1])
    assert fit.pvalues["b"] == pytest.approx(line.pvalues[1], rel=1e-6, abs=0)
    limits = np.exp(line.get_prediction().conf_int(obs=True)).T
    assert np.array(fit.interval(x, "prediction")) == pytest.approx(limits)
    assert fit.sse == pytest.approx(np.sum((y - predict(x, y, None, x)) ** 2))
    assert fit.sse > fit_points(model, fit.points).sse
    assert score(fit) == pytest.approx(by_hand(predict, x, y, np.ones(25)))


def test_a_fit_on_log_y_moves_its_origin_on_years():
    years = np.arange(2000.0, 2010)
    fit = fc.fit("exponential", years, 3 * np.exp(0.5 * (years - 2000)), log_y=True)
    assert fit.equation == "y = 3*exp(0.5*(x - 2000))"


@pytest.mark.parametrize(
    ("model", "x", "y", "message"),
    [
        ("exponential", [1, 2, 3], [1, 0, 2], "y is zero or negative in row 2"),
        ("power", [0, 2, 3], [1, 1, 2], "x is zero or negative in row 1"),
        ("power", [2000, 2001, 2002], [1, 2, 4], "too far from zero"),
        ("line", [1, 2, 3], [1, 1, 2], "Only 'exponential' and 'power'"),
    ],
)
def test_a_fit_on_log_y_refuses_with_the_cause(model, x, y, message):
    with pytest.raises(fc.FitError, match=message):
        fc.fit(model, x, y, log_y=True)
