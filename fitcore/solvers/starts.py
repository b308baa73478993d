"""Random starts for a multistart search (Rinnooy Kan and Timmer, 1987), at the data's own scales.

Each parameter is first given a size. Its role may then overrule that: a frequency comes from the
periodogram, and a location is put among the points. The odds and spreads here are empirical.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.formula import Node, Program
from fitcore.solvers.periodogram import strongest_frequencies
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import Balance
from fitcore.solvers.spectrogram import Ridge, find_ridge, follow_ridge
from fitcore.solvers.waves import Wave

# The standard deviations of a size's natural logarithm, of which each candidate takes one; and that
# of a parameter that may be of any size.
_NARROW, _MIDDLING, _WIDE, _ANY_SIZE = 0.6, 1.2, 2.4, 12
# A frequency is drawn about a peak of the periodogram with this deviation, in cycles over all of x.
_FREQUENCY_SPREAD = 0.12
_MAX_CYCLES = 1e7


class StartGenerator:
    """Draws rows of nonlinear parameters for a problem whose rows are sorted by x.

    The seed is fixed and every draw scales with the data, so that a change of units changes
    nothing else. `nyquist` has the highest frequency along each wave's predictor. `dispersion`
    multiplies the widest spread of the sizes that are drawn.
    """

    def __init__(self, problem: Problem, nyquist: Mapping[str, float] | None = None) -> None:
        self.problem, self.nyquist = problem, nyquist or {}
        self.names, self.roles = problem.split.nonlinear, problem.roles
        self.dispersion = 1.0
        self.random = np.random.default_rng(0)
        self.frequencies: dict[str, Array] = {}
        self.ridges: dict[str, Ridge] = {}
        self.extremes = _extreme_rows(problem.y)
        leaves = Program(self.roles.leaves)(problem.x)
        self.leaves = np.nan_to_num(np.array([*leaves, problem.y]), posinf=0, neginf=0)

    def read_frequencies(self, x: Mapping[str, Array], signal: Array) -> None:
        """Take the frequencies to try from this signal."""
        for name, highest in self.nyquist.items():
            self.frequencies[name] = strongest_frequencies(x[name], signal, highest)
            if any(wave.predictor == name and not wave.steady for wave in self.roles.waves):
                self.ridges[name] = find_ridge(x[name], signal, highest)

    def focus_on(self, residuals: Array) -> None:
        """Try locations where these residuals are largest."""
        self.extremes = _extreme_rows(residuals)

    def draw(self, count: int, given: Mapping[str, float]) -> Array:
        """So many rows, in which the `given` parameters keep their values."""
        values: dict[str, Any] = dict(zip(self.names, self._by_size(count), strict=True))
        self._confine(values, count)
        values |= {name: np.full(count, value) for name, value in given.items()}
        self._set_frequencies(values, given, count)
        for balance in self.roles.balances:
            if balance.param not in given:
                self._set_location(values, balance, count)
        for wave in self.roles.waves:
            if not wave.steady and not wave.frequency.names & given.keys():
                self._set_chirp(values, given, wave, count)
        self._confine(values, count)
        return np.column_stack([values[name] for name in self.names])

    def _by_size(self, count: int) -> Array:
        """Each leaf is as large as its value at one point, or as its change between two."""
        random, rows = self.random, len(self.problem)
        first = random.integers(rows, size=count)
        apart = np.ceil((rows - 1) * random.random(count) ** 2).astype(np.intp)
        second = np.where(first + apart < rows, first + apart, np.maximum(first - apart, 0))
        here = self.leaves[:, first]
        sizes = np.abs(here - self.leaves[:, second] * (random.random(count) < 0.65))
        whole = np.ptp(self.leaves, axis=1, keepdims=True)
        sizes = np.where(sizes > 0, sizes, np.where(whole > 0, whole, 1))
        logs = self.roles.sizes @ np.vstack([np.log(sizes), np.ones(count)])
        spreads = random.choice([_NARROW, _MIDDLING, _WIDE * self.dispersion], size=count)
        logs += random.normal(size=logs.shape) * spreads
        for name in self.roles.logged:
            # A logarithm hides its argument's size: it may be that of y, or anything at all.
            row, y = logs[self.names.index(name)], np.log(np.abs(here[-1]) + sizes[-1])
            anything = row + random.normal(0, _ANY_SIZE, count)
            row[:] = np.choose(random.choice(3, count, p=[0.5, 0.2, 0.3]), [row, y, anything])
        return np.asarray(np.exp(logs) * np.where(random.random(logs.shape) < 0.6, 1, -1))

    def _confine(self, values: dict[str, Any], count: int) -> None:
        """Replace each value that is out of bounds by one within them."""
        for name, (low, high) in self.problem.bounds.items():
            drawn = values[name]
            if math.isfinite(high - low):
                other = self.random.uniform(low, high, count)
            else:
                other = low + np.abs(drawn) if math.isfinite(low) else high - np.abs(drawn)
            values[name] = np.where((low <= drawn) & (drawn <= high), drawn, other)

    def _set_frequencies(
        self, values: dict[str, Any], given: Mapping[str, float], count: int
    ) -> None:
        """Set each steady frequency near a peak of the periodogram, or anywhere."""
        random = self.random
        waves = {w.param: w for w in self.roles.waves if w.steady and w.param not in ("", *given)}
        if not waves:
            return
        # Two waves that are multiplied show at their sum and their difference.
        pair, mixing = random.random((2, count)) ** 3, random.integers(4, size=count)
        for order, wave in enumerate(waves.values()):
            strongest = self.frequencies[wave.predictor]
            slowest = 2 * math.pi / (float(np.ptp(self.problem.x[wave.predictor])) or 1)
            highest = min(self.nyquist[wave.predictor], slowest * _MAX_CYCLES)
            near = strongest[(len(strongest) * random.random(count) ** 3).astype(np.intp)]
            if self.roles.multimodal and len(waves) > 1:
                first, second = strongest[(len(strongest) * pair).astype(np.intp)]
                fast = np.where(mixing < 2, (first + second) / 2, first)
                slow = np.abs(first - second) / np.where(mixing < 2, 2, 1)
                mixed = np.where((mixing + order) % 2, fast, slow)
                near = np.where((pair[0] < pair[1]) & (first != second), mixed, near)
            near = np.abs(near + slowest * random.normal(0, _FREQUENCY_SPREAD, count))
            anywhere = highest * random.random(count)
            slow = slowest * 10 ** random.uniform(-1, 0.5 + 0.5 * self.roles.multimodal, count)
            odds = [0.55, 0.1, 0.35] if self.roles.multimodal else [0.55, 0.3, 0.15]
            target = np.choose(random.choice(3, count, p=odds), [near, anywhere, slow])
            # Now and then the strongest is a harmonic, or the wave is doubled in another way.
            target /= (1 + wave.doubled) * np.where(random.random(count) < 0.08, 2, 1)
            values[wave.param] = np.abs(values[wave.param])
            ratio = np.abs(target / _value(wave.frequency, values))
            _rescale(values, wave.param, wave.degree, ratio)

    def _set_chirp(
        self, values: dict[str, Any], given: Mapping[str, float], wave: Wave, count: int
    ) -> None:
        """Make most candidates' frequency follow that of the signal from place to place."""
        fitted = follow_ridge(wave, self.ridges[wave.predictor], values, self.random)
        taken = self.random.random(count) < 0.8
        values |= {name: np.where(taken, new, values[name]) for name, new in fitted.items()}
        for balance in self.roles.balances:
            if balance.param in wave.node.names - wave.frequency.names - given.keys():
                self._set_location(values, balance, count)

    def _set_location(self, values: dict[str, Any], balance: Balance, count: int) -> None:
        """Put the sum's zero among the points or beyond them, or make its two sides alike."""
        odds = [0.1, 0.3, 0.3, 0.3] if balance.singular else [0.7, 0.2, 0.05, 0.05]
        kind = self.random.choice(["among", "beyond", "alike", "unchanged"], count, p=odds)
        at = values | self._places(count, beyond=kind == "beyond")
        target = _value(balance.other, at) * np.where(kind == "alike", -balance.sign, balance.sign)
        if balance.exponent and len(self.names) == len(self.problem.free):
            # With no amplitude, the exponent itself has to reach the size of y.
            size = np.log(np.abs(self.random.choice(self.problem.y, count)))
            target = target + size * (self.random.random(count) < 0.5)
        ratio = np.where(kind == "unchanged", 1, target / _value(balance.side, at))
        _rescale(values, balance.param, balance.degree, ratio)

    def _places(self, count: int, beyond: Any) -> dict[str, Array]:
        """Values of x: near an extreme row or any other, or else `beyond` the ends."""
        random, rows = self.random, len(self.problem)
        extreme = random.choice(self.extremes, count) + random.normal(0, 0.4, count)
        row = np.where(random.random(count) < 0.35, extreme, random.uniform(0, rows - 1, count))
        far = 10 ** random.uniform(-1.7, 1, count)
        far = np.where(random.random(count) < 0.5, -far, 1 + far)
        return {
            name: np.where(beyond, x.min() + far * np.ptp(x), np.interp(row, np.arange(rows), x))
            for name, x in self.problem.x.items()
        }


def _extreme_rows(y: Array) -> Index:
    """The rows farthest above and below the rest, and the steepest steps."""
    order, count = np.argsort(y), 1 + len(y) // 60
    steepest = np.argsort(np.abs(np.diff(y)))[-count:]
    return np.concatenate([order[:count], order[-count:], steepest])


def _value(tree: Node, values: Mapping[str, Any]) -> Any:
    return Program([tree])(values)[0]


def _rescale(values: dict[str, Any], name: str, degree: float, ratio: Array) -> None:
    """Change a parameter so that what goes as its `degree`-th power grows by `ratio`."""
    factor = np.abs(ratio) ** (1 / degree) * (np.sign(ratio) if degree % 2 == 1 else 1)
    values[name] = values[name] * np.where(np.isfinite(factor), factor, 1)
