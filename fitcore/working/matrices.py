"""A linear model by matrices: the normal equations, the pseudo-inverse and QR.

What is shown comes from long decimals, so it is right however ill-conditioned X is. The same
methods are then run in ordinary floats, to count the digits that each one keeps.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np

from fitcore.arrays import Array
from fitcore.fitting.result import Fit
from fitcore.formula import Program, latex_name, latex_number, to_latex
from fitcore.formula.tree import ZERO
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import householder
from fitcore.solvers.structure import separate
from fitcore.text import tr
from fitcore.text.errors import FitError
from fitcore.working.exact import (
    DIGITS,
    MAX_DIGITS,
    Decimals,
    agrees,
    fewest_digits,
    precise,
    rounded,
    typeset,
)
from fitcore.working.notation import is_line, line_notation
from fitcore.working.refusals import refuse_unworkable
from fitcore.working.sums import (
    cholesky,
    cross_products,
    design,
    inverse,
    shown_rows,
    solve,
    weights_of,
)

FLOAT_DIGITS = 16
MAX_ROWS, _FIRST_ROWS = 10, 4


@dataclass(frozen=True)
class System:
    """`matrix` times the unknowns is `right`, in LaTeX.

    If it `checks`, it has enough digits that solving it as shown gives `answer` as shown.
    """

    matrix: str
    right: str
    answer: str
    checks: bool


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


def matrix(cells: Sequence[Sequence[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in cells)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def numbers(values: Decimals, digits: int = DIGITS, gap: str = "") -> str:
    """A matrix or a column in LaTeX. Where rows were left out, `gap` is `rows`, or `columns` to
    show the transpose."""
    cells = [[typeset(value, digits) for value in row] for row in values.reshape(len(values), -1)]
    if gap:
        cells.insert(_FIRST_ROWS, [r"\vdots" if gap == "rows" else r"\cdots"] * len(cells[0]))
    return matrix(list(zip(*cells, strict=True)) if gap == "columns" else cells)


def matrix_rows(count: int) -> tuple[np.ndarray, bool]:
    """The rows of a tall matrix to show, and whether any are left out."""
    return shown_rows(count, MAX_ROWS, _FIRST_ROWS, 1), count > MAX_ROWS


def system(left: Decimals, right: Decimals, digits: int = DIGITS) -> System:
    answer = solve(left, right)
    lengths = np.abs(left).max(axis=0)
    scales = (max(np.abs(answer) * lengths) or Decimal(1)) / lengths

    def enough(count: int) -> bool:
        cut = np.frompyfunc(lambda value: rounded(value, count), 1, 1)
        shown = cut(left), cut(right)
        with localcontext(prec=3 * MAX_DIGITS):
            found = solve(*shown)
        return all(map(agrees, found, answer, [digits] * len(found), scales))

    needed = fewest_digits(enough, digits)
    shown = needed or DIGITS
    return System(
        numbers(left, shown), numbers(right, shown), numbers(answer, digits), bool(needed)
    )


def has_direct_solution(fit: Fit) -> bool:
    """Whether the model is linear in the parameters that were not held."""
    return not fit.separation.nonlinear


@precise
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
    r, back = upper[:, :-1], inverse(upper[:, :-1])
    answer = back @ upper[:, -1]
    if not all(value.is_finite() for value in answer):
        raise FitError(
            tr("The columns of X are too nearly alike to work with. Use a simpler model.")
        )
    rows, cut = matrix_rows(fit.n)
    table = design(fit, rows) * np.sqrt(weights_of(fit, rows))[:, None]
    q = table[:, :-1] @ back
    gap = "rows" if cut else ""
    # The parameters need more digits where their terms cancel, and X where its columns do.
    lengths = np.sqrt(gram.diagonal())
    cancelled = max(np.abs(answer) * lengths[:-1]) / lengths[-1] if lengths[-1] else Decimal(1)
    digits = max(DIGITS, min(cancelled.adjusted() + 5, FLOAT_DIGITS))
    alike = max(lengths[:-1] / r.diagonal()).adjusted()
    pseudo, condition = q @ back.T, _norm(r) * _norm(back)
    symbols, equation = {name: latex_name(name) for name in split.linear}, fit.latex
    if is_line(fit):
        notation = line_notation()
        symbols = {"a": notation.best_slope, "b": notation.best_intercept}
        equation = f"{notation.best_y} = {to_latex(fit.rounded)}"
    return MatrixWorking(
        unknowns=matrix([[symbols[name]] for name in split.linear]),
        columns=[to_latex(column) for column in split.columns],
        offset=None if split.offset is ZERO else to_latex(split.offset),
        x=numbers(table[:, :-1], min(max(DIGITS, alike + 3), FLOAT_DIGITS + 1), gap),
        y=numbers(table[:, -1], _telling_apart(table[:, -1]), gap),
        normal=system(gram[:-1, :-1], gram[:-1, -1], digits),
        pseudo_inverse=numbers(pseudo.T, digits)
        if len(rows) <= _FIRST_ROWS + 2 and not cut
        else numbers(pseudo[[*range(_FIRST_ROWS), -1]], digits, "columns"),
        q=numbers(q, DIGITS, gap),
        triangular=system(r, upper[:, -1], digits),
        equation=equation,
        values=dict(zip(split.linear, map(float, answer), strict=True)),
        condition=condition,
        conditions=(_roughly(condition**2), _roughly(condition)),
        kept=_digits_kept(fit.problem, answer, lengths[:-1]),
    )


def _roughly(value: Decimal) -> str:
    return latex_number(f"{value:.2e}" if value >= 1000 else f"{value:.3g}")


def _telling_apart(values: Decimals) -> int:
    spread = max(values) - min(values)
    return max(DIGITS, (max(np.abs(values)) / spread).adjusted() + 3) if spread else DIGITS


def _norm(values: Decimals) -> Decimal:
    """The largest singular value, which floats get right even when the smallest is lost."""
    size: Decimal = np.abs(values).max()
    return size * Decimal(float(np.linalg.norm((values / size).astype(float), 2)))


def _digits_kept(problem: Problem, answer: Decimals, lengths: Decimals) -> tuple[int, int]:
    split = separate(problem.tree, problem.free)
    program = Program([*split.columns, split.offset])

    def columns(block: Problem) -> Array:
        *values, offset = program(block.x)
        return np.array(np.broadcast_arrays(*values, block.y - offset))

    grams, uppers = [], []
    for block in problem.blocks():
        part = block.weigh(columns(block))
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
