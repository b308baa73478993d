"""Starting values drawn at the data's own scales, guided by each parameter's role."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.formula import Node, Program
from fitcore.solvers.periodogram import strongest_frequencies
from fitcore.solvers.problem import Problem
from fitcore.solvers.ridge import Ridge, find_ridge, follow_ridge
from fitcore.solvers.roles import Balance, Roles
from fitcore.solvers.waves import Wave

# The standard deviation of the natural logarithm of a parameter that may be of any size.
_LOGGED_SPREAD = 12
_MAX_CYCLES = 1e7


class Sampler:
    """Draws rows of nonlinear parameters for a problem whose rows are sorted by x.

    The seed is fixed and every draw scales with the data, so that a change of units changes
    nothing else. `highest` is the Nyquist frequency along each wave's predictor. `boldness`
    multiplies the spread of the sizes that are drawn.
    """

    def __init__(
        self,
        problem: Problem,
        names: tuple[str, ...],
        roles: Roles,
        highest: Mapping[str, float] | None = None,
    ) -> None:
        self.problem, self.names, self.roles, self.highest = problem, names, roles, highest or {}
        self.boldness = 1.0
        self.random = np.random.default_rng(0)
        self.tones: dict[str, Array] = {}
        self.ridges: dict[str, Ridge] = {}
        self.striking = _most_striking(problem.y)
        leaves = Program(roles.leaves)(problem.x)
        self.leaves = np.nan_to_num(np.array([*leaves, problem.y]), posinf=0, neginf=0)

    def listen(self, x: Mapping[str, Array], signal: Array) -> None:
        """Take the frequencies to try from this signal."""
        for name, highest in self.highest.items():
            self.tones[name] = strongest_frequencies(x[name], signal, highest)
            if any(wave.predictor == name and not wave.steady for wave in self.roles.waves):
                self.ridges[name] = find_ridge(x[name], signal, highest)

    def attend(self, residuals: Array) -> None:
        """Try locations where these residuals are largest."""
        self.striking = _most_striking(residuals)

    def draw(self, count: int, given: Mapping[str, float]) -> Array:
        values: dict[str, Any] = dict(zip(self.names, self._by_size(count), strict=True))
        for name, (low, high) in self.problem.bounds.items():
            values[name] = self._within(values[name], low, high)
        values |= {name: np.full(count, value) for name, value in given.items()}
        self._tune(values, given, count)
        for balance in self.roles.balances:
            if balance.param not in given:
                self._balance(values, balance, count)
        for wave in self.roles.waves:
            if not wave.steady and not wave.frequency.names & given.keys():
                self._sweep(values, given, wave, count)
        for name, (low, high) in self.problem.bounds.items():
            values[name] = self._within(values[name], low, high)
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
        spreads = random.choice([0.6, 1.2, 2.4 * self.boldness], size=count)
        logs += random.normal(size=logs.shape) * spreads
        for name in self.roles.logged:
            # A logarithm hides its argument's size: it may be that of y, or anything at all.
            row, y = logs[self.names.index(name)], np.log(np.abs(here[-1]) + sizes[-1])
            anything = row + random.normal(0, _LOGGED_SPREAD, count)
            row[:] = np.choose(random.choice(3, count, p=[0.5, 0.2, 0.3]), [row, y, anything])
        return np.asarray(np.exp(logs) * np.where(random.random(logs.shape) < 0.6, 1, -1))

    def _within(self, values: Array, low: float, high: float) -> Array:
        if math.isfinite(high - low):
            other = self.random.uniform(low, high, len(values))
        else:
            other = low + np.abs(values) if math.isfinite(low) else high - np.abs(values)
        return np.where((low <= values) & (values <= high), values, other)

    def _tune(self, values: dict[str, Any], given: Mapping[str, float], count: int) -> None:
        """Set each steady frequency near a strong tone of the signal, or anywhere."""
        random = self.random
        waves = {w.param: w for w in self.roles.waves if w.steady and w.param not in ("", *given)}
        if not waves:
            return
        # Two waves that are multiplied sound at their sum and their difference.
        pair, mixing = random.random((2, count)) ** 3, random.integers(4, size=count)
        for order, wave in enumerate(waves.values()):
            tones = self.tones[wave.predictor]
            slowest = 2 * math.pi / (float(np.ptp(self.problem.x[wave.predictor])) or 1)
            highest = min(self.highest[wave.predictor], slowest * _MAX_CYCLES)
            near = tones[(len(tones) * random.random(count) ** 3).astype(np.intp)]
            if self.roles.rugged and len(waves) > 1:
                first, second = tones[(len(tones) * pair).astype(np.intp)]
                fast = np.where(mixing < 2, (first + second) / 2, first)
                slow = np.abs(first - second) / np.where(mixing < 2, 2, 1)
                mixed = np.where((mixing + order) % 2, fast, slow)
                near = np.where((pair[0] < pair[1]) & (first != second), mixed, near)
            near = np.abs(near + slowest * random.normal(0, 0.12, count))
            anywhere = highest * random.random(count)
            slow = slowest * 10 ** random.uniform(-1, 0.5 + 0.5 * self.roles.rugged, count)
            odds = [0.55, 0.1, 0.35] if self.roles.rugged else [0.55, 0.3, 0.15]
            target = np.choose(random.choice(3, count, p=odds), [near, anywhere, slow])
            # Now and then the strongest tone is a harmonic, or the wave is doubled in another way.
            target /= (1 + wave.doubled) * np.where(random.random(count) < 0.08, 2, 1)
            values[wave.param] = np.abs(values[wave.param])
            ratio = np.abs(target / _value(wave.frequency, values))
            _steer(values, wave.param, wave.degree, ratio)

    def _sweep(
        self, values: dict[str, Any], given: Mapping[str, float], wave: Wave, count: int
    ) -> None:
        """Make most candidates' frequency follow that of the signal from place to place."""
        fitted = follow_ridge(wave, self.ridges[wave.predictor], values, self.random)
        taken = self.random.random(count) < 0.8
        values |= {name: np.where(taken, new, values[name]) for name, new in fitted.items()}
        for balance in self.roles.balances:
            if balance.param in wave.node.names - wave.frequency.names - given.keys():
                self._balance(values, balance, count)

    def _balance(self, values: dict[str, Any], balance: Balance, count: int) -> None:
        """Put the sum's zero among the points or beyond them, or make its two sides alike."""
        odds = [0.1, 0.3, 0.3, 0.3] if balance.singular else [0.7, 0.2, 0.05, 0.05]
        kind = self.random.choice(4, count, p=odds)
        at = values | self._places(count, beyond=kind == 1)
        target = _value(balance.other, at) * np.where(kind == 2, -balance.sign, balance.sign)
        if balance.exponent and len(self.names) == len(self.problem.free):
            # With no amplitude, the exponent itself has to reach the size of y.
            size = np.log(np.abs(self.random.choice(self.problem.y, count)))
            target = target + size * (self.random.random(count) < 0.5)
        ratio = np.where(kind == 3, 1, target / _value(balance.side, at))
        _steer(values, balance.param, balance.degree, ratio)

    def _places(self, count: int, beyond: Any) -> dict[str, Array]:
        random, rows = self.random, len(self.problem)
        striking = random.choice(self.striking, count) + random.normal(0, 0.4, count)
        row = np.where(random.random(count) < 0.35, striking, random.uniform(0, rows - 1, count))
        far = 10 ** random.uniform(-1.7, 1, count)
        far = np.where(random.random(count) < 0.5, -far, 1 + far)
        return {
            name: np.where(beyond, x.min() + far * np.ptp(x), np.interp(row, np.arange(rows), x))
            for name, x in self.problem.x.items()
        }


def _most_striking(y: Array) -> Index:
    """The rows farthest above and below the rest, and the steepest steps."""
    order, count = np.argsort(y), 1 + len(y) // 60
    steepest = np.argsort(np.abs(np.diff(y)))[-count:]
    return np.concatenate([order[:count], order[-count:], steepest])


def _value(tree: Node, values: Mapping[str, Any]) -> Any:
    return Program([tree])(values)[0]


def _steer(values: dict[str, Any], name: str, degree: float, ratio: Array) -> None:
    """Change a parameter so that what goes as its `degree`-th power grows by `ratio`."""
    factor = np.abs(ratio) ** (1 / degree) * (np.sign(ratio) if degree % 2 == 1 else 1)
    values[name] = values[name] * np.where(np.isfinite(factor), factor, 1)
