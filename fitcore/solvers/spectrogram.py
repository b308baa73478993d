"""Starts for a wave whose frequency changes along x, such as a chirp.

The ridge of a spectrogram (Gabor, 1946) shows the frequency at each place. The derivative of the
wave's angle is fitted to that ridge, which is a far smoother problem than fitting the wave itself.
"""

import math
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.problem import Problem
from fitcore.solvers.variable_projection import Projector
from fitcore.solvers.waves import Wave

# The places along x at which the frequency is read.
_PLACES = 48
# The standard deviations of the Gaussian windows, as shares of the range of x.
_WINDOWS = (1 / 8, 1 / 14, 1 / 25, 1 / 45, 1 / 80)
_MIN_POINTS_IN_WINDOW = 1.5
# The FFT's grid has at most so many cells, and is padded to so many times its length.
_MAX_CELLS, _PADDING = 4096, 2
_STEPS, _TOLERANCE = 12, 1e-4


class Ridge(NamedTuple):
    """The strongest angular frequency at each place, and its amplitude: a row for each window."""

    places: Array
    frequencies: Array
    amplitudes: Array


def find_ridge(x: Array, y: Array, highest: float) -> Ridge:
    low, span = float(x.min()), float(np.ptp(x)) or 1.0
    cycles = min(highest * span / (2 * math.pi), len(x) / 2, _MAX_CELLS / 2)
    cells = min(2 ** math.ceil(math.log2(8 * cycles + 64)), _MAX_CELLS)
    cell = np.rint((x - low) / span * (cells - 1)).astype(np.intp)
    counts, totals = np.bincount(cell, None, cells), np.bincount(cell, y, cells)
    centres = (np.arange(_PLACES) + 0.5) / _PLACES
    frequencies, amplitudes = [], []
    for width in [w for w in _WINDOWS if w * len(x) >= _MIN_POINTS_IN_WINDOW] or _WINDOWS[:1]:
        windows = np.exp(-0.5 * ((np.linspace(0, 1, cells) - centres[:, None]) / width) ** 2)
        weight = windows @ counts
        signal = windows * (totals - (windows @ totals / weight)[:, None] * counts)
        spectrum = np.abs(np.fft.rfft(signal, _PADDING * cells)[:, : int(_PADDING * cycles) + 3])
        top = 1 + spectrum[:, 1:-1].argmax(axis=1)
        left, middle, right = (spectrum[np.arange(_PLACES), top + step] for step in (-1, 0, 1))
        vertex = np.clip(np.nan_to_num((left - right) / (left - 2 * middle + right) / 2), -1, 1)
        frequencies.append((top + vertex) * (2 * math.pi * (cells - 1) / (_PADDING * cells * span)))
        amplitudes.append(np.nan_to_num(middle / weight / np.max(middle / weight)))
    return Ridge(low + span * centres, np.array(frequencies), np.array(amplitudes))


def follow_ridge(
    wave: Wave, ridge: Ridge, starts: dict[str, Array], random: np.random.Generator
) -> dict[str, Array]:
    """Values for the parameters of the wave's frequency, one set from each start.

    Each is fitted to a random part of one window's ridge, so that some escape its wrong stretches.
    """
    free = tuple(name for name in starts if name in wave.frequency.names)
    count, place = len(starts[free[0]]), np.linspace(0, 1, _PLACES)
    window = random.integers(len(ridge.frequencies), size=count)
    target = ridge.frequencies[window] * random.choice([-1, 1], (count, 1), p=[0.3, 0.7])
    target /= 1 + wave.doubled
    # The frequency may pass through zero, as in Newton's rings: the ridge shows only its size.
    turning = place[ridge.frequencies[window].argmin(axis=1), None]
    target *= np.where((place < turning) & (random.random((count, 1)) < 0.2), -1, 1)
    first, last = random.uniform(-0.3, 0.4, (count, 1)), random.uniform(0.6, 1.3, (count, 1))
    kept = (first < place) & (place < last)
    kept &= random.random(target.shape) < random.uniform(0.2, 1.2, (count, 1))
    weights = ridge.amplitudes[window] * kept

    problem = Problem(wave.frequency, free, {wave.predictor: ridge.places}, target, weights)
    projector = Projector(problem)
    theta = np.array([starts[name] for name in projector.names]).reshape(-1, count).T
    if projector.names:
        theta = levenberg_marquardt(projector, theta, _STEPS, _TOLERANCE).theta
    return projector.parameters(theta)
