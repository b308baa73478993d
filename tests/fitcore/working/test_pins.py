"""The working where a tiny sigma pins the curve to a point."""

import numpy as np
import pytest

import fitcore as fc
from fitcore.working import (
    by_calculus,
    by_hand,
    by_likelihood,
    by_matrices,
    gauss_newton,
    rough_start,
)
from tests.fitcore.fitting import test_extremes
from tests.fitcore.fitting.test_extremes import oracle, pinned
from tests.fitcore.working.reader import calculate, exact_line, float_matrix, rounds_to

X, Y = np.round(test_extremes.X, 1), np.round(test_extremes.Y, 2)


@pytest.mark.parametrize("rows", [[7], [2, 11]])
@pytest.mark.parametrize("size", [1e-6, 1e-16, 1e-31, 1e-40, 1e-70])
def test_the_line_is_right_and_checks_or_says_that_it_cannot(rows, size):
    sigma = pinned(rows, size)
    fit = fc.fit("line", X, Y, sigma=sigma)
    for work in by_hand(fit), by_calculus(fit):
        steps = work.slope, work.intercept, work.least
        for step, true in zip(steps, exact_line(X, Y, sigma), strict=False):
            assert rounds_to(true, step.result)
            assert step.checks or size < 1e-30
            assert not step.checks or rounds_to(calculate(step.arithmetic), step.result)
        assert len(work.slope.result) < 13


@pytest.mark.parametrize("turn", [0, 1.5])
@pytest.mark.parametrize("size", [1e-16, 1e-25])
def test_the_heights_of_the_bells(size, turn):
    sigma = pinned([7], size)
    (slope, _), (error, _), _ = oracle("line", X, Y, sigma, [0, 0], 2)
    misses = Y - Y[7] - (slope + turn * error) * (X - X[7])
    heights = np.exp(-((misses / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))
    bells = by_likelihood(fc.fit("line", X, Y, sigma=sigma)).bells(turn)
    assert bells.heights == pytest.approx(heights, rel=1e-6, abs=0)


def test_matrices_with_a_pin_among_many_points():
    copies = 400
    x, y = (np.append(np.tile(np.delete(v, 4), copies), v[4]) for v in (X, Y))
    fit = fc.fit("cubic", x, y, sigma=np.append(np.full(11 * copies, 2.0), 1e-40))
    params = oracle("cubic", X, Y, pinned([4], 1e-40), [0] * 4, 2)[0]
    assert list(by_matrices(fit).values.values()) == pytest.approx(params, rel=1e-9)


@pytest.mark.parametrize("model", ["exponential", "exponential with offset"])
@pytest.mark.parametrize("rows", [[4], [2, 11]])
@pytest.mark.parametrize("size", [1e-6, 1e-16, 1e-40])
def test_the_iterations_go_from_a_rough_start_to_the_best_fit(model, rows, size):
    sigma = pinned(rows, size)
    fit = fc.fit(model, X, Y, sigma=sigma)
    best, _, chi2 = oracle(model, X, Y, sigma, fit.params.values())
    work = gauss_newton(fit, rough_start(fit))
    start = list(work.path[0].values.values())
    assert start != pytest.approx(best, rel=0.01)
    step = np.subtract(oracle(model, X, Y, sigma, start, 1)[0], start)
    assert float_matrix(work.first.answer).ravel() == pytest.approx(step, rel=1e-4)
    assert [*work.path[-1].values.values(), work.path[-1].total] == pytest.approx([*best, chi2])
    assert work.ending == "best"


def test_pins_that_disagree_do_not_make_any_start_the_best():
    x = np.where(np.arange(12) == 5, X[4], X)
    sigma = pinned([4, 5], 1e-16)
    fit = fc.fit("exponential", x, Y, sigma=sigma)
    best = oracle("exponential", x, Y, sigma, fit.params.values())[0]
    work = gauss_newton(fit, {"a": (Y[4] + Y[5]) / 2, "b": 0})
    assert (work.ending == "best") == (list(work.path[-1].values.values()) == pytest.approx(best))
