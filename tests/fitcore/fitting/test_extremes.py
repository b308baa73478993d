"""Weights and units at the edge of what a float holds, against mpmath."""

import mpmath as mp
import numpy as np
import pytest

import fitcore as fc
from fitcore.teaching.sums import centred_sums

X = np.arange(12) * 0.7
NOISE = np.random.default_rng(3).normal(0, 0.1, 12)
Y = 5 * np.exp(-0.4 * X) + 1 + NOISE
CURVES = {
    "line": lambda x, a, b: a * x + b,
    "cubic": lambda x, a, b, c, d: a * x**3 + b * x**2 + c * x + d,
    "polynomial 14": lambda x, *c: sum(value * x**power for power, value in enumerate(c)),
    "a*sin(x) + b*cos(x) + c*x": lambda x, a, b, c: a * mp.sin(x) + b * mp.cos(x) + c * x,
    "a*x^2 + b*x": lambda x, a, b: a * x**2 + b * x,
    "(x - 0.7)*(a*x^2 + b*x + c)": lambda x, a, b, c: (x - 0.7) * (a * x**2 + b * x + c),
    "exponential": lambda x, a, b: a * mp.exp(b * x),
    "exponential with offset": lambda x, a, b, c: a * mp.exp(b * x) + c,
    "6*exp(-k*x^p)": lambda x, k, p: 6 * mp.exp(-k * x**p),
}


@mp.workdps(400)
def oracle(model, x, y, sigma, start, steps=40):
    """Gauss-Newton on the normal equations: the parameters, their errors and chi-square."""
    curve, values = CURVES[model], mp.matrix(list(start))
    tiny, nudges = mp.mpf(10) ** -180, mp.eye(len(values))

    def misses(at):
        rows = zip(x.tolist(), y.tolist(), sigma.tolist(), strict=True)
        return mp.matrix([(v - curve(mp.mpf(u), *at)) / s for u, v, s in rows])

    for _ in range(steps):
        here = misses(values)
        moved = [misses(values + tiny * nudges[:, i]) for i in range(len(values))]
        slopes = mp.matrix([list((here - there) / tiny) for there in moved])
        covariance = (slopes * slopes.T) ** -1
        values += covariance * slopes * here
    errors = [float(mp.sqrt(covariance[i, i])) for i in range(len(values))]
    return [float(value) for value in values], errors, float(mp.norm(misses(values)) ** 2)


def check(model, x, y, sigma):
    fit = fc.fit(model, x, y, sigma=sigma)
    steps = 2 if fit.problem.linear else 40
    params, errors, chi2 = oracle(model, x, y, sigma, fit.params.values(), steps)
    assert list(fit.params.values()) == pytest.approx(params, rel=1e-8, abs=1e-25)
    assert list(fit.stderr.values()) == pytest.approx(errors, rel=1e-6, abs=0)
    assert fit.chi2 == pytest.approx(chi2, rel=1e-8)
    assert fit.leverage.sum() == pytest.approx(len(params))
    assert not fit.findings
    assert not fit.exact
    return fit


@pytest.mark.parametrize("row", [0, 11])
def test_a_pin_on_a_polynomial_of_high_degree(row):
    check("polynomial 14", 1 + np.arange(24.0), np.append(Y, NOISE), pinned([row], 1e-16, 24))


def pinned(rows, sigma, count=12):
    sigmas = np.full(count, 0.1)
    sigmas[rows] = sigma
    return sigmas


@pytest.mark.parametrize("model", [name for name in CURVES if name != "polynomial 14"])
@pytest.mark.parametrize("sigma", [1e-6, 1e-16, 1e-40])
@pytest.mark.parametrize("rows", [[4], [2, 11]])
def test_pinned_points_leave_the_rest_to_the_others(model, rows, sigma):
    check(model, X, Y, pinned(rows, sigma))


@pytest.mark.parametrize("model", ["line", "cubic", "exponential with offset"])
def test_weights_in_several_tiers(model):
    check(model, X, Y, pinned([7, 1, 3], [1e-30, 1e-15, 1e20]))


@pytest.mark.parametrize("model", ["line", "cubic"])
def test_a_pin_at_the_origin_sets_the_intercept_and_its_error(model):
    check(model, X, Y - Y[0], pinned([0], 1e-20))


