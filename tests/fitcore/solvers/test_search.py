import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from tests import trial


@pytest.mark.slow
def test_the_catalogue_does_as_well_as_a_start_at_the_truth():
    cases = [(model, seed) for model in trial.MODELS for seed in range(20)]
    missed = [case for case in cases if trial.shortfall(trial.make_trial(*case)) > 1e-6]
    assert len(missed) <= 0.005 * len(cases), missed


@pytest.mark.parametrize("case", trial.TYPED, ids=lambda case: case[0])
def test_typed_formulas_do_as_well_as_a_start_at_the_truth(case):
    assert max(trial.shortfall(trial.typed_trial(*case, seed)) for seed in (0, 1)) <= 1e-6


@pytest.mark.parametrize(
    ("model", "y", "canonical"),
    [
        ("sine", "-2*np.sin(-3*x + 1) + 5", {"a": 2, "w": 3, "phi": -1, "c": 5}),
        ("sine", "np.sin((2 + 8*np.pi)*x + 7)", {"a": 1, "w": 2, "phi": 7 - 2 * np.pi, "c": 0}),
        ("gaussian", "3*np.exp(-(x - 4)**2/2)", {"a": 3, "mu": 4, "s": 1, "c": 0}),
        ("lorentzian", "-3/(1 + (x - 4)**2/4)", {"a": -3, "x0": 4, "w": 2, "c": 0}),
        ("dose-response", "9 - 8*x**2/(9 + x**2)", {"start": 9, "end": 1, "hill": 2, "EC50": 3}),
        ("double exponential", "np.exp(-x/5) + 4*np.exp(-x)", {"a": 4, "b": -1, "c": 1, "d": -0.2}),
    ],
)
def test_among_equal_curves_the_canonical_parameters_are_given(model, y, canonical):
    x = np.arange(41) / 4
    assert fc.fit(model, x, eval(y)).params == pytest.approx(canonical, abs=1e-7)


def test_a_start_is_kept_unless_the_search_lowers_the_sum():
    x = np.arange(41) / 4
    y = 2 * np.sin(3 * x + 1) + np.random.default_rng(0).normal(0, 0.05, 41)
    assert fc.fit("sine", x, y, start={"w": -3, "phi": -1}).params["w"] == pytest.approx(-3, 0.01)
    assert fc.fit("sine", x, y, start={"w": 9}).params["w"] == pytest.approx(3, 0.01)


@pytest.mark.parametrize("model", ["damped sine", "gompertz", "double exponential"])
def test_row_order_and_threads_change_nothing(model):
    case = trial.make_trial(model, 5)
    orders = [np.random.default_rng(seed).permutation(len(case.x)) for seed in range(6)]
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda o: fc.fit(model, case.x[o], case.y[o]).params, orders))
    assert found == [fc.fit(model, case.x, case.y).params] * 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "curve", "truth"),
    [
        ("cubic", lambda x, *c: np.polyval(c, x), [0.1, -1, 2, 3]),
        ("exponential with offset", lambda x, a, b, c: a * np.exp(b * x) + c, [5, -0.4, 1]),
        ("sine", lambda x, a, w, phi, c: a * np.sin(w * x + phi) + c, [1, 700, 2, 3]),
        (
            "gaussian",
            lambda x, a, mu, s, c: a * np.exp(-((x - mu) ** 2) / (2 * s**2)) + c,
            [4, 3, 0.004, 1],
        ),
    ],
)
def test_many_points_give_scipys_answer_in_little_memory(model, curve, truth):
    random = np.random.default_rng(1)
    x = random.uniform(0, 10, 300_000)
    y = curve(x, *truth) + random.normal(0, 0.3, len(x))
    tracemalloc.start()
    fit = fc.fit(model, x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    params, covariance = curve_fit(curve, x, y, truth, xtol=1e-14, ftol=1e-14)
    errors = np.sqrt(np.diag(covariance))
    assert np.abs((list(fit.params.values()) - params) / errors).max() < 0.01
    assert list(fit.stderr.values()) == pytest.approx(errors, rel=1e-3)
    assert peak < (x.nbytes + y.nbytes) * (8 if model == "sine" else 5)


@pytest.mark.parametrize("seed", range(4))
def test_a_faint_peak_in_many_noisy_points_is_found(seed):
    x = np.linspace(0, 100, 20_000)
    y = np.exp(-((x - 37) ** 2) / (2 * 0.3**2)) + np.random.default_rng(seed).normal(size=len(x))
    assert fc.fit("gaussian", x, y).params["mu"] == pytest.approx(37, abs=0.2)


@pytest.mark.slow
def test_thirty_nonlinear_parameters_end_with_a_finding():
    x = np.linspace(0, 10, 60)
    formula = "+".join(f"tanh(p{i}*x)" for i in range(30))
    assert "ran off" in [note.kind for note in fc.fit(formula, x, np.sin(x)).findings]
