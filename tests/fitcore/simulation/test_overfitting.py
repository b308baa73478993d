import numpy as np
import pytest

from fitcore.simulation import Experiment, overfit, read_truth


def test_overfitting_equals_numpys_polynomials():
    experiment = Experiment(read_truth("3sin(0.7x)"), count=16, noise=0.8, seed=1)
    result, y = overfit(experiment), experiment.points().y
    assert len(result.fits) == 16
    for degree in range(16):
        curve = np.polynomial.Chebyshev.fit(experiment.x, y, degree)
        own, fresh = y - curve(experiment.x), result.fresh_y - curve(result.fresh_x)
        assert result.sample_error[degree] == pytest.approx(np.sqrt(np.mean(own**2)), abs=1e-9)
        assert result.fresh_error[degree] == pytest.approx(np.sqrt(np.mean(fresh**2)))
    assert (np.diff(result.sample_error) <= 0).all()
    assert 3 <= result.best <= 8
    assert result.fresh_error[-1] > 3 * result.fresh_error[result.best]
    assert np.std(result.fresh_y - 3 * np.sin(0.7 * result.fresh_x)) == pytest.approx(0.8, rel=0.05)


def test_with_no_noise_the_true_degree_is_best():
    quadratic = read_truth("1 + 0.1x + 10x^2")
    assert overfit(Experiment(quadratic, noise=0)).best == 2
    assert len(overfit(Experiment(quadratic, count=2)).fits) == 2
