"""Ranking guesses by their totals."""

from collections.abc import Sequence

import numpy as np

# Totals that differ by less than this share differ only by the rounding of the arithmetic.
_TIE = 1e-9


def rank_totals(totals: Sequence[float], scale: float) -> list[int]:
    """Each total's rank, from 1 for the smallest. Equal totals share one, and NaN comes last.

    `scale` is the size of a typical total, beside which two that are nearly zero are equal.

    >>> rank_totals([4.25, 9.0, 4.25], 14.0)
    [1, 3, 1]
    """
    sizes = np.fmin(totals, np.finfo(float).max)
    ahead = np.searchsorted(np.sort(sizes), sizes * (1 - _TIE) - _TIE**2 * scale)
    return [int(count) + 1 for count in ahead]
