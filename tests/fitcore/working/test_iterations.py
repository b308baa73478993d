import itertools

import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.formula import evaluate, parse
from fitcore.working import gauss_newton, rough_start
from tests.fitcore.working.reader import float_matrix

# The enzyme's rates in Wikipedia's article on the Gauss-Newton algorithm.
X = np.array([0.038, 0.194, 0.425, 0.626, 1.253, 2.5, 3.74])
Y = np.array([0.05, 0.127, 0.094, 0.2122, 0.2729, 0.2665, 0.3317])


@pytest.mark.parametrize("sigma", [None, np.linspace(0.01, 0.05, 7)])
def test_each_step_is_the_textbooks(sigma):
    work = gauss_newton(fc.fit("michaelis-menten", X, Y, sigma=sigma), {"Vmax": 0.9, "Km": 0.2})
    root = np.ones(7) if sigma is None else 1 / sigma
    for before, after in itertools.pairwise(work.path):
        top, half = before.values.values()
        jacobian = np.column_stack([X / (half + X), -top * X / (half + X) ** 2]) * root[:, None]
        residuals = (Y - top * X / (half + X)) * root
        step = np.linalg.solve(jacobian.T @ jacobian, jacobian.T @ residuals)
        assert before.sse == pytest.approx(residuals @ residuals)
        assert list(after.values.values()) == pytest.approx([top, half] + after.share * step)
        if before is work.path[0]:
            assert float_matrix(work.jacobian) == pytest.approx(jacobian, rel=1e-5)
            assert float_matrix(work.residuals).ravel() == pytest.approx(residuals, rel=1e-5)
            assert float_matrix(work.first.answer).ravel() == pytest.approx(step, rel=1e-4)
    best = curve_fit(lambda x, v, k: v * x / (k + x), X, Y, [0.3, 0.5], sigma, ftol=1e-14)[0]
    assert list(work.path[-1].values.values()) == pytest.approx(best, rel=1e-5)
    assert work.ending == "best"


@pytest.mark.parametrize(
    ("formula", "truth", "x"),
    [
        ("exponential", "3*exp(0.2*(x - 2000))", np.arange(2000.0, 2020)),
        ("gaussian", "9*exp(-(x - 656.3)^2/0.08) + 1", np.linspace(655, 658, 40)),
        ("damped sine", "4*exp(-x/9)*sin(3.3*x + 1) + 2", np.linspace(0, 20, 150)),
        ("logistic", "9/(1 + exp(-(x - 1.7e9)/50))", 1.7e9 + np.linspace(-300, 300, 30)),
        ("dose-response", "1 + 8*x^2/(9 + x^2)", np.arange(12.0)),
        ("power", "2*(1e9*x)^1.5", 1e-9 * np.arange(9.0)),
        ("exponential with offset", "5*exp(-x) + 1", np.linspace(0, 6, 30_000)),
    ],
)
@pytest.mark.parametrize("noise", [0, 0.1])
def test_the_rough_start_is_rough_and_falls_to_the_best_fit(formula, truth, x, noise):
    y = evaluate(parse(truth).tree, {"x": x}) + np.random.default_rng(0).normal(0, noise, len(x))
    fit = fc.fit(formula, x, y)
    work = gauss_newton(fit, rough_start(fit))
    totals = [iterate.sse for iterate in work.path]
    assert totals == sorted(totals, reverse=True)
    assert totals[0] > 1.5 * totals[-1]
    assert work.ending == "best"
    assert work.curve(-1, x) == pytest.approx(fit.fitted, abs=1e-5)
    assert len({tuple(row[1:-2]) for row in work.rows[:3]}) == 3


def test_a_poor_start_halves_its_steps_and_settles_elsewhere():
    x = np.linspace(0, 20, 60)
    fit = fc.fit("a*sin(w*x)", x, np.sin(2 * x) + 0.01 * np.cos(7 * x))
    work = gauss_newton(fit, {"a": 1, "w": 1})
    assert work.ending != "best"
    assert work.path[-1].sse > 100 * fit.sse
    assert any(row[-1].startswith("1/") for row in work.rows)


def test_starts_that_cannot_be_used():
    fit = fc.fit("michaelis-menten", X, Y)
    assert gauss_newton(fit, {"Vmax": 0, "Km": 1}).first is None
    with pytest.raises(fc.FitError, match="not finite"):
        gauss_newton(fit, {"Vmax": 1, "Km": -2.5})
    with pytest.raises(fc.FitError, match="no value for Km"):
        gauss_newton(fit, {"Vmax": 1})
