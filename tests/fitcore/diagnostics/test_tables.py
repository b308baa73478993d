"""The tables against statsmodels, allowing for its other convention in AIC and BIC."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats import stattools
from statsmodels.stats.outliers_influence import variance_inflation_factor

import fitcore as fc
from fitcore import diagnostics as dg
from fitcore.text.rounding import DASH

X = [6.19, 2.51, 7.29, 7.01, 5.7, 2.66, 3.98, 2.5, 9.1, 4.2]
Y = [5.25, 2.83, 6.41, 6.71, 5.1, 4.23, 5.05, 1.98, 10.5, 6.3]


@pytest.fixture(params=[(9, False), (40, False), (40, True), (20_000, True)], ids=str)
def pair(request):
    """A fit of three predictors, and statsmodels' of the same."""
    n, weighted = request.param
    rng = np.random.default_rng(n)
    x = pd.DataFrame(rng.normal(size=(n, 3)) * [1, 10, 3] + 5, columns=["age", "dose", "mass"])
    x["mass"] += 2 * x["age"]
    y = x @ [1, -0.2, 0.1] + rng.exponential(size=n)
    weights = rng.uniform(0.2, 5, n) if weighted else None
    theirs = sm.WLS(y, sm.add_constant(x), weights=weights if weighted else 1.0).fit()
    return fc.fit(dg.linear_formula(list(x)), x, y, weights=weights), theirs


def test_parameters(pair):
    fit, theirs = pair
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int(0.1)]
    table = dg.parameter_table(fit, 0.9).drop(columns="note")
    np.testing.assert_allclose(table, np.column_stack(expected), rtol=1e-7)


@pytest.mark.filterwarnings("ignore:.*kurtosistest")
def test_scores(pair):
    fit, theirs = pair
    jarque_bera = ("jarque_bera", "jarque_bera_p", "skew", "kurtosis")
    quartiles = [f"residual_{key}" for key in ("min", "q1", "median", "q3", "max")]
    expected = {
        "n": theirs.nobs,
        "dof": theirs.df_resid,
        "residual_stderr": math.sqrt(theirs.scale),
        "r2": theirs.rsquared,
        "adjusted_r2": theirs.rsquared_adj,
        "f": theirs.fvalue,
        "f_p": theirs.f_pvalue,
        "loglik": theirs.llf,
        "aic": theirs.aic + 2,
        "bic": theirs.bic + math.log(fit.n),
        "durbin_watson": stattools.durbin_watson(theirs.wresid),
        "condition_number": theirs.condition_number,
        **dict(zip(jarque_bera, stattools.jarque_bera(theirs.wresid), strict=True)),
        **dict(zip(("omnibus", "omnibus_p"), stattools.omni_normtest(theirs.wresid), strict=True)),
        **dict(zip(quartiles, np.percentile(theirs.wresid, [0, 25, 50, 75, 100]), strict=True)),
    }
    assert dict(dg.score_table(fit)["value"][list(expected)]) == pytest.approx(expected, rel=1e-7)


def test_anova(pair):
    fit, theirs = pair
    table = dg.anova_table(fit)
    assert list(table["dof"]) == [3, fit.n - 4, fit.n - 1]
    sums = [theirs.ess, theirs.ssr, theirs.centered_tss]
    np.testing.assert_allclose(table["sum_of_squares"], sums)
    squares = [theirs.mse_model, theirs.mse_resid, theirs.mse_total]
    np.testing.assert_allclose(table["mean_square"], squares)
    assert table.loc["Model", "f"] == pytest.approx(theirs.fvalue)


def test_influence(pair):
    fit, theirs = pair
    influence = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    table = dg.point_table(fit)
    np.testing.assert_allclose(table["residual"], theirs.resid, atol=1e-10)
    np.testing.assert_allclose(table["leverage"], influence.hat_matrix_diag)
    np.testing.assert_allclose(table["cooks_distance"], influence.cooks_distance[0], atol=1e-12)
    if fit.n < 100:  # statsmodels refits for each point.
        np.testing.assert_allclose(table["standardised"], influence.resid_studentized_internal)
        np.testing.assert_allclose(table["studentised"], influence.resid_studentized_external)


@pytest.mark.parametrize("pair", [(40, False)], indirect=True)
def test_standardised_coefficients_and_inflation(pair):
    fit, theirs = pair
    x, y = theirs.model.exog, theirs.model.endog
    scores = (x[:, 1:] - x[:, 1:].mean(axis=0)) / x[:, 1:].std(axis=0)
    betas = sm.OLS((y - y.mean()) / y.std(), scores).fit().params
    table = dg.predictor_table(fit)
    assert list(table.index) == [f"b{i + 1}" for i in np.argsort(-np.abs(betas))]
    np.testing.assert_allclose(table.sort_index()["standardised"], betas)
    inflation = [variance_inflation_factor(x, i) for i in (1, 2, 3)]
    np.testing.assert_allclose(table.sort_index()["vif"], inflation)


