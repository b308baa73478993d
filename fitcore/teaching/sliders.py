"""A range for each of a curve's parameters, and a place to start, read from the data.

A slider reaches far enough each way to move the curve by about the range of y, but stops short
of values at which the curve is undefined or flies off.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import derivative, evaluate
from fitcore.solvers.problem import Curve
from fitcore.solvers.structure import is_linear
from fitcore.text.rounding import round_within

# Moves to try, as multiples of the move that would do it if the parameter entered linearly.
_MOVES = 2.0 ** np.arange(-12, 3.01, 0.125)
# In ranges of y: a visible change of the whole curve, and too large a change at one point.
_VISIBLE, _TOO_LARGE = 0.5, 12.0
# In standard deviations of y: a start nearer than this to the best curve gives the answer away.
_TOO_NEAR = 0.5


@dataclass(frozen=True)
class Sliders:
    """One entry a parameter, in the curve's order. The best value is inside, and off centre."""

    ranges: tuple[tuple[float, float], ...]
    start: tuple[float, ...]


def _rms(values: Array) -> Array:
    return np.asarray(np.sqrt(np.mean(values**2, axis=-1)))


def _reaches(curve: Curve, x: Mapping[str, Array], name: str, y_range: float) -> list[float]:
    """How far the parameter may go down, and how far up."""
    values: dict[str, Array | float] = {**x, **curve.params}
    value = curve.params[name]
    best = evaluate(curve.tree, values)
    sensitivity = float(
        _rms(np.nan_to_num(evaluate(derivative(curve.tree, name), values), posinf=0))
    )
    unit = (
        y_range / sensitivity
        if 0 < sensitivity < np.inf and y_range / sensitivity < 1e150
        else abs(value) or 1.0
    )
    if is_linear(curve.tree, frozenset([name])):
        return [unit, unit]
    even = value and np.array_equal(evaluate(curve.tree, values | {name: -value}), best)
    reaches = []
    for side in (-1, 1):
        moves = unit * _MOVES
        change = (
            evaluate(curve.tree, values | {name: value + side * moves[:, None]}) - best
        ) / y_range
        allowed = np.logical_and.accumulate(np.abs(change).max(axis=1) < _TOO_LARGE)
        if even and side * value < 0:  # Past zero, a width only repeats itself.
            allowed &= moves < 0.95 * abs(value)
        sizes = _rms(change[allowed])
        if not len(sizes):
            reaches.append(float(moves[0]))
            continue
        visible = moves[np.argmax(sizes >= min(_VISIBLE, 0.8 * sizes.max()))]
        reaches.append(float(min(2 * visible, moves[allowed][-1])))
    return reaches


def _flat_params(curve: Curve, x: Mapping[str, Array], level: float) -> Array | None:
    """The parameters at which a linear model is flat at this level, if it has such."""
    if not is_linear(curve.tree, frozenset(curve.params)):
        return None
    zeros = dict.fromkeys(curve.params, 0.0)
    for flat in (zeros | {name: level} for name in zeros):
        if np.allclose(evaluate(curve.tree, {**x, **flat}), level, rtol=1e-12, atol=0):
            return np.array(list(flat.values()))
    return None


def _distance(curve: Curve, x: Mapping[str, Array], values: Array) -> float:
    """How far the curve with these values lies from the best one."""
    tried = evaluate(curve.tree, {**x, **dict(zip(curve.params, values, strict=True))})
    return float(_rms(tried - evaluate(curve.tree, {**x, **curve.params})))


def _furthest_corner(curve: Curve, x: Mapping[str, Array], lower: Array, higher: Array) -> Array:
    """Each parameter at whichever of its two values takes the curve further from the best.

    The terms of a polynomial are so alike that moves in alternate directions cancel.
    """
    values = np.array(list(curve.params.values()))
    for own in np.eye(len(values), dtype=bool):
        choices = (np.where(own, side, values) for side in (lower, higher))
        values = max(choices, key=lambda choice: _distance(curve, x, choice))
    return values


@quiet
def make_sliders(curve: Curve, x: Mapping[str, Array], y: Array, level: float) -> Sliders:
    """`curve` is the best fit; a few hundred points are enough. `level` is the mean of y."""
    y_range = float(np.ptp(y)) or abs(level) or 1.0
    best = np.array(list(curve.params.values()))
    down, up = np.array([_reaches(curve, x, name, y_range) for name in curve.params]).T
    odd = np.arange(len(best)) % 2 == 1
    down, up = down * np.where(odd, 0.7, 1), up * np.where(odd, 1, 0.7)
    steps = (down + up) / 100

    def rounded(values: Array, fineness: float = 1.0) -> Array:
        pairs = zip(values.tolist(), (fineness * steps).tolist(), strict=True)
        return np.array([round_within(value, step) for value, step in pairs])

    start = _flat_params(curve, x, level)
    away = np.inf if start is None else np.max(np.abs(start - best) / (down + up))
    if start is None or not 0.01 < away < 3:
        linear, spread = is_linear(curve.tree, frozenset(curve.params)), float(y.std()) or y_range
        for share in (0.4, 0.1, 0.01, 0):
            lower, higher = (best + share / np.sqrt(len(best)) * move for move in (-down, up))
            # A start near zero would switch off whatever the parameter multiplies.
            rising = np.where(best > 0, odd | (lower < best / 2), odd & (higher < best / 2))
            start = rounded(np.where(rising, higher, lower))
            if linear and _distance(curve, x, start) < _TOO_NEAR * spread:
                far = _furthest_corner(curve, x, lower, higher)
                part = spread / max(_distance(curve, x, far), spread)
                start = rounded(best + part * (far - best), 0.1 * part)
            if np.isfinite(_distance(curve, x, start)):
                break
    assert start is not None
    spare = np.where(start == best, 0, 0.2)
    low = np.minimum(best - down, start - spare * down)
    high = np.maximum(best + up, start + spare * up)
    return Sliders(tuple(zip(low.tolist(), high.tolist(), strict=True)), tuple(start.tolist()))
