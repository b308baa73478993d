"""The triangle R of a tall matrix's QR factors, a block of rows at a time, and what it gives.

Few rows take Householder reflections (Golub, 1965). Many are first made nearly orthonormal by the
R of a sample, after which Cholesky's method is as accurate and several times as fast. Rank is read
from the singular values of the unit-length columns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array
from fitcore.solvers.problem import BLOCK, Problem

# A singular value of unit columns counts as zero below this, times the number of columns.
RANK_TOLERANCE = 2e-14
# A column shorter than this is zero.
TINY = 1e-290
# Cholesky's method needs a sample whose columns are this independent, and that whitens this well.
_SAMPLE_RANK, _MAX_GRAM_CONDITION = 1e-10, 100
# The rows in that sample. A prime number is unlikely to keep step with a pattern in the rows.
_SAMPLE_ROWS = 1021
# A coefficient is undetermined if this much of it lies in the null space.
_TANGLED = 1e-7
Columns = Callable[[Problem], Sequence[Any]]


def qr_r(problem: Problem, columns: Columns) -> Array:
    """R of the weighted columns, which `columns` gives for any rows."""
    if len(problem) > 2 * BLOCK and (upper := _by_cholesky(problem, columns)) is not None:
        return upper
    parts = [householder(stack(block, columns).T) for block in problem.blocks()]
    return parts[0] if len(parts) == 1 else householder(np.vstack(parts))


def stack(block: Problem, columns: Columns) -> Array:
    """The weighted columns, a row each."""
    values = columns(block)
    rows = np.empty((len(values), len(block)))
    for row, column in zip(rows, values, strict=True):
        row[:] = column
    if block.sqrt_weights is not None:
        rows *= block.sqrt_weights
    return rows


def householder(matrix: Array) -> Array:
    """R, made square by rows of zeros if the matrix is wide."""
    upper = np.zeros((matrix.shape[1],) * 2)
    upper[: len(matrix)] = np.linalg.qr(matrix, mode="r")
    return upper


def _by_cholesky(problem: Problem, columns: Columns) -> Array | None:
    """None if the sample does not represent the rest well enough to keep every digit."""
    sample = problem.take(slice(None, None, len(problem) // _SAMPLE_ROWS))
    rough = householder(stack(sample, columns).T)
    if not np.all(np.abs(rough.diagonal()) > _SAMPLE_RANK * np.hypot.reduce(rough, axis=0)):
        return None
    whiten = np.linalg.inv(rough).T.copy()
    gram = np.zeros_like(rough)
    for block in problem.blocks():
        rows = whiten @ stack(block, columns)
        gram += np.vecdot(rows[:, None], rows)
    if not np.isfinite(gram).all() or np.linalg.cond(gram) > _MAX_GRAM_CONDITION:
        return None
    return np.asarray(np.linalg.cholesky(gram, upper=True) @ rough)


@dataclass(frozen=True, eq=False)
class LinearSolution:
    """The least-squares answer for a triangle whose last column is the target.

    `explained_ss` is the part of the target's sum of squares that `step` removes, and
    `residual_ss` what stays. `null` holds the combinations of columns that vanish, and `sizes` the
    columns' lengths.
    """

    step: Array
    explained_ss: float
    residual_ss: float
    whitener: Array
    null: Array
    sizes: Array

    def tangled(self, transform: Array | None = None) -> NDArray[np.bool_]:
        """Which coefficients (or combinations of them, a row each) the data do not determine."""
        rows = np.diag(1 / self.sizes) if transform is None else transform / self.sizes
        rows = rows / np.abs(rows).max(axis=1, keepdims=True, initial=0)
        return np.asarray(np.abs(rows @ self.null).max(axis=1, initial=0) > _TANGLED)


def solve_from_r(upper: Array) -> LinearSolution:
    """The solution of least norm, by the singular value decomposition of R's unit columns."""
    matrix, target = upper[:-1, :-1], upper[:-1, -1]
    sizes = np.hypot.reduce(matrix, axis=0, initial=0)
    sizes[sizes < TINY] = 1
    left, singular, right = np.linalg.svd(matrix / sizes)
    kept = singular > RANK_TOLERANCE * len(singular)
    whitener = (right[kept] / sizes).T / singular[kept]
    along = target @ left
    explained_ss = float(along[kept] @ along[kept])
    residual_ss = float(upper[-1, -1] ** 2 + along[~kept] @ along[~kept])
    step = whitener @ along[kept]
    return LinearSolution(step, explained_ss, residual_ss, whitener, right[~kept].T, sizes)
