"""Peaks, against SciPy fits that have the wanted measure as a parameter."""

import numpy as np
import pytest
from scipy import integrate, optimize

import fitcore as fc
from fitcore import lab

X = np.linspace(400, 500, 240)
NOISE = np.random.default_rng(5).normal(size=len(X))


def by_area(x, centre, fwhm, area, eta):
    u = 2 * (x - centre) / fwhm
    gaussian = np.sqrt(4 * np.log(2) / np.pi) * np.exp(-np.log(2) * u**2)
    return area / fwhm * (eta * 2 / np.pi / (1 + u**2) + (1 - eta) * gaussian)


def usual(fit):
    return {quantity.name: quantity for quantity in lab.derive_usual(fit)}


@pytest.mark.parametrize(
    ("model", "eta", "sign"),
    [
        ("2 gaussians", 0, 1),
        ("2 lorentzians", 1, -1),
        ("2 voigts", 0.4, 1),
        ("c + b*x - A*exp(-k*(x - p)^2) - B*exp(-m*(q - x)^2)", 0, -1),
        ("A*g/((x - p)^2 + g^2) + B*h/((x - q)^2 + h^2) + b*x + c", 1, 1),
    ],
)
def test_measures_and_their_errors_agree_with_fitting_for_them(model, eta, sign):
    def curve(x, *p):
        mix = p[8] if len(p) > 8 else eta
        return by_area(x, *p[:3], mix) + by_area(x, *p[3:6], mix) + p[6] * (x - 450) + p[7]

    truth = [440, 9, 900 * sign, 455, 12, 600 * sign, 0.1, 20] + [eta] * ("voigts" in model)
    y = curve(X, *truth) + NOISE
    values, covariance = optimize.curve_fit(curve, X, y, truth, xtol=1e-14, ftol=1e-14)
    found = usual(fc.fit(model, X, y))
    ours = [found[f"peak {i} {n}"] for i in (1, 2) for n in ("centre", "width (FWHM)", "area")]
    assert [q.value for q in ours] == pytest.approx(values[:6], rel=1e-6)
    assert [q.error for q in ours] == pytest.approx(np.sqrt(np.diag(covariance))[:6], rel=1e-3)


def test_a_lopsided_peak_is_measured_at_its_top():
    def curve(x, a=300, m=440, s=5, t=8):
        return a / (np.exp((m - x) / s) + np.exp((x - m) / t))

    def measures(p):
        top = optimize.minimize_scalar(lambda x: -curve(x, *p), (430, 440, 460), tol=1e-12).x
        half = curve(top, *p) / 2
        ends = [optimize.brentq(lambda x: curve(x, *p) - half, top, end) for end in (400, 500)]
        return np.array([top, 2 * half, ends[1] - ends[0], integrate.quad(curve, 0, 900, (*p,))[0]])

    fit = fc.fit("a/(exp((m - x)/s) + exp((x - m)/t))", X, curve(X) + NOISE)
    best, steps = np.array(list(fit.params.values())), fit.covariance_root.T / 10
    errors = np.linalg.norm([measures(best + d) - measures(best - d) for d in steps], axis=0) * 5
    found = lab.derive_usual(fit)
    assert [q.value for q in found] == pytest.approx(measures(best), rel=1e-6)
    assert [q.error for q in found] == pytest.approx(errors, rel=5e-3)


def test_the_peaks_over_the_baseline_add_up_to_the_curve_and_have_units():
    y = by_area(X, 430, 8, 900, 0) + by_area(X, 470, 8, 500, 0) + 0.1 * X + NOISE
    fit = fc.fit("2 gaussians", X, y)
    baseline, (first, second) = lab.peak_curves(fit, X)
    assert baseline == pytest.approx(fit.params["b"] * X + fit.params["c"])
    assert first + second - baseline == pytest.approx(fit.fitted)
    assert X[(first - baseline).argmax()] == pytest.approx(430, abs=0.5)
    table = lab.peak_table(fit, "Wavelength (nm)", "Signal (V)")
    assert [cell.split()[-1] for cell in table.loc["Peak 2"]] == ["nm", "V", "nm", "V·nm"]


@pytest.mark.parametrize("model", ["line", "logistic", "sine", "a*tanh((x - m)/w) + c"])
def test_other_curves_have_no_peaks(model):
    fit = fc.fit(model, X, np.tanh((X - 450) / 9) + 1 + NOISE / 50)
    assert lab.peak_curves(fit, X) is None
    assert lab.peak_table(fit).empty
