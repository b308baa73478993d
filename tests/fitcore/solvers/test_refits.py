import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.formula import parse
from fitcore.solvers.problem import Problem
from fitcore.solvers.refits import refit_many, refit_samples


def test_refits_in_a_batch_match_scipy_one_by_one():
    x = np.linspace(0, 5, 9)
    y = 4 * np.exp(-0.7 * x) + np.random.default_rng(2).normal(0, 0.1, 9)
    fit = fc.fit("exponential", x, y)
    folds = Problem(fit.problem.tree, fit.problem.free, {"x": x}, y, 1 - np.eye(9))
    found = refit_many(folds, fit.params)
    for i in range(9):
        rest = np.delete(x, i), np.delete(y, i)
        expected = curve_fit(lambda x, a, b: a * np.exp(b * x), *rest, [4, -0.7], ftol=1e-14)[0]
        assert [found["a"][i], found["b"][i]] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("noise", [0.01, 1])
def test_repeated_samples_get_scipys_estimates_and_errors(noise):
    def curve(x, a, b):
        return a * np.exp(b * x)

    x, truth = np.linspace(0, 5, 12), {"a": 4, "b": -0.7}
    samples = curve(x, **truth) + np.random.default_rng(3).normal(0, noise, (20, len(x)))
    problem = Problem(parse("a*exp(b*x)").tree, ("a", "b"), {"x": x}, samples[0])
    for y, estimates, errors in zip(samples, *refit_samples(problem, truth, samples), strict=True):
        theirs, covariance = curve_fit(curve, x, y, [4, -0.7], ftol=1e-14, xtol=1e-14)
        assert estimates == pytest.approx(theirs, rel=1e-4)
        assert errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-3)


def test_samples_that_do_not_determine_the_parameters_get_no_errors():
    x = np.linspace(0, 5, 12)
    samples = 4 * np.exp(-x) + np.random.default_rng(3).normal(0, 0.1, (5, len(x)))
    problem = Problem(parse("a*exp(b - x)").tree, ("a", "b"), {"x": x}, samples[0])
    _, errors = refit_samples(problem, {"a": 4, "b": 0}, samples)
    assert np.isnan(errors).all()
