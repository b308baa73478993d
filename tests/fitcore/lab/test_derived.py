"""Derived results against statsmodels, SciPy and the curves themselves; and their units."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import integrate, optimize

import fitcore as fc
from fitcore import lab

X = np.linspace(0.2, 4, 25)
NOISE = np.random.default_rng(3).normal(0, 0.02, len(X))


def usual(fit):
    return {quantity.name: quantity.value for quantity in lab.derive_usual(fit)}


def test_g_from_a_slope():
    y = 4.02 * X + NOISE
    theirs = sm.OLS(y, sm.add_constant(X)).fit()
    fit = fc.fit("line", {"L (m)": X}, y)
    for formula in ("g = 4*pi^2/a", "g = 4π²/slope"):
        g = lab.derive(fit, formula, y="T^2 (s²)")
        assert (g.name, g.unit) == ("g", "m/s²")
        assert g.value == pytest.approx(4 * math.pi**2 / theirs.params[1], rel=1e-12)
        assert g.error == pytest.approx(g.value * theirs.bse[1] / theirs.params[1], rel=1e-10)


@pytest.mark.parametrize("shift", [0, 1e9])
def test_the_covariance_counts_and_does_not_cancel(shift):
    x = np.arange(25.0)
    theirs = sm.OLS(x + NOISE, sm.add_constant(x)).fit().t_test([1, 12])
    found = lab.derive(fc.fit("line", x + shift, x + NOISE), f"a*{shift + 12} + b")
    assert found.error == pytest.approx(theirs.sd.item(), rel=1e-6)


@pytest.mark.parametrize("sigma", [None, 0.03])
def test_a_nonlinear_result_agrees_with_fitting_for_it_directly(sigma):
    y = 3 * np.exp(-0.8 * X) + NOISE

    def curve(x, area, half):
        return area * math.log(2) / half * 2 ** (-x / half)

    spread = {"sigma": np.full(len(X), sigma), "absolute_sigma": True} if sigma else {}
    values, covariance = optimize.curve_fit(curve, X, y, [3, 1], **spread)
    fit = fc.fit("A*exp(-k*x)", X, y, sigma=sigma)
    found = [lab.derive(fit, formula) for formula in ("A/k", "ln(2)/k")]
    assert [q.value for q in found] == pytest.approx(values, rel=1e-6)
    assert [q.error for q in found] == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-4)


@pytest.mark.parametrize(
    ("rate", "name", "factor"), [(-1, "half-life", 0.5), (1, "doubling time", 2)]
)
def test_half_life_and_doubling_time(rate, name, factor):
    fit = fc.fit("exponential", X, np.exp(rate * X) + NOISE)
    before, after = fit.predict([1, 1 + usual(fit)[name]])
    assert after / before == pytest.approx(factor)


@pytest.mark.parametrize("model", ["gaussian", "lorentzian"])
def test_peak_width_and_area(model):
    fit = fc.fit(model, X, 1 + 2 * np.exp(-4 * (X - 2) ** 2) + NOISE)
    centre, found = fit.params.get("mu") or fit.params["x0"], usual(fit)

    def height(x):
        return fit.predict([x])[0] - fit.params["c"]

    assert height(centre + found["peak width (FWHM)"] / 2) == pytest.approx(height(centre) / 2)
    assert 2 * integrate.quad(height, centre, np.inf)[0] == pytest.approx(found["peak area"], 1e-5)


def test_period():
    assert usual(fc.fit("sine", X, np.sin(2 * np.pi * X / 1.5)))["period"] == pytest.approx(1.5)


@pytest.mark.parametrize("model", ["logistic", "gompertz"])
def test_steepest_slope(model):
    fit = fc.fit(model, X, 3 / (1 + np.exp(-3 * (X - 2))) + NOISE)
    grid = np.linspace(0, 4, 4001)
    steepest = np.gradient(fit.predict(grid), grid).max()
    assert usual(fit)["steepest slope"] == pytest.approx(steepest, rel=1e-5)


@pytest.mark.parametrize("model", [name for name in fc.CATALOGUE if not fc.CATALOGUE[name].family])
def test_every_usual_result_can_be_worked_out(model):
    fit = fc.fit(model, X, 2 * X / (1 + X) + NOISE)
    assert all(math.isfinite(value) for value in usual(fit).values())


def test_a_fixed_parameter_adds_no_error_and_two_points_give_none():
    fit = fc.fit("line", X, X + NOISE, fixed={"b": 0.1})
    assert lab.derive(fit, "a + b").error == pytest.approx(fit.stderr["a"])
    found = lab.derive(fc.fit("line", [1, 2], [1, 3]), "1/a")
    assert (found.text, bool(found.note)) == ("0.5", True)


def test_an_undefined_result_is_a_dash_with_a_reason():
    found = lab.derive(fc.fit("line", {"t (s)": X}, X + NOISE), "sqrt(-a)", y="d (m)")
    assert (found.text, math.isnan(found.value)) == ("–", True)
    assert "no value" in found.note


@pytest.mark.parametrize(("formula", "reason"), [("2*k", "k is not"), ("2*pi", "no parameter")])
def test_a_result_must_use_the_parameters(formula, reason):
    with pytest.raises(fc.FormulaError, match=reason):
        lab.derive(fc.fit("line", X, X), formula)


@pytest.mark.parametrize(
    ("model", "x", "y", "units"),
    [
        ("line", "t (s)", "v (m/s)", {"slope": "m/s²", "intercept": "m/s"}),
        ("line", "t [min]", "c / mol L-1", {"slope": "mol/(L·min)", "intercept": "mol L-1"}),
        ("line", "c (mg/L)", "Absorbance", {"slope": "per mg/L", "intercept": ""}),
        ("line", "Year", "CO2 (ppm)", {"slope": "ppm per unit of Year", "intercept": "ppm"}),
        ("line", "x", "ln(k)", {"slope": "", "intercept": ""}),
        ("T = 2*pi*sqrt(L/g)", "L (cm)", "T (s)", {"g": "cm/s²"}),
        ("V = V0*exp(-t/tau)", "t (ms)", "V (V)", {"V0": "V", "tau": "ms"}),
        ("power", "t (s)", "d (m)", {"a": "", "b": ""}),
        ("9.81*m/k", "m (kg)", "d (m)", {"slope": "", "k": ""}),
        ("dose-response", "d (µM)", "R (%)", {"start": "%", "end": "%", "hill": "", "EC50": "µM"}),
    ],
)
def test_units_follow_from_the_headers(model, x, y, units):
    fit = fc.fit(model, {x: X}, X / (1 + X) + NOISE)
    assert {q.name: q.unit for q in lab.parameter_results(fit, y=y)} == units


def test_a_slope_against_dates_is_per_day():
    fit = fc.fit("line", {"Date": pd.date_range("2024-01-01", periods=25)}, X + NOISE)
    assert lab.parameter_results(fit, y="Mass (kg)")[0].unit == "kg/day"
