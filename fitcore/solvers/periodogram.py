"""Where to look for a frequency: the periodogram (Schuster, 1898), by an FFT on a grid."""

import math

import numpy as np

from fitcore.arrays import Array

_PEAKS = 10
_FINE_CELLS = 2**17
# The trend is a cubic, fitted to at most this many points.
_TREND_ROWS = 5000


def highest_frequency(x: Array) -> float:
    """The angular Nyquist frequency of the closer points. Above it, a wave is only an alias."""
    gaps = np.diff(np.unique(x))
    if not len(gaps):
        return math.inf
    close = np.quantile(gaps, 0.25 if len(gaps) > 10 else 0.5)
    return math.pi / float(min(gaps.mean(), close))


def strongest_frequencies(x: Array, y: Array, highest: float) -> Array:
    """Angular frequencies of the tallest peaks, tallest first, with and without a trend in y."""
    span = float(np.ptp(x))
    if not span:
        return np.ones(1)
    place = (x - x.min()) / span
    cycles = min(highest * span / (2 * math.pi), 8.0 * len(x))
    # Few points get a fine grid. Many get one of about their own number, which is just as sure.
    cells = 2 ** math.ceil(math.log2(min(32 * cycles + 64, max(_FINE_CELLS, 2 * len(x)))))
    padding = 4 if cells >= 8 * cycles else 2
    cell = np.rint(place * (cells // padding)).astype(np.intp)
    thin = slice(None, None, 1 + len(x) // _TREND_ROWS)
    powers = np.vander(place[thin], 1 if len(x) < 12 else 4)
    trend = np.polyval(np.linalg.lstsq(powers, y[thin])[0], place)

    found = []
    for signal in (y - y.mean(), y - trend):
        power = np.abs(np.fft.rfft(np.bincount(cell, signal, cells))[: int(cycles * padding) + 2])
        inner = power[1:-1]
        peaks = 1 + np.flatnonzero((inner >= power[:-2]) & (inner > power[2:]))
        peaks = peaks[np.argsort(-power[peaks])[:_PEAKS]] if len(peaks) else np.ones(1, np.intp)
        found.append(np.resize(peaks, _PEAKS) * (2 * math.pi / (padding * span)))
    return np.column_stack(found).ravel()
