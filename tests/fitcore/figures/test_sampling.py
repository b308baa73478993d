"""What is drawn of many points."""

import numpy as np
from scipy import stats

from fitcore.figures import MAX_MARKERS, padded, thin


def test_thinning_keeps_lone_points_within_the_budget():
    random = np.random.default_rng(1)
    x = random.uniform(0, 10, 300_000)
    y = 2 * x + random.normal(0, 0.2, len(x))
    lone = [17, 150_000, 299_999]
    x[lone], y[lone] = [1, 5, 9], [15, 2, 4]  # Inside the ranges of x and y, far from the line.
    kept = thin(x, y)
    assert MAX_MARKERS * 0.9 < len(kept) <= MAX_MARKERS
    assert set(lone) <= set(kept)


def test_thinning_copes_with_gaps_and_with_one_value():
    y = np.ones(5000)
    y[::2] = np.nan
    kept = thin(np.zeros(5000), y, 100)
    assert 0 < len(kept) <= 100
    assert (y[kept] == 1).all()


def test_a_range_has_width_whatever_the_values():
    for values in [0.0, 0.0], [1e15, 1e15], [1e-9, 2e-9], [np.nan]:
        low, high = padded(np.array(values))
        assert low < high


def test_sorted_points_are_not_thinned_into_stripes():
    x = np.linspace(0, 1, 30_000)
    kept = thin(x, np.random.default_rng(1).normal(size=len(x)), 400)
    # Where in each sixteenth of the range the dots lie: evenly, as the points do.
    assert stats.kstest(x[kept] * 16 % 1, "uniform").pvalue > 0.01
