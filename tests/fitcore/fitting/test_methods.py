"""Errors in x, uneven scatter, trials and robust losses, against other software."""

import math
import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

import fitcore as fc
from tests.fitcore.fitting.reference import CASES, fit_case, table, values

pytestmark = pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.DomainWarning")
X = np.linspace(1, 10, 24)
COUNTS = np.random.default_rng(0).poisson(40 + 100 * np.exp(-0.4 * X)).astype(float)
METHODS = {
    "proportional": {"scatter": "proportional"},
    "counts": {"scatter": "counts"},
    "errors in x": {"sigma": 7, "sigma_x": 0.2},
    "bisquare": {"loss": "bisquare"},
    "absolute": {"loss": "absolute"},
}
each_method = pytest.mark.parametrize("options", METHODS.values(), ids=METHODS)


@pytest.mark.parametrize(
    "name",
    ["pearson_york", "decay_errors_in_x", "standards_proportional", "low_counts", "three_trials"],
)
def test_the_reference_estimates_and_errors_are_found(name):
    fit, case = fit_case(name), CASES[name]
    assert fit.params == pytest.approx(case["params"], rel=2e-5)
    assert fit.stderr == pytest.approx(case["stderr"], rel=1e-3)
    if "chi2" in case:
        assert fit.chi2 == pytest.approx(case["chi2"], rel=1e-8)
    assert not fit.findings


def test_equal_errors_in_x_and_y_give_the_principal_axis():
    random = np.random.default_rng(1)
    x, y = random.normal(X, 1), random.normal(2 * X, 1)
    variances, axes = np.linalg.eigh(np.cov(x, y, bias=True))
    fit = fc.fit("line", x, y, sigma=1, sigma_x=1)
    assert fit.params["a"] == pytest.approx(axes[1, 1] / axes[0, 1], rel=1e-6)
    assert fit.chi2 == pytest.approx(len(x) * variances[0])


def test_errors_in_two_predictors_match_a_fit_of_every_true_value():
    random = np.random.default_rng(2)
    u, v = random.uniform(1, 5, (2, 15))
    y, u, v = random.normal(2 * u * np.sqrt(v), 0.2), random.normal(u, 0.1), random.normal(v, 0.3)

    def distances(p):
        true_u, true_v = p[2:].reshape(2, -1)
        curve = p[0] * true_u * true_v ** p[1]
        return np.concatenate([(y - curve) / 0.2, (u - true_u) / 0.1, (v - true_v) / 0.3])

    theirs = optimize.least_squares(distances, [2, 0.5, *u, *v], ftol=1e-14, xtol=1e-14)
    fit = fc.fit("a*u*v^b", {"u": u, "v": v}, y, sigma=0.2, sigma_x={"u": 0.1, "v": 0.3})
    errors = np.sqrt(np.diag(np.linalg.inv(theirs.jac.T @ theirs.jac)))
    assert values(fit.params) == pytest.approx(theirs.x[:2], rel=1e-5)
    assert values(fit.stderr) == pytest.approx(errors[:2], rel=1e-4)
    assert fit.chi2 == pytest.approx(2 * theirs.cost)


def test_no_error_in_x_is_weighted_least_squares():
    theirs = np.polyfit(X, COUNTS, 1)
    assert values(fc.fit("line", X, COUNTS, sigma=7, sigma_x=0).params) == pytest.approx(theirs)


@pytest.mark.parametrize("link", ["Identity", "Log"])
@pytest.mark.parametrize(("scatter", "family"), [("proportional", "Gamma"), ("counts", "Poisson")])
def test_uneven_scatter_matches_a_generalised_linear_model(scatter, family, link):
    family = getattr(sm.families, family)(getattr(sm.families.links, link)())
    theirs = sm.GLM(COUNTS, np.vander(X, 2), family).fit(tol=1e-13)
    fit = fc.fit("exp(a*x + b)" if link == "Log" else "line", X, COUNTS, scatter=scatter)
    assert values(fit.params) == pytest.approx(theirs.params, rel=1e-5)
    assert values(fit.stderr) == pytest.approx(theirs.bse, rel=1e-5)
    assert (fit.deviance, fit.chi2) == pytest.approx((theirs.deviance, theirs.pearson_chi2), 1e-5)
    assert fit.leverage == pytest.approx(theirs.get_hat_matrix_diag(observed=False), rel=1e-4)
    dispersion = 1 if scatter == "counts" else theirs.deviance / len(X)  # As in R.
    assert fit.loglik == pytest.approx(family.loglike(COUNTS, theirs.mu, scale=dispersion))


