"""Profile intervals, against R and against profiles that SciPy follows one value at a time."""

import math

import mpmath
import numpy as np
import pytest
from scipy import optimize, stats

import fitcore as fc
from tests.fitcore.fitting.reference import CASES, fit_case, table, values


def test_a_lopsided_interval_matches_r():
    found = fit_case("km_profile").confint()
    for name, ends in CASES["km_profile"]["confint"].items():
        assert found[name] == pytest.approx(ends, rel=1e-3)


def test_the_linear_method_is_the_estimate_and_t_errors():
    frame = table("km_profile")
    best, covariance = optimize.curve_fit(
        lambda x, v, k: v * x / (k + x), frame.x, frame.y, [9, 5], ftol=1e-14
    )
    theirs = stats.t.interval(0.9, len(frame) - 2, best, np.sqrt(np.diag(covariance)))
    found = fit_case("km_profile").confint(0.9, method="linear")
    np.testing.assert_allclose(values(found), np.transpose(theirs), rtol=1e-5)


@pytest.mark.parametrize("level", [0.68, 0.95, 0.99])
@pytest.mark.parametrize("seed", range(3))
def test_the_sum_has_risen_by_t_squared_at_each_end(seed, level):
    x = np.linspace(0, 10, 14)
    y = np.random.default_rng(seed).normal(20 + 60 * np.exp(-0.3 * x), 2)
    fit = fc.fit("exponential with offset", x, y)

    def misses(rest, index, end):
        a, b, c = np.insert(rest, index, end)
        return y - a * np.exp(b * x) - c

    for index, ends in enumerate(fit.confint(level).values()):
        for end in ends:
            start = np.delete(values(fit.params), index)
            least = 2 * optimize.least_squares(misses, start, args=(index, end), ftol=1e-14).cost
            t = math.sqrt((least / fit.sse - 1) * 11)
            assert t == pytest.approx(stats.t.interval(level, 11)[1], rel=1e-3)


def test_the_interval_of_a_mean_count_is_the_likelihood_ratios():
    y = [0, 2, 1, 0, 3]

    def excess(mu):
        return 2 * (6 * mpmath.log(1.2 / mu) - 6 + 5 * mu) - stats.chi2.ppf(0.95, 1)

    theirs = [float(mpmath.findroot(excess, guess)) for guess in (0.5, 2.5)]
    found = fc.fit("mean", range(5), y, scatter="counts").confint()["c"]
    assert found == pytest.approx(theirs, rel=1e-4)


def test_with_errors_in_x_chi_square_has_risen_by_z_squared():
    frame, fit = table("pearson_york"), fit_case("pearson_york")
    for slope in fit.confint()["a"]:
        weights = 1 / (frame.sigma**2 + (slope * frame.sigma_x) ** 2)
        rest = frame.y - slope * frame.x
        chi2 = weights @ (rest - np.average(rest, weights=weights)) ** 2
        assert chi2 - fit.chi2 == pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-3)


def test_an_interval_does_not_depend_on_how_the_parameter_is_written():
    frame = table("km_profile")
    logged = fc.fit("Vmax*x/(10^p + x)", frame.x, frame.y).confint()["p"]
    assert 10 ** np.array(logged) == pytest.approx(CASES["km_profile"]["confint"]["Km"], rel=1e-3)


def test_an_end_that_the_data_do_not_set_is_infinite_or_at_its_bound():
    x, y = [1, 2, 3, 4, 5, 6], [1.1, 1.8, 3.1, 3.6, 4.9, 5.3]
    fit = fc.fit("michaelis-menten", x, y)
    assert fit.confint(method="linear")["Km"][0] < 0 < fit.confint()["Km"][0]
    assert fit.confint()["Km"][1] == fit.confint()["Vmax"][1] == math.inf
    assert fc.fit("michaelis-menten", x, y, bounds={"Km": (0, 200)}).confint()["Km"][1] == 200


def test_the_drawn_profile_crosses_t_at_the_ends_that_r_finds():
    places, t = fit_case("km_profile").profile("Km")
    critical = stats.t.interval(0.95, len(table("km_profile")) - 2)
    ends = CASES["km_profile"]["confint"]["Km"]
    assert np.interp(critical, t, places) == pytest.approx(ends, rel=2e-3)


def test_a_fixed_parameter_has_no_interval_and_no_profile():
    fit = fit_case("km_profile", fixed={"Vmax": 9})
    assert np.isnan(fit.confint()["Vmax"]).all()
    assert len(fit.profile("Vmax").values) == 0


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda fit: fit.confint(0.05), "For a 95% interval, give the level 0.95"),
        (lambda fit: fit.interval([1], level=0.1), "For a 90% interval, give the level 0.9"),
        (lambda fit: fit.confint(95), "must lie between 0 and 1"),
        (lambda fit: fit.confint(method="wald"), "Use 'profile' or 'linear'"),
        (lambda fit: fit.profile("K"), "K is not a parameter. Use one of Vmax, Km"),
    ],
)
def test_a_mistaken_request_is_refused_with_a_hint(ask, words):
    with pytest.raises(fc.FitError, match=words):
        ask(fit_case("km_profile"))


def test_changing_what_a_fit_gives_never_changes_the_fit():
    fit, fresh = fit_case("km_profile"), fit_case("km_profile")
    for given in fit.params, fit.stderr, fit.tvalues, fit.pvalues, fit.confint():
        assert type(given) is dict
        given["Km"] = 0
    covariance = fit.covariance
    for array in fit.fitted, fit.residuals, fit.leverage, covariance.iloc:
        array[:] = 0
    assert (fit.params, fit.confint(), fit.pvalues) == (
        fresh.params,
        fresh.confint(),
        fresh.pvalues,
    )
    assert fit.summary() == fresh.summary()
    assert fit.covariance.equals(fresh.covariance)
    np.testing.assert_array_equal(fit.interval([3]), fresh.interval([3]))
