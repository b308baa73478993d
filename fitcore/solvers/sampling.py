"""Small stand-ins for a large problem, on which a search is cheap.

They are stratified samples (Cochran, 1977), or the means of runs of neighbouring points.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitcore.solvers.problem import Problem

# The search runs on the small sample, and its winners are checked on the larger ones.
SMALL_SAMPLE, MEDIUM_SAMPLE, LARGE_SAMPLE = 300, 4096, 24_576
_PEAK_ROWS = 800


def sample(problem: Problem, size: int) -> Problem:
    """Up to about `size` rows, sorted: one from each stretch, and those of the extreme y."""
    if len(problem) > size:
        places = (np.arange(size) + np.random.default_rng(1).random(size)) * (len(problem) / size)
        extremes = [problem.y.argmin(), problem.y.argmax()]
        ends = [end for x in problem.x.values() for end in (x.argmin(), x.argmax())]
        problem = problem.take(np.unique(np.append(places, extremes + ends).astype(np.intp)))
    weights = [] if problem.sqrt_weights is None else [problem.sqrt_weights]
    return problem.take(np.lexsort([*weights, problem.y, *problem.x.values()]))


def for_peaks(problem: Problem) -> Problem:
    """Sorted rows, or their local averages, in which even a narrow peak still shows."""
    rows = sample(problem, LARGE_SAMPLE)
    return rows if len(rows) <= _PEAK_ROWS else averages(rows, _PEAK_ROWS)


def averages(problem: Problem, count: int, keep_near: Iterable[int] = ()) -> Problem:
    """The weighted means of about `count` runs of neighbours, for rows that are sorted.

    Rows within two runs of any row in `keep_near` stay as they are.
    """
    starts = np.linspace(0, len(problem), count, endpoint=False).astype(np.intp)
    reach = 2 * len(problem) // count
    for row in keep_near:
        starts = np.union1d(starts, np.arange(max(row - reach, 0), min(row + reach, len(problem))))
    weights = problem.row_scales**2
    totals = np.add.reduceat(weights, starts)
    x = {name: np.add.reduceat(weights * v, starts) / totals for name, v in problem.x.items()}
    y = np.add.reduceat(weights * problem.y, starts) / totals
    return replace(problem, x=x, y=y, sqrt_weights=np.sqrt(totals))
