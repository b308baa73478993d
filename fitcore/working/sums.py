"""A linear model's columns, and the sums of their products, as decimals."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from fitcore.arrays import Index
from fitcore.fitting.result import Fit
from fitcore.formula import Node, Program
from fitcore.solvers.basis import expand
from fitcore.solvers.linear import basis_for
from fitcore.solvers.problem import Problem
from fitcore.working.arithmetic import Decimals, decimals, inverse, solve

# Up to this many products are added as decimals; more would be slow.
EXACT_PRODUCTS = 40_000
# Columns with a condition number above this are nearly alike.
_ALIKE = 1000


def weights_of(fit: Fit, rows: Index) -> Decimals:
    """The weights. A sigma is recovered first, so that 1/0.1^2 is the 100 that a reader gets."""
    weights = np.ones(len(rows)) if fit.points.weights is None else fit.points.weights[rows]
    if fit.points.known_sigma:
        return np.asarray(1 / decimals(weights**-0.5, "{:.15g}".format) ** 2)
    return decimals(weights)


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _columns(trees: list[Node], problem: Problem) -> list[np.ndarray]:
    return [np.broadcast_to(value, len(problem)) for value in Program(trees)(problem.x)]


def design(fit: Fit, rows: Index) -> Decimals:
    """Rows of X, with y last, less any part of the formula that has no parameter. Unweighted."""
    problem = fit.problem.take(rows)
    split = fit.separation
    atoms, polynomials = expand((*split.columns, split.offset))
    values = [decimals(column) for column in _columns(list(atoms), problem)]
    table = np.full((len(rows), len(polynomials)), Decimal(0))
    for column, polynomial in zip(table.T, polynomials, strict=True):
        for term, factor in polynomial.items():
            column += math.prod((values[atom] for atom in term), start=_decimal(factor))
    table[:, -1] = decimals(problem.y) - table[:, -1]
    return table


def cross_products(fit: Fit) -> Decimals:
    """The weighted sum of the products of each two columns of `design`."""
    if fit.n * (len(fit.free) + 1) ** 2 > EXACT_PRODUCTS:
        return _from_centred_sums(fit)
    rows = np.arange(fit.n)
    table = design(fit, rows)
    return np.asarray((table.T * weights_of(fit, rows)) @ table)


def _from_centred_sums(fit: Fit) -> Decimals:
    """Add up the solver's centred columns and the residuals in floats, where nothing cancels.

    X and y are exact combinations of those, so their sums follow in decimals.
    """
    problem, whitener = fit.problem, fit.whitener
    basis, _ = basis_for(problem)
    size = len(basis.columns) + 1
    # Columns that are nearly alike even when centred are first made orthonormal.
    mix = np.eye(size)
    scaled = whitener / np.abs(whitener).max(axis=1, keepdims=True)
    if alike := np.linalg.cond(scaled) > _ALIKE:
        mix[:-1, :-1] = whitener.T
    sums, done = np.zeros((size, size)), 0
    for block in problem.blocks():
        residuals = fit.residuals[done : done + len(block)]
        rows = np.array([*_columns(list(basis.columns), block), residuals])
        part = block.weigh(mix @ rows)
        sums, done = sums + part @ part.T, done + len(block)
    if alike:  # The residuals are at right angles to the columns; all else is rounding error.
        sums[-1, :-1] = sums[:-1, -1] = 0
    back = np.full(sums.shape, Decimal(0))
    back[:-1, :-1] = inverse(np.array([[_decimal(v) for v in row] for row in basis.transform]))
    back[:, -1] = decimals([*fit.stable_curve.params.values(), 1])
    back[:-1, -1] -= [_decimal(taken) for taken in basis.taken]
    back = solve(decimals(mix.T), back)
    return np.asarray(back.T @ decimals(sums) @ back)
