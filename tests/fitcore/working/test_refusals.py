import pytest

import fitcore as fc
from fitcore import working

X, Y = [1, 2, 3, 4, 5], [6, 5, 7, 10, 12]
METHODS = [
    working.by_hand,
    working.by_calculus,
    working.by_matrices,
    working.by_likelihood,
    working.rough_start,
    lambda fit: working.gauss_newton(fit, fit.params),
]


@pytest.mark.parametrize("method", METHODS)
def test_extreme_weights_get_a_notice_in_place_of_the_working(method):
    with pytest.raises(working.NoWorkingError, match="millions of times the weight"):
        method(fc.fit("line", X, Y, sigma=[1e-9, 1, 1, 1, 1]))


@pytest.mark.parametrize("options", [{"loss": "bisquare"}, {"sigma": 1, "sigma_x": 0.5}])
@pytest.mark.parametrize("method", METHODS)
def test_another_method_of_fitting_has_no_working(method, options):
    with pytest.raises(working.NoWorkingError, match="another method"):
        method(fc.fit("line", X, Y, **options))


def test_a_fit_on_log_y_has_no_iterations():
    with pytest.raises(working.NoWorkingError, match="another method"):
        working.rough_start(fc.fit("exponential", X, Y, log_y=True))
