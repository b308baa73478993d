"""95% intervals hold the truth about 95% of the time, in seeded simulations."""

import pytest
from scipy import stats

from tests.fitcore.fitting.experiments import EXPERIMENTS, coverage

pytestmark = pytest.mark.slow
REPEATS = 150
# A true 95% gives a share below this once in 500 times.
LEAST = stats.binom.ppf(0.002, REPEATS, 0.95) / REPEATS


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_interval_holds_the_truth(name):
    experiment, options, _ = EXPERIMENTS[name]
    share = coverage(experiment, options, REPEATS)
    assert share >= LEAST
    # With so few points the absolute loss errs on the wide side, as the docs say.
    assert share < 1 or name.startswith("absolute, 10 points")


@pytest.mark.parametrize(
    "name", ["7 standards with 5% scatter", "30 points with equal errors in x and y"]
)
def test_plain_least_squares_fails_the_same_experiment(name):
    experiment, _, without = EXPERIMENTS[name]
    assert coverage(experiment, without, REPEATS) < 0.75
