"""Which points are left out together. It depends on the points alone, and not on their order."""

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.data.points import Points

MAX_SINGLY = 100
FOLDS = 10


def deal_folds(points: Points) -> list[Index]:
    """Each fold's positions: a point a fold up to 100 points; above, ten dealt after sorting."""
    keys = [*points.x.values(), points.y, *([] if points.weights is None else [points.weights])]
    order = _order(keys)
    count = len(points) if len(points) <= MAX_SINGLY else FOLDS
    return [np.sort(order[fold::count]) for fold in range(count)]


def _order(keys: list[Array]) -> Index:
    """By the first key, then the next: `np.lexsort`, on NumPy's much quicker unstable sorts."""
    order = np.argsort(keys[0])
    first = keys[0][order]
    tied = first[1:] == first[:-1]
    if len(keys) == 1 or not tied.any():
        return order
    places = np.flatnonzero(np.append(tied, False) | np.append(False, tied))
    rows = order[places]
    later = _order([key[rows] for key in keys[1:]])
    runs = np.append(0, np.cumsum(~tied))[places]
    within = np.sort(runs[later] * len(rows) + np.arange(len(rows))) % len(rows)
    order[places] = rows[later[within]]
    return order
