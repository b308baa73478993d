"""Arithmetic and linear algebra in long decimals.

Homework is done in decimals, where 0.1 + 0.2 is 0.3 and years can be squared without loss.
"""

import decimal
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fitcore.formula import Node, fold

Decimals = NDArray[Any]

# Far more digits than any data hold, so whatever is below `NOISE` is the remainder of a zero.
_CONTEXT = decimal.Context(
    1000, decimal.ROUND_HALF_UP, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[]
)
NOISE = Decimal("1e-600")
_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": Decimal.sqrt,
}


@contextmanager
def long_decimals() -> Iterator[None]:
    """Work with long decimals, in which a division by zero gives infinity or NaN."""
    with decimal.localcontext(_CONTEXT), np.errstate(all="ignore"):
        yield


def decimals(values: ArrayLike, read: Callable[[float], str] = repr) -> Decimals:
    """Floats as the decimals that were typed for them."""
    floats = np.asarray(values, dtype=float)
    return np.array([Decimal(read(v)) for v in floats.ravel().tolist()]).reshape(floats.shape)


def value_of(tree: Node, values: Mapping[str, Decimal]) -> Decimal:
    def combine(node: Node, args: list[Decimal]) -> Decimal:
        if args:
            return Decimal(_OPERATIONS[node.op](*args))  # type: ignore[operator]
        return values[node.name] if node.op == "name" else Decimal(repr(node.value))

    return fold(tree, combine)


def solve(matrix: Decimals, right: Decimals) -> Decimals:
    """Gauss-Jordan elimination. A singular matrix gives values that are not finite."""
    size = len(matrix)
    rows = np.column_stack([matrix, right])
    for i in range(size):
        best = max(range(i, size), key=lambda j: abs(rows[j, i]))
        rows[[i, best]] = rows[[best, i]]
        pivot = rows[i, i:] / rows[i, i]
        rows[:, i:] -= np.outer(rows[:, i], pivot)
        rows[i, i:] = pivot
    return rows[:, size:].reshape(right.shape)


def inverse(matrix: Decimals) -> Decimals:
    return solve(matrix, decimals(np.eye(len(matrix))))


def cholesky(gram: Decimals) -> Decimals:
    """The upper triangle R with R'R = gram, which is the R of a QR factorisation."""
    upper = np.full(gram.shape, Decimal(0))
    for i in range(len(gram)):
        row = gram[i, i:] - upper[:i, i] @ upper[:i, i:] if i else gram[0]
        if row[0] > 0:
            upper[i, i:] = row / row[0].sqrt()
    return upper
