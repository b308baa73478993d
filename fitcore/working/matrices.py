"""A linear model by matrices: the normal equations, the pseudo-inverse and QR.

What is shown comes from long decimals, so it is right however ill-conditioned X is. The same
methods are then run in ordinary floats, to count the digits that each one keeps.
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fitcore.arrays import Array
from fitcore.fitting.result import Fit
from fitcore.formula import Program, latex_name, latex_number, to_latex
from fitcore.formula.tree import ZERO
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import householder, stack
from fitcore.text import FitError, tr
from fitcore.working.arithmetic import Decimals, cholesky, inverse, long_decimals
from fitcore.working.calculations import System, solve_system
from fitcore.working.notation import is_line, line_notation
from fitcore.working.refusals import refuse_unworkable
from fitcore.working.sums import cross_products, design, weights_of
from fitcore.working.writing import DIGITS, Excerpt, matrix, number_matrix, typeset

FLOAT_DIGITS = 16


@dataclass(frozen=True)
class MatrixWorking:
    """Matrices are LaTeX, and their rows are scaled by the roots of any weights.

    `condition` is that of X. For the normal equations and for QR in turn, `conditions` has the
    one that matters in LaTeX, and `kept` counts the correct digits that floats give.
    """

    unknowns: str
    columns: list[str]
    offset: str | None
    x: str
    y: str
    normal: System
    pseudo_inverse: str
    q: str
    triangular: System
    equation: str
    values: dict[str, float]
    condition: Decimal
    conditions: tuple[str, str]
    kept: tuple[int, int]


def has_direct_solution(fit: Fit) -> bool:
    """Whether the model is linear in the parameters that were not held."""
    return not fit.separation.nonlinear


@long_decimals()
def by_matrices(fit: Fit) -> MatrixWorking:
    """X and y, and three ways from them to a linear model's parameters."""
    if not has_direct_solution(fit):
        raise FitError(
            tr("{formula} is not linear in its parameters. Use gauss_newton.", formula=fit.formula)
        )
    refuse_unworkable(fit)
    split = fit.separation
    gram = cross_products(fit)
    upper = cholesky(gram)[:-1]
    r, r_inverse = upper[:, :-1], inverse(upper[:, :-1])
    answer = r_inverse @ upper[:, -1]
    if not all(value.is_finite() for value in answer):
        raise FitError(
            tr("The columns of X are too nearly alike to work with. Use a simpler model.")
        )
    tall, wide = Excerpt(fit.n, most=10, first=4), Excerpt(fit.n, most=6, first=4)
    table = design(fit, tall.rows) * np.sqrt(weights_of(fit, tall.rows))[:, None]
    x, y = table[:, :-1], table[:, -1]
    q = x @ r_inverse
    pseudo_inverse = r_inverse @ q[np.isin(tall.rows, wide.rows)].T
    # The parameters need more digits where their terms cancel, and X where its columns do.
    lengths = np.sqrt(gram.diagonal())
    cancelled = max(np.abs(answer) * lengths[:-1]) / lengths[-1] if lengths[-1] else Decimal(1)
    digits = max(DIGITS, min(cancelled.adjusted() + 5, FLOAT_DIGITS))
    alike = max(lengths[:-1] / r.diagonal()).adjusted()
    condition = _norm(r) * _norm(r_inverse)
    symbols, equation = {name: latex_name(name) for name in split.linear}, fit.latex
    if is_line(fit):
        notation = line_notation()
        symbols = {"a": notation.best_slope, "b": notation.best_intercept}
        equation = f"{notation.best_y} = {to_latex(fit.rounded)}"
    return MatrixWorking(
        unknowns=matrix([[symbols[name]] for name in split.linear]),
        columns=[to_latex(column) for column in split.columns],
        offset=None if split.offset is ZERO else to_latex(split.offset),
        x=number_matrix(x, min(max(DIGITS, alike + 3), FLOAT_DIGITS + 1), tall),
        y=number_matrix(y, _digits_to_tell_apart(y), tall),
        normal=solve_system(gram[:-1, :-1], gram[:-1, -1], digits),
        pseudo_inverse=matrix(
            [wide.with_gap([typeset(v, digits) for v in row], r"\cdots") for row in pseudo_inverse]
        ),
        q=number_matrix(q, DIGITS, tall),
        triangular=solve_system(r, upper[:, -1], digits),
        equation=equation,
        values=dict(zip(split.linear, map(float, answer), strict=True)),
        condition=condition,
        conditions=(_roughly(condition**2), _roughly(condition)),
        kept=_digits_kept(fit, answer, lengths[:-1]),
    )


def _roughly(value: Decimal) -> str:
    return latex_number(f"{value:.2e}" if value >= 1000 else f"{value:.3g}")


def _digits_to_tell_apart(values: Decimals) -> int:
    spread = max(values) - min(values)
    return max(DIGITS, (max(np.abs(values)) / spread).adjusted() + 3) if spread else DIGITS


def _norm(values: Decimals) -> Decimal:
    """The largest singular value, which floats get right even when the smallest is lost."""
    size: Decimal = np.abs(values).max()
    return size * Decimal(float(np.linalg.norm((values / size).astype(float), 2)))


def _digits_kept(fit: Fit, answer: Decimals, lengths: Decimals) -> tuple[int, int]:
    """How many digits of the answer floats get right, by the normal equations and by QR."""
    program = Program([*fit.separation.columns, fit.separation.offset])

    def columns(block: Problem) -> list[Array]:
        *values, offset = program(block.x)
        return [*values, block.y - offset]

    grams, uppers = [], []
    for block in fit.problem.blocks():
        part = stack(block, columns)
        grams.append(part @ part.T)
        uppers.append(householder(part.T))

    def kept(augmented: Array) -> int:
        with suppress(np.linalg.LinAlgError):
            found = np.linalg.solve(augmented[:-1, :-1], augmented[:-1, -1])
            if np.isfinite(found).all():
                misses = np.array([Decimal(value) for value in found]) - answer
                size = max(np.abs(answer) * lengths) or Decimal(1)
                miss = float(max(np.abs(misses) * lengths) / size)
                return int(-math.log10(min(max(miss, 10.0**-FLOAT_DIGITS), 1)))
        return 0

    return kept(np.sum(grams, axis=0)), kept(householder(np.vstack(uppers)))
