"""Least squares where weights differ so much that QR loses the light points in the heavy ones.

Elimination with complete pivoting (Peters and Wilkinson, 1970) combines the columns so that each
is exactly zero at the heavier points that earlier ones have settled. What remains is well
conditioned whatever the weights are. A very heavy point thus acts as an equality constraint.
"""

from dataclasses import replace

import numpy as np

from fitcore.arrays import EPS, Array
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import (
    RANK_TOLERANCE,
    TINY,
    Columns,
    LinearSolution,
    householder,
    qr_r,
    solve_from_r,
    stack,
)

# A sum within this share of the size of its terms is rounding error.
_CANCELLED = 16 * EPS


def least_squares(problem: Problem, columns: Columns) -> LinearSolution:
    """The answer for any weights. Raises FloatingPointError if the columns are not finite."""
    rows = stack(replace(problem, sqrt_weights=None), columns).T if problem.stiff else None
    matrix = qr_r(problem, columns) if rows is None else rows
    if not np.isfinite(matrix).all():
        raise FloatingPointError
    return solve_from_r(matrix) if rows is None else eliminate(problem, rows[:, :-1], rows[:, -1])


def product(left: Array, right: Array) -> Array:
    """`left @ right`, with zero where terms cancel to rounding, which a weight would magnify."""
    result = left @ right
    return np.where(np.abs(result) < _CANCELLED * (np.abs(left) @ np.abs(right)), 0.0, result)


def eliminate(problem: Problem, matrix: Array, target: Array) -> LinearSolution:
    """The answer for unweighted columns and their target."""
    count = matrix.shape[1]
    sqrt_weights = problem.row_scales
    sizes = np.hypot.reduce(capped(problem).weigh(matrix.T), axis=1)
    sizes[sizes < TINY] = 1
    rows = np.column_stack([matrix / sizes, target])
    mix = np.eye(count + 1)  # Each column as a combination of the given ones.
    unsettled = np.ones(len(rows), dtype=bool)
    mix[:-1, :-1], null = _dependent(rows[:, :-1])
    waiting = [column for column in range(count) if column not in null]
    kept: list[int] = []
    lower = np.zeros((count, len(rows)))
    pivots: list[int] = []
    through = []  # The curve through the pivots, in the combined columns.
    while waiting:
        values = product(rows, mix[:, [*waiting, count]]) * unsettled[:, None]
        weighted = np.abs(values[:, :-1]) * sqrt_weights[:, None]
        row, place = divmod(int(weighted.argmax()), len(waiting))
        column, pivot = waiting.pop(place), values[row, place]
        terms = np.abs(rows) @ np.abs(mix[:, column]) * unsettled
        if np.abs(values[:, place]).max() <= RANK_TOLERANCE * count * terms.max():
            null.append(column)
            continue
        change = np.eye(count + 1)
        change[column, [*waiting, count]] = -np.delete(values[row], place) / pivot
        mix = product(mix, change)
        mix[:, column] /= pivot * sqrt_weights[row]
        lower[len(kept)] = values[:, place] / pivot * (sqrt_weights / sqrt_weights[row])
        kept.append(column)
        pivots.append(row)
        through.append(values[row, -1] * sqrt_weights[row])
        unsettled[row] = False
        # Rounding builds up at the earlier pivots; a second pass brings it within `product`'s zero.
        later = [*waiting, count]
        for row, column in zip(pivots, kept, strict=True):
            mix[:, later] -= np.outer(mix[:, column] * sqrt_weights[row], rows[row] @ mix[:, later])

    lower = lower[: len(kept)]
    misses = product(rows, mix[:, count]) * unsettled * sqrt_weights
    whiten = np.linalg.inv(np.linalg.cholesky(lower @ lower.T, upper=True))
    correction = whiten @ ((lower @ misses) @ whiten)
    misses -= correction @ lower
    combined = mix[:-1, kept] / sizes[:, None]
    step, whitener = combined @ (through + correction), combined @ whiten
    total = float(np.sum((target * sqrt_weights) ** 2))
    residual_ss = min(float(misses @ misses), total)
    idle = np.linalg.qr(mix[:-1, null])[0]
    return LinearSolution(step, total - residual_ss, residual_ss, whitener, idle, sizes)


def _dependent(matrix: Array) -> tuple[Array, list[int]]:
    """The identity, with a combination that vanishes in the place of each dependent column.

    Rows count alike here: heavy points close together would magnify rounding into a new column.
    """
    count = matrix.shape[1]
    even = matrix / np.abs(matrix).max(axis=1, keepdims=True, initial=TINY)
    solved = solve_from_r(np.pad(householder(even), (0, 1)))
    mix, null, columns = np.eye(count), solved.null, []
    while null.size:
        first, null = null[:, 0], null[:, 1:]
        columns.append(column := int(np.abs(first).argmax()))
        null = null - np.outer(first / first[column], null[column])
        mix[:, column] = first / solved.sizes
    return mix, columns


def capped(problem: Problem) -> Problem:
    """With the few heaviest points no heavier than the next: what sets the data's own scales."""
    if problem.sqrt_weights is None or not problem.stiff:
        return problem
    place = max(len(problem) - len(problem.free) - 1, 0)
    cap = np.partition(problem.sqrt_weights, place)[place]
    return replace(problem, sqrt_weights=np.minimum(problem.sqrt_weights, cap))


def relaxed(problem: Problem, gap: float = 1000) -> Problem:
    """With heavy points at most `gap` times as precise as the next, so that descent can move.

    A few points that are far lighter than the rest stay so.
    """
    if problem.sqrt_weights is None or not problem.stiff:
        return problem
    levels, level, counts = np.unique(problem.sqrt_weights, return_inverse=True, return_counts=True)
    heavier = len(problem) - np.cumsum(counts)[:-1]
    few = heavier <= max(len(problem) / 2, len(problem.free))
    excess = np.where(few, np.maximum(levels[1:] / levels[:-1] / gap, 1), 1)
    if not (excess > 1).any():
        return problem
    divisors = np.cumprod(np.append(1, excess))[level]
    return replace(problem, sqrt_weights=problem.sqrt_weights / divisors)
