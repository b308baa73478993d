"""Which points are left out together. It depends on the points alone, and not on their order."""

import numpy as np

from fitcore.arrays import Index
from fitcore.points import Points

MOST_SINGLY = 100
FOLDS = 10


def deal_folds(points: Points) -> list[Index]:
    """Each fold's positions: a point a fold up to 100 points; above, ten dealt after sorting."""
    keys = [*points.x.values(), points.y, *([] if points.weights is None else [points.weights])]
    order = np.argsort(keys[0])
    if not np.diff(keys[0][order]).all():
        order = np.lexsort(keys[::-1])
    count = len(points) if len(points) <= MOST_SINGLY else FOLDS
    return [np.sort(order[fold::count]) for fold in range(count)]