def test_proportional_scatter_serves_a_negative_y():
    up, down = (fc.fit("line", X, sign * COUNTS, scatter="proportional") for sign in (1, -1))
    assert values(down.params) == pytest.approx(-np.array(values(up.params)))
    assert down.interval(X).lower == pytest.approx(-up.interval(X).upper)


def test_a_prediction_of_a_count_has_the_poisson_quantiles():
    fit = fc.fit("mean", np.arange(4000), np.tile([2, 4], 2000), scatter="counts")
    assert np.ravel(fit.interval([0], "prediction")).tolist() == [*stats.poisson.interval(0.95, 3)]


def test_unequal_numbers_of_trials_weigh_their_means():
    trials = np.random.default_rng(3).normal(X[:, None], 1, (len(X), 3))
    trials[::4, 1:] = np.nan
    theirs = sm.WLS(np.nanmean(trials, 1), np.vander(X, 2), np.isfinite(trials).sum(1)).fit()
    fit = fc.fit("line", X, trials)
    assert values(fit.params) == pytest.approx(theirs.params)
    assert values(fit.stderr) == pytest.approx(theirs.bse)


def test_the_absolute_loss_reaches_the_least_sum():
    least = CASES["least_absolute"]["absolute"]
    assert np.abs(fit_case("least_absolute").residuals).sum() == pytest.approx(least, rel=1e-9)


def test_the_absolute_loss_on_a_curve_is_no_worse_than_a_simplex_search():
    def total(p):
        return np.abs(COUNTS - p[0] * np.exp(p[1] * X) - p[2]).sum()

    theirs = optimize.minimize(total, [100, -0.4, 40], method="Nelder-Mead", tol=1e-10)
    fit = fc.fit("exponential with offset", X, COUNTS, loss="absolute")
    assert total(values(fit.params)) <= theirs.fun * (1 + 1e-8)


@pytest.mark.parametrize(
    ("name", "wrong"), [("outliers_at_one_end", 6), ("outliers_on_a_curve", 4)]
)
def test_the_bisquare_finds_the_sound_points_curve_and_marks_the_rest(name, wrong):
    fit, case = fit_case(name), CASES[name]
    for param, error in case["near"].items():
        assert fit.params[param] == pytest.approx(case["params"][param], abs=error)
    misses = np.abs(table(name).y - fit_case(name, fixed=case["params"], loss="squares").fitted)
    (note,) = (note for note in fit.notes if note.kind == "discounted")
    assert set(note.rows) == set(np.flatnonzero(fit.discounted)) == set(np.argsort(misses)[-wrong:])


def test_the_bisquare_is_tukeys_m_estimate_at_its_own_scale():
    fit, frame = fit_case("outliers_at_one_end"), table("outliers_at_one_end")
    model = sm.RLM(frame.y.to_numpy(), np.vander(frame.x, 2), sm.robust.norms.TukeyBiweight())
    theirs = model.fit(start_params=[2, 1], start_scale=fit.scale, update_scale=False, tol=1e-13)
    assert values(fit.params) == pytest.approx(theirs.params, rel=1e-5)
    assert fit.robust_weights == pytest.approx(theirs.weights, abs=1e-4)


@each_method
def test_a_method_is_the_same_in_any_units_and_order(options):
    fit = fc.fit("exponential with offset", X, COUNTS, **options)
    scaled = options | {"sigma_x": 0.2e-6} if "sigma_x" in options else options
    other = fc.fit("exponential with offset", X[::-1] * 1e-6, COUNTS[::-1], **scaled)
    assert other.fitted[::-1] == pytest.approx(fit.fitted, rel=1e-5)
    assert other.stderr["b"] == pytest.approx(fit.stderr["b"] * 1e6, rel=1e-3)


@each_method
def test_a_bound_gives_the_fit_with_that_value_fixed(options):
    bounded = fc.fit("exponential with offset", X, COUNTS, bounds={"c": (None, 25)}, **options)
    fixed = fc.fit("exponential with offset", X, COUNTS, fixed={"c": 25}, **options)
    assert bounded.params == pytest.approx(fixed.params, rel=0.02 if "loss" in options else 1e-5)
    assert [finding.kind for finding in bounded.findings] == ["at bound"]


