"""The table, its order, the verdict and the survey of the catalogue."""

import numpy as np
import pytest

import fitcore as fc
from fitcore.comparison import best_few, worth_trying
from fitcore.data.points import make_points
from fitcore.examples import EXAMPLES, load_example

TEN = load_example("ten-points").frame
SIX = EXAMPLES["ten-points"].models
ODD = SIX[-1]


def noisy(curve, count, spread=1.0, seed=0):
    x = np.linspace(1, 10, count)
    return x, curve(x) + np.random.default_rng(seed).normal(0, spread, count)


def test_the_ten_points_score_as_in_r():
    result = fc.compare(SIX, TEN.x, TEN.y)
    expected = {
        "line": (10.953338423, 35.2893626203, 1.392371),
        "quadratic": (9.75812412594, 36.1339215516, 2.127436),
        "cubic": (3.45304106109, 27.7454728318, 2.470047),
        "reciprocal": (15.7402479103, 38.9151296662, 1.600926),
        ODD: (2.58276365905, 26.8415198472, 45.90498),
    }
    for name, scores in expected.items():
        assert list(result.table.loc[name, ["sse", "aic", "cv_rmse"]]) == pytest.approx(scores)
    table = result.table
    assert (result.ranked_by, table.index[0], table.index[-1]) == ("aicc", "line", ODD)
    assert table.weight.sum() == pytest.approx(1)
    odds = np.exp((27.7454728318 + 15 - 35.2893626203 - 4) / 2)
    assert table.weight["line"] / table.weight["cubic"] == pytest.approx(odds)
    assert (table.significant["line"], table.significant["cubic"]) == (False, True)
    assert result.ranked("sse").index[0] == result.ranked("r2").index[0] == ODD
    assert list(result.fits) == list(SIX)


def test_the_verdict_on_the_ten_points():
    verdict = fc.compare(SIX, TEN.x, TEN.y).verdict
    assert verdict.sentences == (
        "The line predicts best; the odd-powers polynomial follows the noise.",
        "The line has the lowest AICc, which weighs a close fit against extra parameters.",
        "The line best predicts points that are left out of the fit.",
        "The cubic beats the line in an F test (p = 0.031).",
        "The odd-powers polynomial overfits: it comes closer to these points, but misses left-out "
        "points by 45.9, where the line misses by 1.39.",
        "The cubic overfits: it comes closer to these points, but misses left-out points by 2.47, "
        "where the line misses by 1.39.",
        "The reciprocal model is 3.6 behind on AICc, where under 2 is close.",
    )
    assert (verdict.best, verdict.overfit, verdict.settled) == ("line", (ODD, "cubic"), False)
    three = fc.compare(["line", "cubic", "a/x + b"], TEN.x, TEN.y)
    assert three.verdict.headline == "The line predicts best; the cubic follows the noise."
    assert three.support == three.table.weight.to_dict()


def test_without_an_aicc_for_every_model_it_ranks_by_left_out_error():
    result = fc.compare(["mean", "cubic", "line"], [1, 2, 3, 4], [1, 2.1, 2.9, 4.2])
    assert result.ranked_by == "cv_rmse"
    assert list(result.table.index) == ["line", "mean", "cubic"]
    assert result.table.weight.isna().all()
    assert result.verdict.overfit == ("cubic",)
    odds = (result.table.cv_rmse["mean"] / result.table.cv_rmse["line"]) ** 4
    shares = {"line": odds / (1 + odds), "mean": 1 / (1 + odds), "cubic": 0}
    assert result.support == pytest.approx(shares)


def test_models_that_cannot_be_tested_share_the_support():
    assert fc.compare(["line", "power"], [1, 2], [3, 5]).support == {"line": 0.5, "power": 0.5}


@pytest.mark.parametrize("count", [5, 12])
def test_exact_fits_tie_with_the_fewest_parameters_first(count):
    x = np.arange(1, count + 1) * 0.1
    result = fc.compare(["cubic", "mean", "quadratic", "line"], x, 3.3 * x + 0.7)
    assert list(result.table.index) == ["line", "quadratic", "cubic", "mean"]
    assert list(result.ranked("sse").index) == list(result.table.index)
    assert "passes through every point" in str(result.verdict)


def test_a_model_that_fails_has_a_row_and_stops_no_other():
    result = fc.compare(["logarithmic", "a*(x", "line", "line"], [0, 1, 2, 3], [1, 2, 2, 4])
    assert list(result.table.index) == ["line", "logarithmic", "a*(x"]
    assert result.table.error["line"] is None
    assert "row 1" in result.table.error["logarithmic"]
    assert result.table.sse.isna().tolist() == [False, True, True]
    assert fc.compare(["a*(x"], [1, 2], [1, 2]).verdict.best is None


def test_every_model_gets_the_same_rows():
    columns = {"u": [1, 2, 3, 4, 5, 6], "v": [2, 1, None, 5, 3, 9], "note": list("abcdef")}
    result = fc.compare(["a*u + b", "a*u + b*v + c"], columns, [1, 3, 2, 5, 4, 8])
    assert [fit.n for fit in result.fits.values()] == [5, 5]


