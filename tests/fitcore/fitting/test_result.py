import math

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import curve_fit

import fitcore as fc


def sample(seed, n=14):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(1, 9, (n, 2)), columns=["age", "dose"])
    return frame, 2 + frame.age - 3 * frame.dose + random.normal(size=n), random.uniform(0.5, 2, n)


@given(st.integers(0, 10_000), st.booleans())
def test_inference_matches_statsmodels(seed, weighted):
    frame, y, weights = sample(seed)
    weights = weights if weighted else np.ones(len(y))
    fit = fc.fit("b0 + b1*age + b2*dose", frame, y, weights=weights if weighted else None)
    oracle = sm.WLS(y, sm.add_constant(frame), weights).fit()
    for ours, theirs in [
        (fit.params, oracle.params),
        (fit.stderr, oracle.bse),
        (fit.tvalues, oracle.tvalues),
        (fit.pvalues, oracle.pvalues),
        (fit.confint(0.9), oracle.conf_int(0.1)),
    ]:
        np.testing.assert_allclose(list(ours.values()), theirs, rtol=1e-8)
    np.testing.assert_allclose(fit.covariance, oracle.cov_params(), rtol=1e-7)
    scores = [fit.chi2, fit.r2, fit.adjusted_r2, fit.loglik, fit.aic - 2, fit.bic - math.log(14)]
    expected = [
        oracle.ssr,
        oracle.rsquared,
        oracle.rsquared_adj,
        oracle.llf,
        oracle.aic,
        oracle.bic,
    ]
    assert scores == pytest.approx(expected)
    assert fit.sse == pytest.approx(oracle.resid @ oracle.resid)

    new = frame[["dose", "age"]] + 3
    bands = oracle.get_prediction(sm.add_constant(frame + 3), weights=0.7).summary_frame()
    np.testing.assert_allclose(fit.interval(new), bands[["mean_ci_lower", "mean_ci_upper"]].T)
    wide = fit.interval(new, kind="prediction", weights=0.7)
    np.testing.assert_allclose(wide, bands[["obs_ci_lower", "obs_ci_upper"]].T)


def test_known_sigmas_propagate_unscaled_with_z():
    x, sigma = np.linspace(0, 4, 9), np.linspace(0.1, 0.3, 9)
    y = 5 * np.exp(-0.6 * x) + np.random.default_rng(0).normal(0, 0.5, 9)
    fit = fc.fit("exponential", x, y, sigma=sigma)
    (a, b), covariance = curve_fit(
        lambda x, a, b: a * np.exp(b * x), x, y, [5, -1], sigma, absolute_sigma=True, ftol=1e-14
    )
    np.testing.assert_allclose(fit.covariance, covariance, rtol=1e-5)
    assert fit.aic == pytest.approx(4 - 2 * stats.norm.logpdf(y, a * np.exp(b * x), sigma).sum())
    reach = stats.norm.ppf(0.975) * math.sqrt(covariance[0, 0] + 0.2**2)
    limits = fit.interval([0], kind="prediction", sigma=0.2)
    np.testing.assert_allclose(limits, [[a - reach], [a + reach]], rtol=1e-5)
    with pytest.raises(fc.FitError, match="needs sigma="):
        fit.interval([0], kind="prediction")


@given(st.integers(1, 8), st.sampled_from([0, 2000, 1.7e9]), st.sampled_from([1e-9, 1, 1e6]))
def test_polynomials_far_from_zero_match_mpmath(degree, origin, unit):
    random = np.random.default_rng(degree)
    x, y = (origin + random.uniform(0, 30, 16)) * unit, random.normal(size=16)
    fit = fc.fit(f"polynomial {degree}", x, y)
    with mpmath.workdps(400):
        powers = mpmath.matrix([[mpmath.mpf(v) ** k for k in range(degree + 1)] for v in x])
        exact = mpmath.lu_solve(powers.T * powers, powers.T * mpmath.matrix(y.tolist()))
        curve = [float(value) for value in powers * exact]
    np.testing.assert_allclose(list(fit.params.values()), [float(c) for c in exact], rtol=1e-12)
    np.testing.assert_allclose(fit.predict(x), curve, atol=1e-9)
    assert not fit.findings


def test_as_many_points_as_parameters_give_the_curve_and_undefined_errors():
    fit = fc.fit("exponential", [0, 1], [2, 6])
    assert fit.params == pytest.approx({"a": 2, "b": math.log(3)})
    undefined = [*fit.stderr.values(), *fit.pvalues.values(), fit.aic, *fit.interval([3]).lower]
    assert np.isnan(undefined).all()


def test_a_line_through_four_points_has_no_aicc():
    assert math.isnan(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]).aicc)


def test_dates_are_days_since_the_earliest_in_fits_and_predictions():
    dates = pd.to_datetime(["2024-03-05", "2024-03-01", None, "2024-03-11"])
    fit = fc.fit("line", dates, [9, 1, 4, 21])
    assert fit.params == pytest.approx({"a": 2, "b": 1})
    assert fit.predict(pd.to_datetime(["2024-04-01"])) == pytest.approx([63])
    assert fit.caption == "x is in days since 2024-03-01."
    assert [note.rows for note in fit.notes if note.kind == "missing"] == [(2,)]


def test_changing_the_input_afterwards_leaves_the_fit_alone():
    x, y = np.array([1.0, 2, 3, 4]), np.array([6.0, 5, 7, 10])
    fit = fc.fit("line", x, y)
    y[:] = 0
    assert fit.r2 == pytest.approx(0.7)
