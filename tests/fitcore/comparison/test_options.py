"""`compare` with the options of `fit`: for all the models, and for each."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import fitcore as fc

X = np.linspace(1, 10, 30)
NOISE = np.random.default_rng(0).normal(size=30)
WILD = 3 + X + NOISE + 15 * np.isin(np.arange(30), [3, 20])


def test_each_model_takes_its_own_options():
    own = {
        "origin": {"model": "line", "fixed": {"b": 0}, "name": "origin"},
        "quadratic": {"model": "quadratic", "bounds": {"a": (0.1, None)}, "start": {"a": 1}},
        "power (log y)": {"model": "power", "log_y": True},
        "line (absolute)": {"model": "line", "loss": "absolute"},
    }
    result = fc.compare(own.values(), X, WILD)
    assert list(result.fits) == list(own)
    for name, given in own.items():
        options = {key: value for key, value in given.items() if key != "name"}
        assert result.fits[name].params == fc.fit(x=X, y=WILD, **options).params


@pytest.mark.parametrize(
    ("models", "message"),
    [
        (["line", {"model": "line", "fixed": {"b": 0}}], "Two different models are called line"),
        ([{"model": "line", "sigma": 1}], "no option sigma of its own"),
        ([{"model": "line", "loss": "cubes"}], "loss is 'cubes'"),
        ([{"fixed": {"b": 0}}], "list of texts"),
    ],
)
def test_a_mistaken_option_is_refused_by_name(models, message):
    with pytest.raises(fc.FitError, match=message):
        fc.compare(models, X, WILD)


def test_columns_go_by_name_with_errors_in_both():
    frame = pd.DataFrame({"t": X, "d": X + NOISE, "dt": X / 10, "dd": 1.0})
    given = {"data": frame, "sigma": "dd", "sigma_x": "dt"}
    result = fc.compare(["line", "quadratic"], "t", "d", **given)
    assert result.fits["line"].params == fc.fit("line", "t", "d", **given).params
    assert result.verdict.best == "line"
    assert result.f_tests.empty


def test_a_robust_fit_is_ranked_by_its_absolute_misses_and_has_no_aicc():
    result = fc.compare(["line", {"model": "line", "loss": "bisquare"}], X, WILD)
    assert (result.ranked_by, result.scores[-1]) == ("cv_mae", "cv_mae")
    assert result.verdict.headline == "The data support the line (bisquare)."
    misses = sm.OLS(WILD, sm.add_constant(X)).fit().get_influence().resid_press
    assert result.table.cv_mae["line"] == pytest.approx(np.abs(misses).mean())
    assert result.table.aicc.isna().tolist() == [True, False]
    assert result.table.weight.isna().all()
    assert "no likelihood" in result.why_undefined("line (bisquare)", "aicc")
    assert result.support["line (bisquare)"] > 0.95


def test_counts_are_cross_validated_by_their_deviance():
    y, design = np.random.default_rng(0).poisson(30 * np.exp(-X / 3)), sm.add_constant(X)
    family, deviances = sm.families.Poisson(), []
    for out in np.eye(30, dtype=bool):
        mean = sm.GLM(y[~out], design[~out], family).fit().predict(design[out])
        deviances.append(family.deviance(y[out], mean))
    table = fc.compare(["exponential", "mean"], X, y, scatter="counts").table
    assert table.cv_rmse["exponential"] == pytest.approx(np.sqrt(np.mean(deviances)), 1e-5)
    assert table.aic["exponential"] == pytest.approx(sm.GLM(y, design, family).fit().aic)
