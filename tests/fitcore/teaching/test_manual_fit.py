import re

import numpy as np
import pytest

import fitcore as fc
from fitcore.data.points import make_points
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.teaching import manual_curve, manual_line

X = np.linspace(0.5, 12, 40)
NOISE = np.random.default_rng(0).normal(size=len(X))
SHAPES = {
    "gaussian": 4 * np.exp(-((X - 5) ** 2) / 3) + 1,
    "lorentzian": 4 / (1 + (X - 5) ** 2) + 1,
    "sine": 2 * np.sin(1.3 * X + 1) + 3,
    "damped sine": 4 * np.exp(-0.2 * X) * np.sin(2 * X) + 1,
    "double exponential": 5 * np.exp(-X) + 2 * np.exp(-0.1 * X),
    "exponential": np.exp(0.15 * X),
    **dict.fromkeys(("logistic", "gompertz", "dose-response"), 5 / (1 + np.exp(6 - X))),
}


def test_a_line_starts_flat_at_the_mean_and_its_best_is_the_fit():
    x, y, sigma = [1, 2, 3, 4], [6, 5, 7, 10], [1, 2, 1, 0.5]
    plain = manual_line(make_points(x, y))
    assert (plain.sliders.start, plain.best.values) == ((0, 7), (1.4, 3.5))
    assert plain.total((1, 4)) == pytest.approx(1 + 1 + 0 + 4)
    weighted, fit = manual_line(make_points(x, y, sigma=sigma)), fc.fit("line", x, y, sigma=sigma)
    assert weighted.best.values == pytest.approx(tuple(fit.params.values()), rel=1e-3)
    assert weighted.total(weighted.best.values) == pytest.approx(fit.chi2, rel=1e-7)


@pytest.mark.parametrize("measure", ["vertical", "horizontal", "absolute"])
@pytest.mark.parametrize("offset", [0, 2000, 1.7e9, 1e15])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e15])
def test_the_shortened_best_line_still_scores_the_least(scale, offset, measure):
    manual = manual_line(make_points(np.arange(40.0) + offset, (X + NOISE) * scale), measure)
    assert manual.total(manual.best.values) == pytest.approx(manual.best.cost, rel=1e-6)


def test_a_line_can_be_guessed_where_none_is_best():
    manual = manual_line(make_points([2, 2, 2], [1, 2, 6]))
    assert manual.best is None
    assert "Every x is the same" in manual.remark
    assert manual.total(manual.sliders.start) == pytest.approx(14)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-6, 1e9)])
@pytest.mark.parametrize(
    "name", [name for name in CATALOGUE if not re.search(r"^\d| [6-9]$", name)]
)
def test_sliders_suit_every_catalogue_model(name, x_unit, y_unit):
    y = (SHAPES.get(name, 6 * X / (2 + X)) + 0.05 * NOISE) * y_unit
    manual = manual_curve(fc.fit(name, X * x_unit, y))
    best, sliders = manual.best, manual.sliders
    assert manual.total(best.values) == pytest.approx(best.cost, rel=1e-6)
    assert 1.05 * best.cost < manual.total(sliders.start) < np.inf
    for i, (low, high) in enumerate(sliders.ranges):
        assert low < best.values[i] < high
        assert low <= sliders.start[i] <= high
        ends = [manual.total((*best.values[:i], end, *best.values[i + 1 :])) for end in (low, high)]
        # At either end the curve is defined, and at one at least it has plainly moved.
        assert np.isfinite(ends).all()
        assert max(ends) - best.cost > 0.02 * manual.sums.tss


def test_a_curve_starts_with_the_signs_of_its_best_fit():
    for sign in (1, -1):
        manual = manual_curve(fc.fit("exponential", X, sign * np.exp(X / 4) + 3 * NOISE))
        assert np.all(np.divide(manual.sliders.start, manual.best.values) > 0.45)


def test_a_width_keeps_its_sign():
    manual = manual_curve(fc.fit("gaussian", X, SHAPES["gaussian"] + 0.05 * NOISE))
    assert manual.sliders.ranges[manual.names.index("s")][0] > 0


def test_an_exact_fit_is_written_with_six_digits_but_keeps_them_all():
    manual = manual_line(make_points([0, 3], [0, 1]))
    assert manual.best.values == pytest.approx((1 / 3, 0), rel=1e-14)
    assert manual.written(manual.best) == (0.333333, 0)


def test_a_curve_in_two_variables_is_refused():
    fit = fc.fit("a*u + b*v", {"u": X, "v": NOISE}, X + NOISE)
    with pytest.raises(fc.FitError, match="one variable"):
        manual_curve(fit)


@pytest.mark.parametrize("degree", range(2, 10))
@pytest.mark.parametrize("offset", [0, 3, 50, 2000])
def test_a_polynomial_starts_plainly_away_from_its_best_fit(degree, offset):
    formula = " + ".join(f"c{power}*x^{power}" for power in range(degree + 1))
    manual = manual_curve(fc.fit(formula, X + offset, X + NOISE))
    extra = manual.total(manual.sliders.start) - manual.best.cost
    assert 0.2 < extra / manual.sums.tss < 6