def test_a_predictor_that_repeats_another_has_no_finite_inflation():
    x = {"u": X, "v": [2 * value for value in X]}
    table = dg.predictor_table(fc.fit(dg.linear_formula(list(x)), x, Y))
    assert np.isinf(table["vif"]).all()
    assert table["standardised"].isna().all()


@pytest.mark.parametrize(
    "columns",
    [
        ["Time (s)", "Time (h)", "Time"],
        ["b0", "b1", "B2", "b_1"],
        ["x", "y", "e", "pi", "exp"],
        ["温度 (°C)", "1", "2020", "=1+1", "**a** $b$", "<img src=x>", "a`b"],
    ],
)
def test_the_linear_formula_uses_every_column_whatever_its_name(columns):
    x = pd.DataFrame(np.random.default_rng(0).normal(size=(20, len(columns))), columns=columns)
    slopes = np.arange(1.0, len(columns) + 1)
    fit = fc.fit(dg.linear_formula(columns), x, x @ slopes + 7)
    assert list(fit.params.values()) == pytest.approx([7, *slopes])


@pytest.mark.parametrize(
    ("model", "defined"),
    [
        *[(m, True) for m in ("line", "a*x + b*(1 - x)", "a*x + b + 3", "exponential", "power")],
        *[(m, False) for m in ("proportional", "a*x + b*x^2", "x^2 + a*x + b", "mean")],
        ("saturating exponential", False),
    ],
)
def test_f_needs_a_model_that_contains_the_mean(model, defined):
    row = dg.score_table(fc.fit(model, X, Y)).loc["f"]
    assert math.isfinite(row["value"]) == defined
    assert bool(row["note"]) != defined


def test_a_fixed_intercept_or_a_distant_x_does_not_pass_for_the_mean():
    fits = fc.fit("line", X, Y, fixed={"b": 1}), fc.fit("a*x + b*x^2", np.add(X, 1e5), Y)
    assert all(math.isnan(dg.anova_table(fit).loc["Model", "f"]) for fit in fits)


@pytest.mark.parametrize("model", ["line", "m*x + c", "b0 + b1*x", "k*(x - x0)", "a*(x - 5) + b"])
def test_any_straight_line_has_a_slope_and_an_intercept(model):
    results = [str(result) for result in dg.lab_results(fc.fit(model, X, Y))]
    assert results[:2] == ["slope = 0.90 ± 0.17", "intercept = 0.83 ± 0.94"]


def test_other_models_keep_their_parameters_names():
    assert [r.name for r in dg.lab_results(fc.fit("quadratic", X, Y))] == ["a", "b", "c"]
    assert [r.name for r in dg.lab_results(fc.fit("proportional", X, Y))] == ["slope"]


def test_error_bars_give_reduced_chi_square_and_z():
    fit = fc.fit("line", X, Y, sigma=0.5)
    assert dg.score_table(fit).loc["reduced_chi2", "value"] == pytest.approx(10.953338423 * 4 / 8)
    assert "z" in dg.readable_parameters(fit)
    assert "more than their error bars" in dg.error_bar_check(fit).text
    assert "agrees" in dg.error_bar_check(fc.fit("line", X, Y, sigma=1.2)).text
    assert "too large" in dg.error_bar_check(fc.fit("line", X, Y, sigma=20)).text


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2], [3, 5]),
        ([1, 2, 3, 4], [0.3, 0.6, 0.9, 1.2]),
        ([1, 2, 3], [7, 7, 7]),
        (X[:4], Y[:4]),
    ],
)
def test_whatever_is_undefined_has_a_reason(x, y):
    fit = fc.fit("line", x, y)
    scores, parameters = dg.score_table(fit), dg.parameter_table(fit)
    assert list(scores["note"] != "") == list(~np.isfinite(scores["value"]))
    assert list(parameters["note"] != "") == list(parameters["t"].isna())
    assert "nan" not in dg.summary(fit).lower()


def test_points_keep_their_places_and_no_column_hides_another():
    table = dg.point_table(fc.fit("line", {"y": [1, 2, 3, 4]}, [2, np.nan, 5, 9], sigma=2))
    assert list(table.index) == [0, 2, 3]
    assert table[["y_", "sigma", "y"]].to_numpy().tolist() == [[1, 2, 2], [3, 2, 5], [4, 2, 9]]


def test_the_summary_has_every_statistic():
    text = " ".join(dg.summary(fc.fit("line", X, Y)).split())
    for part in ("slope = 0.90 ± 0.17", "R² 0.7785", "AIC 35.29", "F 28.12", "Residual 8 10.95"):
        assert part in text
    for label in ("Omnibus", "Jarque-Bera", "Durbin-Watson", "Condition number", "Median"):
        assert label in text


def test_an_exact_fit_shows_no_interval_where_it_shows_no_error():
    shown = dg.readable_parameters(fc.fit("line", [1, 2, 3, 4], [5, 5, 5, 5]))
    assert set(shown[["Standard error", "Lower 95%", "Upper 95%"]].to_numpy().flat) == {DASH}
