import numpy as np
import pytest

import fitcore as fc
from tests import nist

pytestmark = pytest.mark.skipif(not nist.folder(), reason="NIST_STRD_DIR is not set")


@pytest.mark.parametrize("name", nist.LINEAR)
def test_linear_problems_have_thirteen_digits(name):
    problem = nist.load(name)
    fit = fc.fit(problem.formula, problem.x, problem.y)
    assert nist.digits(fit.params, problem.params) >= 13
    assert nist.digits(fit.stderr, problem.stderr) >= 12
    assert not fit.findings


@pytest.mark.parametrize("units", [(1, 1), (1e-6, 1e4), (1e5, 1e-7), (37.1, 0.013)])
@pytest.mark.parametrize("name", nist.NONLINEAR)
def test_nonlinear_problems_need_no_start_in_any_units_or_order(name, units):
    problem = nist.load(name)
    # These two formulas hold a constant that ties them to the unit of x or of y.
    x_unit, y_unit = 1 if name == "ENSO" else units[0], 1 if name == "Roszman1" else units[1]
    order = np.random.default_rng(3).permutation(len(problem.y))
    x = {key: values[order] * x_unit for key, values in problem.x.items()}
    y = problem.y[order] * y_unit
    fit = fc.fit(problem.formula, x, y)
    best = pytest.approx(problem.sse * y_unit**2, rel=1e-6, abs=1e-24 * (y @ y))
    assert fit.sse == best
    assert np.sum((y - fit.predict(x)) ** 2) == best


@pytest.mark.parametrize("name", nist.NONLINEAR)
def test_nonlinear_problems_have_eight_digits_from_the_second_start(name):
    problem = nist.load(name)
    fit = fc.fit(problem.formula, problem.x, problem.y, start=problem.start)
    assert nist.digits(fit.params, problem.params) >= 8
    # Lanczos1's residuals are rounding error, so doubles hold few digits of its errors.
    assert nist.digits(fit.stderr, problem.stderr) >= (2 if name == "Lanczos1" else 7)
    assert not fit.findings
