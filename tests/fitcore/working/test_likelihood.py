import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import norm

import fitcore as fc
from fitcore.working import by_likelihood
from tests.fitcore.working.reader import SIGMA, K, Y, calculate, rounds_to


@pytest.mark.parametrize("options", [{}, {"sigma": SIGMA}, {"weights": SIGMA}])
@pytest.mark.parametrize("turn", [0, -1.5, 4])
def test_the_likelihood_is_the_product_of_normal_densities(options, turn):
    work = by_likelihood(fc.fit("line", K, Y, **options))
    w = SIGMA**-2 if "sigma" in options else options.get("weights", np.ones(8))
    oracle = sm.WLS(Y, sm.add_constant(K), w).fit()
    widths = (1 if "sigma" in options else np.sqrt(oracle.ssr / 8)) / np.sqrt(w)
    slope = work.slope(np.array(turn))
    line = np.average(Y, weights=w) + slope * (K - np.average(K, weights=w))
    densities = norm.pdf(Y, line, widths)
    assert work.line(turn, K) == pytest.approx(line)
    assert work.bells(turn).heights == pytest.approx(densities)
    assert work.sse(np.array(turn)) == pytest.approx(w @ (Y - line) ** 2)
    step = work.logarithm(turn)
    assert float(step.value) == pytest.approx(np.log(densities).sum())
    assert rounds_to(calculate(step.arithmetic), step.result)
    shown = float(calculate(work.product(turn).split(" = ")[1]))
    assert shown == pytest.approx(densities.prod(), rel=1e-3)
    best = norm.pdf(Y, oracle.fittedvalues, widths).prod()
    assert work.relative(np.array(turn)) == pytest.approx(densities.prod() / best)
    if not turn and "sigma" not in options:
        assert float(step.value) == pytest.approx(oracle.llf)


def test_a_product_too_small_for_a_float_is_still_shown():
    x = np.arange(20_000.0)
    y = np.random.default_rng(0).normal(size=len(x))
    work = by_likelihood(fc.fit("line", x, y))
    power = sm.OLS(y, sm.add_constant(x)).fit().llf / np.log(10)
    assert rf"\times 10^{{{np.floor(power):.0f}}}" in work.product(0)
    assert len(work.bells(0).rows) <= 12


@pytest.mark.parametrize("y", [[1, 3], [2, 2, 2], [0, 0, 0], [0.1, 0.2, 0.3]])
def test_points_on_a_line_get_an_assumed_width(y):
    work = by_likelihood(fc.fit("line", np.arange(len(y)), y))
    assert work.assumed
    assert work.logarithm(0).value > work.logarithm(1).value