@pytest.mark.parametrize("model", ["line", "cubic", "exponential with offset"])
def test_pins_that_disagree_are_averaged(model):
    x = X.copy()
    x[4:9] = X[4]
    check(model, x, Y, pinned(slice(4, 9), 1e-16))


@pytest.mark.parametrize(("model", "row"), [("a*x^2 + b*x", 0), ("(x - 0.7)*(a*x^2 + b*x + c)", 1)])
@pytest.mark.parametrize("other", [[], [2], [9]])
@pytest.mark.parametrize("unit", [1, 1.13])
def test_a_pin_where_every_term_vanishes_constrains_nothing(model, row, other, unit):
    x = X[row] + (X - X[row]) * unit
    check(model, x, Y - Y[row], pinned([row, *other], 1e-22))


@pytest.mark.parametrize("model", ["cubic", "exponential with offset"])
@pytest.mark.parametrize("gap", [2e-4, 1e-6, 1e-8])
@pytest.mark.parametrize("sigma", [1e-8, 3e-22])
def test_pins_close_together_are_refused(model, gap, sigma):
    x, y = np.append(X, X[4] + gap), np.append(Y, Y[4])
    with pytest.raises(fc.DataError, match="rows 5 and 13 are very close together") as refusal:
        fc.fit(model, x, y, sigma=pinned([4, 12], sigma, 13))
    assert refusal.value.rows == (4, 12)


@pytest.mark.parametrize("model", ["cubic", "exponential with offset"])
@pytest.mark.parametrize(("gap", "sigma"), [(0.01, 1e-16), (0.01, 3e-22), (2e-4, 2e-5)])
def test_pins_just_outside_the_refusal_are_fitted(model, gap, sigma):
    x, y = np.append(X, X[4] + gap), np.append(Y, Y[4] - 0.6 * gap)
    check(model, x, y, pinned([4, 12], sigma, 13))


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e100, 1), (1e-100, 1), (1e-70, 1e140)])
def test_an_amplitude_outside_the_range_of_a_float_names_the_units(x_unit, y_unit):
    (finding,) = fc.fit("power", (X + 1) * x_unit, (X + 1) ** 3 * y_unit).findings
    assert "Change the units" in finding.text


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("copies", [0, 1])
def test_many_pins_some_given_twice(seed, copies):
    random = np.random.default_rng(seed)
    x = random.permutation(24) + 1.0
    y, sigma = np.sin(x / 3) + random.normal(0, 0.1, 24), pinned(slice(8), 1e-20, 24)
    rows = np.r_[:24, : 8 * copies]
    fit = fc.fit("polynomial 14", x[rows], y[rows], sigma=sigma[rows])
    params, _, chi2 = oracle("polynomial 14", x[rows], y[rows], sigma[rows], [0] * 15, 1)
    assert [*fit.params.values(), fit.chi2] == pytest.approx([*params, chi2], rel=1e-6, abs=0)
    assert fit.leverage[:8] == pytest.approx(1 / (1 + copies))


def test_a_far_point_of_no_weight_does_not_move_the_centre():
    check("cubic", np.append(X, 1e9), np.append(Y, 3), pinned([12], 1e60, 13))


def test_errors_in_proportion_to_y_over_many_decades():
    x = 10.0 ** np.arange(12)
    y = (x**3 + 2 * x**2 + 3 * x + 4) * (1 + NOISE / 10)
    check("cubic", x, y, y / 100)
    y = np.exp(6 * X) * (1 + NOISE / 10)
    check("exponential", X, y, y / 100)


@pytest.mark.parametrize("model", ["gaussian", "double exponential"])
def test_a_fit_that_runs_off_under_unequal_weights_keeps_its_gains(model):
    y = np.exp(2 * X) * (1 + NOISE / 2)
    fit = fc.fit(model, X, y, sigma=y / 20)
    simpler = oracle("exponential", X, y, y / 20, [1, 2])[2]
    assert fit.chi2 <= 1.01 * simpler
    assert fit.chi2 == pytest.approx(np.sum((20 * fit.residuals / y) ** 2))


@pytest.mark.parametrize("model", ["line", "exponential with offset"])
def test_a_pin_among_many_points(model):
    copies = 2500
    sigma = pinned([4], 1e-16)
    x, y = (np.append(np.tile(np.delete(v, 4), copies), v[4]) for v in (X, Y))
    fit = fc.fit(model, x, y, sigma=np.append(np.full(11 * copies, 0.1 * copies**0.5), 1e-16))
    params, _, chi2 = oracle(model, X, Y, sigma, fit.params.values())
    assert [*fit.params.values(), fit.chi2] == pytest.approx([*params, chi2], rel=1e-8)


