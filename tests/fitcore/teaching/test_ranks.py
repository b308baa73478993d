"""Ranking guesses."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as some
from scipy.stats import rankdata

from fitcore.teaching import rank_totals


@given(some.lists(some.integers(0, 20).map(float)))
def test_ranks_are_those_of_a_race(totals):
    assert rank_totals(totals, 10.0) == rankdata(totals, "min").tolist()


def test_totals_that_differ_by_rounding_tie_and_undefined_ones_come_last():
    x, y = np.arange(1, 5), np.array([6, 5, 7, 10])
    tied = [np.sum((y - a * x - b) ** 2) for a, b in ((1.3, 3.7), (1.5, 3.3))]
    assert tied[0] != tied[1]
    assert rank_totals([np.nan, *tied, 4.2, np.inf], 14.0) == [4, 2, 2, 1, 4]
