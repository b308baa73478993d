"""The checks and tables of fits that are not plain least squares."""

import numpy as np
import pytest
import statsmodels.api as sm

import fitcore as fc
from fitcore import diagnostics as dg
from fitcore.diagnostics.residuals import weighted_residuals

X = np.linspace(1, 10, 30)
SAMPLES = {
    "counts": lambda r: (X, r.poisson(40 * np.exp(-0.6 * X)), {"scatter": "counts"}),
    "proportional": lambda r: (
        X,
        np.exp(X / 3) * r.normal(1, 0.08, 30),
        {"scatter": "proportional"},
    ),
    "both": lambda r: (r.normal(X, 0.2), r.normal(np.exp(X / 3), 1), {"sigma": 1, "sigma_x": 0.2}),
    "bisquare": lambda r: (
        X,
        r.normal(np.exp(X / 3)) + 15 * (r.random(30) < 0.1),
        {"loss": "bisquare"},
    ),
    "absolute": lambda r: (X, r.normal(np.exp(X / 3)), {"loss": "absolute"}),
}


def sample(method, random):
    x, y, options = SAMPLES[method](random)
    return fc.fit("exponential", x, y, **options)


@pytest.mark.slow
@pytest.mark.parametrize("method", SAMPLES)
def test_the_checks_flag_at_most_a_tenth_of_samples_that_suit_the_method(method):
    random = np.random.default_rng(0)
    assert sum(bool(dg.flagged(dg.checklist(sample(method, random)))) for _ in range(150)) <= 15


@pytest.mark.parametrize("method", SAMPLES)
def test_what_does_not_apply_is_a_dash_with_the_reason(method):
    fit = sample(method, np.random.default_rng(0))
    scores = dg.score_table(fit)
    assert list(scores["note"] != "") == list(scores["value"].isna())
    assert scores.loc[["r2", "f"], "value"].isna().all()
    assert dg.anova_table(fit).isna().all(axis=None)
    table = dg.parameter_table(fit)
    assert tuple(table.loc["b", ["lower", "upper"]]) == fit.confint()["b"]
    assert fit.method in dg.summary(fit)


def test_counts_have_the_deviance_residuals_of_statsmodels():
    fit = sample("counts", np.random.default_rng(0))
    theirs = sm.GLM(fit.points.y, sm.add_constant(X), sm.families.Poisson()).fit()
    np.testing.assert_allclose(weighted_residuals(fit), theirs.resid_deviance, atol=1e-6)
    assert "z" in dg.readable_parameters(fit)


def test_counts_that_come_in_bursts_scatter_too_much():
    counts = np.random.default_rng(0).poisson(40 * np.exp(-0.2 * X))
    agrees, bursts = (fc.fit("exponential", X, k * counts, scatter="counts") for k in (1, 5))
    assert dg.error_bar_check(agrees).status == "ok"
    assert "more than counts do" in dg.error_bar_check(bursts).text


def test_a_robust_fit_names_what_it_discounts_and_is_checked_without_it():
    y = X + np.random.default_rng(1).normal(size=30) + 40 * (np.arange(30) == 6)
    checks = dg.checklist(fit := fc.fit("line", X, y, loss="bisquare"))
    assert [check.status for check in checks] == ["ok"] * 4
    assert checks[3].rows[0] == 6
    assert dg.point_table(fit).loc[6, "robust_weight"] == 0
    assert "curvature" in [c.kind for c in dg.flagged(dg.checklist(fit.refit(X, y + X**2)))]


def test_trials_are_checked_for_proportional_scatter():
    trials = 2 * X[:, None] ** 2 * np.random.default_rng(0).normal(1, 0.05, (30, 3))
    assert dg.checklist(fc.fit("quadratic", X, trials))[1].remedy == "proportional"


def test_a_group_is_checked_on_the_curve_that_it_shares():
    x, by = np.tile(X, 2), np.repeat([1, 2], 30)
    y = x + np.random.default_rng(1).normal(size=60)
    parallel = fc.fit_groups("line", x, y + 5 * by, by=by, shared=["a"]).fits[2]
    assert dg.flagged(dg.checklist(parallel)) == []
    assert "share parameters" in dg.score_table(parallel).loc["f", "note"]
    forced = fc.fit_groups("line", x, y + 3 * x * by, by=by, shared=["a"]).fits[2]
    assert dg.checklist(forced)[0].status == "flagged"
