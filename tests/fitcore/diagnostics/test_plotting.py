import numpy as np
import pytest
from scipy import stats

import fitcore as fc
from fitcore.diagnostics import plotting


@pytest.fixture
def fit():
    x, noise = np.random.default_rng(0).normal(size=(2, 200))
    noise[17] = 30
    return fc.fit("line", x, x + noise)


def test_each_residual_meets_the_normal_score_of_its_rank(fit):
    expected, found = plotting.normal_quantiles(fit)
    np.testing.assert_allclose(expected, stats.norm.ppf((stats.rankdata(found) - 0.5) / 200))


def test_the_bars_hold_every_point_and_the_bell_has_their_area(fit):
    bars = plotting.histogram(fit)
    assert bars.counts.sum() == 200
    area = np.trapezoid(bars.bell_y, bars.bell_x)
    assert area == pytest.approx(200 * np.diff(bars.edges)[0], rel=1e-3)


def test_the_most_influential_point_comes_first(fit):
    assert plotting.most_influential(fit, 5)[0] == 17
    assert sorted(plotting.most_influential(fit, 999)) == list(range(200))