@pytest.mark.parametrize("model", ["line", "exponential with offset"])
def test_scores_with_a_pin(model):
    sigma = pinned([4], 1e-16)
    result = fc.compare([model], X, Y, weights=sigma**-2)
    fit = result.fits[model]
    chi2 = oracle(model, X, Y, sigma, fit.params.values())[2]
    assert fit.r2 == pytest.approx(1 - chi2 / np.sum(((Y - Y[4]) / 0.1) ** 2))
    assert np.isfinite(fit.aic)
    others = oracle(model, *(np.delete(v, 4) for v in (X, Y, sigma)), fit.params.values())[0]
    miss = float(abs(Y[4] - CURVES[model](X[4], *others)))
    assert result.table.loc[model, "cv_rmse"] == pytest.approx(miss, rel=1e-4)


@pytest.mark.parametrize("row", range(12))
def test_the_line_of_the_lesson_with_a_pin(row):
    sigma = pinned([row], 1e-20)
    sums = centred_sums(X, Y, sigma**-2)
    (slope, _), _, chi2 = oracle("line", X, Y, sigma, [0, 0], 2)
    assert (sums.slope, sums.sse) == pytest.approx((slope, chi2))


def test_nonlinear_cross_validation_with_errors_in_proportion_to_y():
    x = np.linspace(0.3, 10, 7)
    y = np.exp(6 * x) * (1 + NOISE[:7] / 5)
    misses = []
    for i in range(7):
        params = oracle("exponential", *(np.delete(v, i) for v in (x, y, y / 20)), [1, 6])[0]
        misses.append(float(y[i] - CURVES["exponential"](x[i], *params)))
    table = fc.compare(["exponential"], x, y, sigma=y / 20).table
    expected = np.average(np.square(misses), weights=y**-2) ** 0.5
    assert table["cv_rmse"].iloc[0] == pytest.approx(expected)


def test_a_pin_does_not_hide_tangled_parameters():
    fit = fc.fit("a*u + b*v + c", {"u": X, "v": 2 * X + 1}, Y, sigma=pinned([4], 1e-16))
    (slope, intercept), *_ = oracle("line", X, Y, pinned([4], 1e-16), [0, 0], 2)
    assert [finding.kind for finding in fit.findings] == ["tangled"]
    assert fit.fitted == pytest.approx(slope * X + intercept)
    assert np.isfinite(fit.interval({"u": [1], "v": [3]})).all()
    assert np.isnan(fit.interval({"u": [1], "v": [4]})).all()


def test_more_pins_than_parameters_within_rounding_of_the_curve_are_a_finding():
    y = 0.3 * X + 1 + NOISE * (np.arange(12) > 2)
    fit = fc.fit("line", X, y, sigma=pinned([0, 1, 2], 1e-18))
    assert [finding.kind for finding in fit.findings] == ["too precise"]


@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e100, 1e-100), (1e70, 1e-110), (1e-70, 1e110), (1e-110, 1)]
)
@pytest.mark.parametrize("model", ["cubic", "a*x^3", "a*x^3 + b"])
def test_a_coefficient_outside_the_range_of_a_float_is_refused(model, x_unit, y_unit):
    with pytest.raises(fc.FitError, match="Change the units"):
        fc.fit(model, X * x_unit, Y * y_unit)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e66, 1e-100), (1e-66, 1e100), (1e100, 1)])
def test_a_coefficient_just_inside_the_range_is_kept(x_unit, y_unit):
    fit = fc.fit("cubic", X * x_unit, Y * y_unit)
    params = oracle("cubic", X, Y, np.ones(12), [0] * 4, 2)[0]
    expected = [value * y_unit / x_unit ** (3 - i) for i, value in enumerate(params)]
    assert list(fit.params.values()) == pytest.approx(expected, rel=1e-9, abs=0)
    assert fit.predict(X * x_unit) / y_unit == pytest.approx(np.polyval(params, X))


def test_a_raw_coefficient_that_overflows_far_from_the_origin_is_refused():
    with pytest.raises(fc.FitError, match="Change the units"):
        fc.fit("polynomial 14", 1e15 + np.arange(24.0), np.append(Y, NOISE) * 1e140)
