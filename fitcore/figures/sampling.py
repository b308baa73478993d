"""Which points and which values of a curve are worth drawing."""

from collections.abc import Callable

import numpy as np

from fitcore.arrays import Array, Index, quiet

MAX_MARKERS = 2000
CURVE_STEPS = 600


@quiet
def thin(x: Array, y: Array, most: int = MAX_MARKERS) -> Index:
    """Positions of at most `most` finite points that look like them all.

    One point from each occupied cell of a grid keeps every outlier; an even sample of the rest
    shows where the points are dense.
    """
    finite = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if len(finite) <= most:
        return finite
    if len(finite) < len(x):
        x, y = x[finite], y[finite]
    side = 128
    grid = np.full((side, side), -1)
    grid[_cells(x, side), _cells(y, side)] = np.arange(len(x))
    # Shuffled, or in sorted data each cell would keep its right edge, and the dots form stripes.
    generator = np.random.default_rng(0)
    kept = generator.permutation(grid[grid >= 0])
    across, up = _cells(x[kept], side), _cells(y[kept], side)
    while len(kept) > max(most * 0.6, 1):
        across, up = across // 2, up // 2
        first = np.sort(np.unique(across * side + up, return_index=True)[1])
        kept, across, up = kept[first], across[first], up[first]
    kept = np.union1d(kept, [x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    sample = generator.choice(len(x), max(most - len(kept), 0), replace=False)
    return finite[np.union1d(kept, sample)]


def _cells(values: Array, side: int) -> Index:
    low, span = values.min(), np.ptp(values)
    return np.asarray(np.minimum((values - low) / (span or 1) * side, side - 1), dtype=np.intp)


def padded(*arrays: Array, share: float = 0.06) -> tuple[float, float]:
    """The range of the finite values, with a margin."""
    parts = [part for array in arrays if len(part := array[np.isfinite(array)])]
    if not parts:
        return 0.0, 1.0
    low, high = min(float(p.min()) for p in parts), max(float(p.max()) for p in parts)
    margin = (high - low) * share if high > low else abs(high) * 0.1 or 1.0
    return low - margin, high + margin


@quiet
def trace_curve(
    curve: Callable[[Array], Array], x: Array, y_range: tuple[float, float]
) -> tuple[Array, Array]:
    """Any function along `x`, cut off far outside `y_range`."""
    y, (low, high) = curve(x), y_range
    reach = 100 * (high - low)
    return x, np.where(np.isfinite(y), np.clip(y, low - reach, high + reach), np.nan)