@pytest.mark.parametrize(
    "options",
    [
        *METHODS.values(),
        {"log_y": True},
        {"sigma": X},
        {"weights": X},
        {"fixed": {"b": -0.2}},
        {"bounds": {"b": (-0.05, None)}},
        {"start": {"b": -1}},
        {"loss": "bisquare", "weights": X, "fixed": {"a": 110}},
    ],
    ids=lambda options: "+".join(options),
)
def test_a_refit_carries_every_option(options):
    other = np.random.default_rng(4).poisson(COUNTS)
    first = pickle.loads(pickle.dumps(fc.fit("exponential", X, COUNTS, **options)))
    again, fresh = first.refit(X, other), fc.fit("exponential", X, other, **options)
    assert again.options == first.options
    assert again.params == pytest.approx(fresh.params, rel=1e-5)
    assert again.stderr == pytest.approx(fresh.stderr, rel=1e-3, nan_ok=True)
    if "start" not in options:
        assert again.stderr != pytest.approx(fc.fit("exponential", X, other).stderr, rel=1e-3)


def test_a_refit_to_other_rows_asks_for_their_uncertainties():
    with pytest.raises(fc.DataError, match="Pass sigma_x= for the new rows"):
        fc.fit("line", X, COUNTS, sigma=7, sigma_x=X / 50).refit(X[:9], COUNTS[:9])


@each_method
def test_a_score_that_does_not_apply_is_nan_with_its_reason(options):
    fit = fc.fit("line", X, COUNTS, **options)
    likelihoods = {"loglik", "aic", "aicc", "bic", "chi2", "reduced_chi2"}
    absent = {"r2", "adjusted_r2"} | (likelihoods if "loss" in options else set())
    assert {s for s in absent | likelihoods if math.isnan(getattr(fit, s))} == absent
    assert set(fit.not_applicable) == absent


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sigma_x": 1}, "sigma_x needs sigma"),
        ({"sigma": 1, "sigma_x": -1}, "sigma_x is negative"),
        ({"sigma": 1, "sigma_x": 1, "loss": "absolute"}, "loss='absolute' cannot be .* sigma_x"),
        ({"sigma": 1, "sigma_x": 1, "scatter": "counts"}, "scatter='counts' cannot be .* sigma_x"),
        ({"scatter": "counts", "loss": "bisquare"}, "loss='bisquare' cannot .* scatter='counts'"),
        ({"scatter": "proportional", "sigma": 1}, "scatter='proportional' cannot be .* sigma"),
        ({"scatter": "counts", "weights": X}, "scatter='counts' cannot be combined with weights"),
        ({"log_y": True, "loss": "bisquare"}, "log_y cannot be combined with loss='bisquare'"),
        ({"log_y": True, "fixed": {"a": 1}}, "log_y cannot be combined with bounds or fixed"),
        ({"loss": "cubes"}, "loss is 'cubes'. Use one of 'squares', 'bisquare', 'absolute'"),
        ({"scatter": "poisson"}, "scatter is 'poisson'. Use one of 'even', 'proportional'"),
    ],
)
def test_options_that_clash_are_refused_by_name(options, words):
    with pytest.raises(fc.FitError, match=words):
        fc.fit("exponential", X, COUNTS, **options)


@pytest.mark.parametrize(
    ("scatter", "value", "words"),
    [
        ("counts", 2.5, "not a whole number"),
        ("counts", -1, "not a whole number"),
        ("proportional", 0, "y is zero"),
        ("proportional", -3, "the other sign"),
    ],
)
def test_a_y_that_the_scatter_cannot_describe_is_refused_by_row(scatter, value, words):
    with pytest.raises(fc.DataError, match=f"{words}.* row 3") as refusal:
        fc.fit("line", [1, 2, 3, 4, 5], [1, 2, value, 4, 6], scatter=scatter)
    assert refusal.value.rows == (2,)


def test_a_robust_loss_needs_spare_points():
    with pytest.raises(fc.DataError, match="loss='bisquare' needs at least 5 points"):
        fc.fit("line", X[:4], COUNTS[:4], loss="bisquare")


def test_a_fit_speaks_the_language_that_is_asked_for():
    with fc.language("zh_Hans"):
        fit = fc.fit("a*b*x", X, COUNTS, scatter="counts")
        assert "泊松分布" in fit.method
        with pytest.raises(fc.FitError, match="sigma_x 需要 sigma"):
            fc.fit("line", X, COUNTS, sigma_x=1)
    assert [(f.kind, "无法区分" in f.text) for f in fit.findings] == [("tangled", True)]
    assert "Poisson" in fit.method
