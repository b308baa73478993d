"""Several groups, with and without shared parameters, against R and statsmodels."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import fitcore as fc
from fitcore.fitting import least_squares
from tests.fitcore.fitting.reference import CASES, fit_case, table, values

LINES = table("parallel_lines")


@pytest.mark.parametrize("name", ["shared_plateaus", "parallel_lines"])
def test_a_joint_fit_and_its_f_test_match_r(name):
    groups, case = fit_case(name), CASES[name]
    for group, fit in groups.fits.items():
        assert fit.params == pytest.approx(case["params"][group], rel=2e-5, abs=0)
        assert fit.stderr == pytest.approx(case["stderr"][group], rel=1e-3, abs=0)
        assert groups.table.loc[group, list(fit.params)].tolist() == values(fit.params)
        assert not fit.findings
    found = groups.sse, groups.test.f, groups.test.p
    assert found == pytest.approx((case["sse"], case["f"], case["p"]), rel=1e-5)


def test_with_nothing_shared_one_curve_is_tested_against_separate_ones():
    groups = fit_case("parallel_lines", shared=[])
    apart = smf.ols("y ~ x*group", LINES).fit()
    f, p, extra = apart.compare_f_test(smf.ols("y ~ x", LINES).fit())
    assert (groups.test.f, groups.test.p) == pytest.approx((f, p))
    assert groups.test.dof == (extra, apart.df_resid)
    slopes, term = groups.difference("a", "south", "north"), "x:group[T.south]"
    expected = apart.params[term], apart.bse[term], *apart.conf_int().loc[term]
    assert tuple(slopes) == pytest.approx(expected)


def test_a_groups_band_is_that_of_the_joint_fit():
    theirs = smf.ols("y ~ x + group", LINES).fit()
    bands = theirs.get_prediction(LINES[:2].assign(x=[0, 20], group="south"))
    fit = fit_case("parallel_lines").fits["south"]
    np.testing.assert_allclose(fit.interval([0, 20]), bands.conf_int().T)
    np.testing.assert_allclose(fit.interval([0, 20], "prediction"), bands.conf_int(obs=True).T)


def test_the_ratio_of_two_slopes_has_fiellers_interval():
    theirs = smf.ols("y ~ 0 + group + x:group", LINES).fit()
    ratio = fit_case("parallel_lines", shared=[]).ratio("a", "south", "north")
    assert ratio.value == pytest.approx(theirs.params.iloc[3] / theirs.params.iloc[2])
    for end in ratio.lower, ratio.upper:
        assert float(theirs.t_test([0, 0, -end, 1]).pvalue) == pytest.approx(0.05, rel=1e-3)


def test_counts_are_tested_by_the_likelihood_ratio():
    x, second = np.tile(np.arange(12.0), 2), np.repeat([0, 1], 12)
    y = np.random.default_rng(0).poisson((30 + 20 * second) * np.exp(-x / 5))
    joint, apart = (
        sm.GLM(y, np.column_stack([x, second, 1 - second, *more]), sm.families.Poisson()).fit()
        for more in ([], [x * second])
    )
    groups = fc.fit_groups("exponential", x, y, by=second, shared=["b"], scatter="counts")
    assert groups.fits[1].params["b"] == pytest.approx(joint.params[0], rel=1e-5)
    assert groups.fits[1].stderr["b"] == pytest.approx(joint.bse[0], rel=1e-4)
    assert groups.test.p == pytest.approx(stats.chi2.sf(joint.deviance - apart.deviance, 1), 1e-5)


@pytest.mark.parametrize(
    "options", [{"sigma": 1, "sigma_x": 0.3}, {"scatter": "proportional"}, {"loss": "absolute"}]
)
def test_sharing_everything_is_one_fit_by_the_same_method(options):
    groups = fit_case("parallel_lines", shared=["a", "b"], **options)
    one = fc.fit("line", LINES.x, LINES.y, **options)
    assert groups.fits["north"].params == pytest.approx(one.params, rel=1e-6)
    assert groups.fits["south"].stderr == pytest.approx(one.stderr, rel=1e-5)


def test_a_robust_joint_fit_ignores_an_outlier_and_has_no_f_test():
    spoiled = LINES.assign(y=LINES.y + 40 * (LINES.index == 3))
    theirs = smf.ols("y ~ x + group", LINES.drop(3)).fit()
    groups = fc.fit_groups("line", "x", "y", data=spoiled, by="group", shared="a", loss="bisquare")
    assert groups.fits["south"].params["a"] == pytest.approx(theirs.params.x, abs=theirs.bse.x)
    assert math.isnan(groups.test.p)
    assert "robust fit" in groups.test.reason


def test_refitting_one_group_keeps_the_sharing():
    north = LINES[LINES.group == "north"][:-1]
    theirs = smf.ols("y ~ x + group", LINES.drop(len(north))).fit()
    again = fit_case("parallel_lines").fits["north"].refit("x", "y", data=north)
    assert (again.params["a"], again.stderr["a"]) == pytest.approx((theirs.params.x, theirs.bse.x))


def test_sharing_lets_in_a_group_that_is_too_small_alone():
    groups = fc.fit_groups("line", [1, 2, 3, 1], [1, 2, 4, 9], by=list("aaab"), shared=["a"])
    assert groups.fits["b"].params == pytest.approx({"a": 1.5, "b": 7.5})
    assert groups.test.reason == "The group b cannot be fitted by itself."


def test_like_curves_are_solved_in_a_batch_and_not_searched_one_by_one(monkeypatch):
    searched, solve = [], least_squares.solve
    monkeypatch.setattr(least_squares, "solve", lambda *args: searched.append(1) or solve(*args))
    x, rates = np.tile(np.linspace(0, 10, 50), 40), np.repeat(np.linspace(-0.6, -0.3, 40), 50)
    y = np.random.default_rng(0).normal(5 * np.exp(rates * x) + 1, 0.02)
    groups = fc.fit_groups("exponential with offset", x, y, by=rates)
    assert groups.table.b.to_numpy() == pytest.approx(groups.table.index.to_numpy(), abs=0.02)
    assert searched == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"shared": ["k"]}, "shared names k, which is not a parameter"),
        ({"shared": ["b"], "log_y": True}, "log_y cannot be combined with shared"),
        ({"scatter": "counts", "loss": "absolute"}, "^loss='absolute' cannot be combined"),
        ({"by": ["lone", *["rest"] * 14]}, "The group lone cannot be fitted. .* only 1 point"),
    ],
)
def test_refusals_name_the_option_or_the_group(options, words):
    with pytest.raises(fc.FitError, match=words):
        fc.fit_groups("exponential", LINES.x, LINES.y, **{"by": LINES.group} | options)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (("a", "north", "south"), "a is shared or fixed"),
        (("k", "north", "south"), "k is not a parameter"),
        (("b", "north", "east"), "There is no group 'east'"),
        (("b", "north", "north"), "Choose two groups"),
    ],
)
def test_a_contrast_that_means_nothing_is_refused(asked, words):
    with pytest.raises(fc.FitError, match=words):
        fit_case("parallel_lines").difference(*asked)