@pytest.mark.parametrize("models", [[], None, [3], [["line"]]])
def test_models_must_be_texts(models):
    with pytest.raises(fc.FitError, match="list of texts"):
        fc.compare(models, [1, 2, 3], [1, 2, 4])


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(6))
def test_with_few_points_the_verdict_says_so(count, seed):
    x, y = noisy(lambda x: 2 * x, count, 10.0 ** (seed - 4), seed)
    models = ["mean", "line", "quadratic", "cubic", "exponential"][: 2 + seed]
    verdict = fc.compare(models, x, y).verdict
    assert "too few" in verdict.headline
    assert verdict.reasons
    assert not verdict.settled


def test_plenty_of_points_support_the_true_model():
    verdict = fc.compare(["line", "quadratic", "reciprocal"], *noisy(np.square, 60)).verdict
    assert (verdict.headline, verdict.settled) == ("The data support the quadratic.", True)


def test_near_twins_are_too_close_to_call():
    x, y = noisy(lambda x: x**0.55, 30, 0.8)
    result = fc.compare(["line", "square root", "mean"], x, y)
    assert np.ptp(result.table.aicc.iloc[:2]) < 2
    assert "too close to call" in result.verdict.headline


def test_another_spelling_of_the_leader_is_no_rival():
    verdict = fc.compare(["line", "m*x + c", "mean"], *noisy(np.array, 30)).verdict
    assert (verdict.best, verdict.settled) == ("line", True)


def test_the_best_of_bad_models_is_not_supported():
    x, y = noisy(lambda x: 100 - x, 40)
    assert "worse than a flat line" in str(fc.compare(["proportional", "a*x^2"], x, y).verdict)
    x, y = noisy(np.square, 40)
    assert "error bars" in str(fc.compare(["line", "mean"], x, y, sigma=1).verdict)
    assert "misses part of the shape" in str(fc.compare(["line", "mean"], x, y).verdict)
    x, y = noisy(np.zeros_like, 40, seed=1)
    assert "no better than a flat line" in str(fc.compare(["line", "cubic"], x, y).verdict)


@pytest.mark.parametrize("seed", range(25))
def test_any_verdict_is_one_sentence_with_reasons_in_any_order_of_models(seed):
    random = np.random.default_rng(seed)
    models = list(random.choice([*SIX, "mean", "power", "polynomial 6"], 4, replace=False))
    x, y = noisy(lambda x: x ** random.uniform(0, 2), random.integers(8, 40), 2, seed)
    verdict = fc.compare(models, x, y).verdict
    assert verdict.headline.count(".") == 1
    assert len(verdict.headline) < 100
    assert verdict.reasons
    assert not {"nan", "inf", "∞", "–"} & set(str(verdict).replace(".", " ").split())
    assert not set(verdict.close) & set(verdict.overfit)
    assert fc.compare(models[::-1], x, y).verdict == verdict


def test_the_survey_leaves_out_what_is_too_flexible():
    def tried(x):
        return worth_trying(make_points(x, np.arange(len(x))))

    assert "line" in tried([1, 2, 3])
    assert "quadratic" not in tried(np.arange(6))
    assert "cubic" in tried(np.arange(10))
    assert "polynomial 4" not in tried(np.arange(10))
    assert "quadratic" not in tried(np.arange(300) % 3)
    assert {"polynomial 15", "damped sine", "broken line"} <= set(tried(np.arange(40)))


def test_the_survey_offers_the_true_model_first():
    x, y = noisy(lambda x: 9 * np.exp(-((x - 5) ** 2) / 2) + 1, 80, 0.2)
    offered = best_few(fc.compare(worth_trying(make_points(x, y)), x, y).candidates)
    assert offered[0].name == "gaussian"
    assert len(offered) == 5
    assert sum(trial.name.startswith("polynomial") for trial in offered) <= 1


def test_a_polynomial_that_leads_by_luck_is_not_suggested_first():
    x = np.linspace(0, 10, 1000)
    y = 5 * np.exp(-x / 2.5) + 1 + np.random.default_rng(1).normal(0, 0.15, len(x))
    result = fc.compare(["polynomial 6", "exponential with offset"], x, y)
    assert result.table.index[0] == "polynomial 6"
    assert best_few(result.candidates)[0].name == "exponential with offset"


def test_a_slip_that_decides_the_ranking_is_named():
    x, y = [20, 35, 50, 65, 80, 95, 110], [0.90, 1.19, 14.1, 1.62, 1.79, 1.96, 2.10]
    verdict = fc.compare(["mean", "line", "square root"], x, y).verdict
    assert (
        verdict.headline == "The mean is the best of these, but one point lies far from the rest."
    )
    assert not verdict.settled


def test_the_mean_explains_exactly_nothing():
    for seed in range(30):
        y = np.random.default_rng(seed).normal(3, 1, 7)
        assert fc.fit("mean", range(7), y).r2 == 0
