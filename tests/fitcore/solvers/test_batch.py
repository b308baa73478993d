"""Groups that are solved together get the fits that they would get alone."""

import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.data.points import make_points
from fitcore.fitting.least_squares import build_problem, least_squares_many
from fitcore.fitting.model import make_model
from fitcore.solvers.batch import solve_many
from tests import trial

X = np.linspace(0.2, 10, 40)
CASES = {
    "exponential with offset": {"a": 5, "b": -0.4, "c": 1},
    "michaelis-menten": {"Vmax": 8, "Km": 2},
    "gaussian": {"a": -5, "mu": 4, "s": 1, "c": 1},
    "dose-response": {"start": 9, "end": 1, "hill": 2, "EC50": 3},
    "A*(exp(-k*x) - exp(-m*x))": {"A": 9, "k": 0.2, "m": 2},
    "a/(x - b) + c": {"a": 3, "b": 5, "c": 1},
}


def curves(model, count):
    formula = make_model(model).formula
    return trial.kindred(trial.Trial(model, formula, CASES[model], X, X), count, seed=0)


@pytest.mark.parametrize("model", CASES)
@pytest.mark.parametrize("ragged", [False, True])
def test_each_group_is_as_if_fitted_alone(model, ragged):
    random, groups = np.random.default_rng(1), []
    for y in [*curves(model, 10), random.normal(size=len(X))]:
        rows = random.permutation(len(X))[: len(X) - ragged * random.integers(8)]
        sigma = random.uniform(0.1, 0.3, len(rows)) if ragged else None
        groups.append((X[rows], y[rows], sigma))
    points = [make_points(x, y, sigma=sigma) for x, y, sigma in groups]
    fits = least_squares_many(make_model(model), points, fc.FitOptions())
    for (x, y, sigma), fit in zip(groups, fits, strict=True):
        alone = fc.fit(model, x, y, sigma=sigma)
        assert fit.chi2 == pytest.approx(alone.chi2, rel=1e-8)
        assert fit.params == pytest.approx(alone.params, rel=1e-4)
        assert fit.stderr == pytest.approx(alone.stderr, rel=1e-3, nan_ok=True)
        assert [note.kind for note in fit.findings] == [note.kind for note in alone.findings]


def test_most_like_curves_are_solved_in_the_batch_as_scipy_solves_them():
    model, rows = make_model("michaelis-menten"), curves("michaelis-menten", 40)
    with np.errstate(all="ignore"):
        (settled,) = solve_many([build_problem(model, make_points(X, y)) for y in rows])
    assert len(settled.places) >= 25
    for y, values in zip(rows[settled.places], settled.values, strict=True):
        theirs = curve_fit(lambda x, v, k: v * x / (k + x), X, y, [8, 2], ftol=1e-14)[0]
        assert values == pytest.approx(theirs, rel=1e-5)


def test_a_fixed_value_holds_and_a_group_that_fails_keeps_its_place():
    points = [make_points(X, y) for y in curves("exponential with offset", 6)]
    points.insert(2, make_points([1.0], [2.0]))
    model, options = make_model("exponential with offset"), fc.FitOptions(fixed={"c": 1.0})
    fits = least_squares_many(model, points, options)
    assert "only 1 point" in str(fits.pop(2))
    del points[2]
    for fit, own in zip(fits, points, strict=True):
        assert fit.params == pytest.approx(
            fc.fit(model.name, X, own.y, fixed={"c": 1}).params, 1e-5
        )
