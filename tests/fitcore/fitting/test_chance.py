"""A wave, a peak or a break that a search found in noise is doubted; a real one is not."""

import numpy as np
import pytest

import fitcore as fc

X = np.arange(24.0)
REAL = {
    "sine": 3 * np.sin(0.9 * X + 1),
    "b + h*cos(2*pi*(x - p)/T)": 3 * np.sin(0.3 * X),
    "damped sine": 8 * np.exp(-X / 12) * np.sin(0.9 * X + 1),
    "gaussian": 7 * np.exp(-((X - 9) ** 2) / 12),
    "A*g^2/((x - m)^2 + g^2) + c": -8 / (1 + (X - 14) ** 2 / 9),
    "broken line": np.abs(X - 11),
}


def doubted(model, signal, count, **options):
    noise = np.random.default_rng(8).normal(size=(count, len(X)))
    fits = [fc.fit(model, X, signal + row, **options) for row in noise]
    return np.mean(["chance" in [note.kind for note in fit.findings] for fit in fits])


@pytest.mark.parametrize("model", REAL)
def test_noise_is_doubted_and_a_real_feature_is_not(model):
    assert doubted(model, 0, 10) >= 0.8
    assert doubted(model, REAL[model], 6) == 0


@pytest.mark.slow
@pytest.mark.parametrize("model", ["sine", "gaussian", "broken line"])
@pytest.mark.parametrize("sigma", [None, 1])
def test_noise_passes_about_one_time_in_twenty(model, sigma):
    assert doubted(model, 0, 150, sigma=sigma) >= 0.9


def test_a_known_period_was_not_searched_for():
    assert doubted("sine", 0, 5, fixed={"w": 0.9}) == 0


def test_the_spare_peak_is_the_one_named():
    x = np.linspace(0, 100, 200)
    y = 9 * np.exp(-((x - 40) ** 2) / 18) + np.random.default_rng(2).normal(0, 0.2, 200)
    fit = fc.fit("2 gaussians", x, y)
    (finding,) = [note for note in fit.findings if note.kind == "chance"]
    spare = fit.params["mu1" if fit.params["a1"] < fit.params["a2"] else "mu2"]
    assert float(finding.text.split()[3]) == pytest.approx(spare, rel=1e-3)


@pytest.mark.parametrize(("size", "fewest", "most"), [(3, 0, 0), (0, 16, 20)])
def test_a_sine_and_cosine_of_one_frequency_are_judged_together(size, fewest, most):
    x = np.arange(40.0)
    samples = np.random.default_rng(0).normal(size * np.sin(x), 1, (20, 40))
    fits = [fc.fit("a*sin(w*x) + b*cos(w*x) + c", x, y) for y in samples]
    assert fewest <= sum("chance" in [f.kind for f in fit.findings] for fit in fits) <= most
