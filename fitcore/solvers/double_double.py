"""Arithmetic in about 32 digits, each number being a pair of doubles (Dekker, 1971).

`np.longdouble` cannot do this job: on Windows and Apple silicon it is only a double.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, walk
from fitcore.formula.values import OPERATIONS

Pair = tuple[Any, Any]
MAX_POWER = 40
# Multiplying by this splits a double into two halves whose products are exact.
_SPLITTER = 2.0**27 + 1


def _two_sum(a: Any, b: Any) -> Pair:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _split(a: Any) -> Pair:
    spread = a * _SPLITTER
    high = spread - (spread - a)
    return high, a - high


def add(a: Pair, b: Pair) -> Pair:
    high, low = _two_sum(a[0], b[0])
    return _two_sum(high, low + (a[1] + b[1]))


def multiply(a: Pair, b: Pair) -> Pair:
    high = a[0] * b[0]
    (a1, a2), (b1, b2) = _split(a[0]), _split(b[0])
    low = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2
    return high, low + (a[0] * b[1] + a[1] * b[0])


def total(a: Pair, axis: int) -> Pair:
    """The sum along an axis. Parts on a common coarse grid add with no rounding (Rump, 2008)."""
    size = np.abs(a[0]).max(axis=axis, keepdims=True) * (a[0].shape[axis] + 2)
    grid = np.ldexp(1.0, np.frexp(size)[1])
    coarse = (grid + a[0]) - grid
    return _two_sum(coarse.sum(axis=axis), ((a[0] - coarse) + a[1]).sum(axis=axis))


def whole_power(node: Node) -> int | None:
    """The exponent of a power that repeated multiplication can give."""
    if node.op != "^" or node.args[1].op != "number":
        return None
    value = node.args[1].value
    return int(value) if value.is_integer() and 1 <= value <= MAX_POWER else None


def evaluate(trees: Sequence[Node], x: Mapping[str, Array], count: int) -> Pair:
    """One row a tree. Sums, products and whole powers keep all the digits; the rest are doubles."""
    found: dict[Node, Pair] = {}
    for node in walk(*trees):
        args = [found[arg] for arg in node.args]
        if not args:
            constant = math.pi if node.op == "pi" else node.value
            value = (x[node.name] if node.op == "name" else np.float64(constant), 0.0)
        elif node.op in ("+", "-"):
            value = add(args[0], args[1] if node.op == "+" else (-args[1][0], -args[1][1]))
        elif node.op == "*":
            value = multiply(*args)
        elif exponent := whole_power(node):
            value = args[0]
            for _ in range(exponent - 1):
                value = multiply(value, args[0])
        else:
            value = (OPERATIONS[node.op](*(high + low for high, low in args)), 0.0)
        found[node] = value
    high, low = np.empty((2, len(trees), count))
    for i, tree in enumerate(trees):
        high[i], low[i] = found[tree]
    return high, low
