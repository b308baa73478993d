"""Iterative refinement of a linear least-squares solution (Björck, 1967).

The residuals, and their products with the columns, are taken in double-double precision. That gives
nearly every digit that the data hold, even where raw powers are collinear.
"""

import math
from fractions import Fraction

import numpy as np

from fitcore.arrays import Array
from fitcore.solvers import double_double
from fitcore.solvers.basis import Basis
from fitcore.solvers.double_double import Pair
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import LinearSolution
from fitcore.solvers.stiff import eliminate

# Refinement ends after so many steps, or when one gains less than this share of the sum.
_STEPS, _TOLERANCE = 6, 1e-24


def refine(
    problem: Problem, basis: Basis, first: LinearSolution
) -> tuple[list[Fraction], float] | None:
    """Better coefficients of the basis than `first` has, and their sum. None on an overflow."""
    high, low = double_double.evaluate([*basis.columns, basis.offset], problem.x, len(problem))
    matrix = high[:-1], low[:-1]
    target = double_double.add((problem.y, 0.0), (-high[-1], -low[-1]))

    def residuals(coefficients: Pair) -> Pair:
        negated = -coefficients[0][:, None], -coefficients[1][:, None]
        terms = double_double.multiply(matrix, negated)
        return double_double.add(target, double_double.total(terms, axis=0))

    coefficients, previous = (first.step, np.zeros_like(first.step)), math.inf
    if problem.stiff:
        # Products with the weighted columns would lose the light points, so this eliminates anew.
        again = eliminate(problem, matrix[0].T, residuals(coefficients)[0])
        finite = np.isfinite(again.step).all()
        return (_fractions((first.step, again.step)), again.residual_ss) if finite else None
    for _ in range(_STEPS):
        misses = residuals(coefficients)
        cost = float(np.sum(problem.weigh(misses[0]) ** 2))
        if problem.sqrt_weights is not None:
            misses = double_double.multiply(misses, (problem.sqrt_weights**2, 0.0))
        gradient: Array = double_double.total(double_double.multiply(matrix, misses), axis=1)[0]
        along = gradient @ first.whitener
        explained_ss = float(along @ along)
        if not math.isfinite(explained_ss):
            return None
        if explained_ss >= previous:
            break
        coefficients = double_double.add(coefficients, (first.whitener @ along, 0.0))
        previous = explained_ss
        if explained_ss <= _TOLERANCE * cost:
            break
    return _fractions(coefficients), cost


def _fractions(values: Pair) -> list[Fraction]:
    return [Fraction(high) + Fraction(low) for high, low in zip(*values, strict=True)]
