"""Householder QR of a tall matrix, a block of rows at a time, and what its triangle gives.

Triangles of blocks are stacked and factored again (Demmel and others' tall-skinny QR), so memory
does not grow with the rows. Rank is read from the singular values of the unit-length columns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array
from fitcore.solvers.problem import Problem

RANK_TOLERANCE = 2e-14


def triangle(problem: Problem, columns: Callable[[Problem], Sequence[Any]]) -> Array:
    """R of the weighted columns, which `columns` gives for each block."""
    parts = []
    for block in problem.blocks():
        values = columns(block)
        matrix = np.zeros((len(values), max(len(block), len(values))))
        for row, column in zip(matrix, values, strict=True):
            row[: len(block)] = block.weigh(column)
        parts.append(np.linalg.qr(matrix.T, mode="r"))
    return parts[0] if len(parts) == 1 else np.linalg.qr(np.vstack(parts), mode="r")


@dataclass(frozen=True, eq=False)
class Inverse:
    """The least-squares answer for a triangle whose last column is the target.

    `gain` is the part of the target's sum of squares that `step` removes, and `rest` what stays.
    `null` holds the combinations of columns that vanish, and `sizes` the columns' lengths.
    """

    step: Array
    gain: float
    rest: float
    whitener: Array
    null: Array
    sizes: Array

    def tangled(self, transform: Array | None = None) -> NDArray[np.bool_]:
        """Which coefficients (or combinations of them, a row each) the data do not determine."""
        rows = np.diag(1 / self.sizes) if transform is None else transform / self.sizes
        rows = rows / np.abs(rows).max(axis=1, keepdims=True, initial=0)
        return np.asarray(np.abs(rows @ self.null).max(axis=1, initial=0) > 1e-7)


def invert(upper: Array) -> Inverse:
    matrix, target = upper[:-1, :-1], upper[:-1, -1]
    sizes = np.hypot.reduce(matrix, axis=0, initial=0)
    sizes[sizes < 1e-290] = 1
    left, singular, right = np.linalg.svd(matrix / sizes)
    kept = singular > RANK_TOLERANCE * len(singular)
    whitener = (right[kept] / sizes).T / singular[kept]
    along = target @ left
    gain = float(along[kept] @ along[kept])
    rest = float(upper[-1, -1] ** 2 + along[~kept] @ along[~kept])
    return Inverse(whitener @ along[kept], gain, rest, whitener, right[~kept].T, sizes)
