"""Linear least squares: QR in a centred basis, then iterative refinement (Björck, 1967).

Refinement takes the residuals, and their products with the columns, in doubled precision. That
gives nearly every digit that the data hold, even where raw powers are collinear.
"""

import functools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, symbol
from fitcore.formula.calculus import add, multiply
from fitcore.formula.tree import ZERO
from fitcore.solvers import double_double
from fitcore.solvers.basis import Basis, Polynomial, centred_basis, expand, to_float
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.qr import LinearSolution
from fitcore.solvers.stiff import eliminate, least_squares, levelled, product
from fitcore.solvers.structure import separate
from fitcore.text import tr, tr_later
from fitcore.text.errors import DataError
from fitcore.text.rounding import round_within

REFINED_ROWS = 20_000
# Raw terms this many times larger than the curve's range cancel too much to be printed.
CANCELLATION = 1e6
# Below this power of two, a float has fewer than 13 digits.
_LEAST_POWER = -1030
# Shares of the curve's size: the rounding of 32 digits, and a term too small to matter.
_ZERO, _NEGLIGIBLE = 1e-27, 1e-13
# Refinement ends when a step gains less than this share of the sum.
_REFINED = 1e-24
# A point is heavy at this many times the least precision; a column vanishes at this share of its
# usual size.
_HEAVY, _VANISHING = 100, 1e-3
_OUT_OF_RANGE = tr_later(
    "In these units, a term of this model or its coefficient is outside the range of "
    "a float, about 1e-308 to 1e308. Change the units so that the numbers are nearer "
    "1."
)


def solve_linear(problem: Problem) -> Solution:
    """The least sum, ignoring any bounds. `curve.params` follow the order of the basis."""
    split = separate(problem.tree, problem.free)
    basis, ranges = basis_for(problem)
    program = Program([*basis.columns, basis.offset])

    def columns(block: Problem) -> list[Any]:
        *values, offset = program(block.x)
        return [*values, block.y if basis.offset is ZERO else block.y - offset]

    inverse = least_squares(problem, columns)
    if not _is_in_range(problem, basis, inverse):
        raise DataError(tr(_OUT_OF_RANGE))
    weights, cost = [Fraction(value) for value in inverse.step], inverse.residual_ss
    if len(problem) <= REFINED_ROWS and problem.free:
        refine = _refine_stiff if problem.stiff else _refine
        weights, cost = refine(problem, basis, inverse) or (weights, cost)

    own = [weight - taken for weight, taken in zip(weights, basis.taken, strict=True)]
    exact = [sum(t * w for t, w in zip(row, own, strict=True) if t) for row in basis.transform]
    raw = np.array([to_float(Fraction(value)) for value in exact])
    length = np.abs(inverse.step * inverse.sizes).max(initial=0)
    size = length / _root_weight(levelled(problem))
    reach = [max(-low, high) for low, high in ranges]
    expanded = expand((*split.columns, split.offset))[1]
    largest = [_largest(polynomial, reach) for polynomial in expanded[:-1]]
    if any(_is_lost(Fraction(v), most, size) for v, most in zip(exact, largest, strict=True)):
        raise DataError(tr(_OUT_OF_RANGE))
    parts = np.abs(raw) * largest
    raw[parts < _ZERO * size] = 0
    cost = cost if problem.stiff or math.sqrt(cost) > _ZERO * length else 0.0
    values = dict(zip(problem.free, raw.tolist(), strict=True))

    curve = _combination(basis.columns, [float(w) for w in weights], basis.offset)
    shown = Curve(problem.tree, values)
    if parts.sum() > CANCELLATION * size:
        shown = _in_moved_powers(basis, weights)
    count = len(problem.free)
    transform = np.array([list(map(to_float, row)) for row in basis.transform]).reshape(
        count, count
    )
    loose = inverse.tangled(transform)
    tangled = tuple(name for name, flag in zip(problem.free, loose, strict=True) if flag)
    factor = product(transform, inverse.whitener) if problem.stiff else transform @ inverse.whitener
    return Solution(values, cost, curve, shown, basis.columns, inverse.whitener, factor, tangled)


def basis_for(problem: Problem) -> tuple[Basis, list[tuple[float, float]]]:
    """The centred basis for these points, and the range of each atom over them."""
    split = separate(problem.tree, problem.free)
    parts = (*split.columns, split.offset)
    atoms = Program(expand(parts)[0])(problem.x)
    ranges = spans = [(float(np.min(values)), float(np.max(values))) for values in atoms]
    if not all(math.isfinite(high - low) for low, high in ranges):
        raise FloatingPointError
    as_written = problem.stiff and _is_pinned_at_a_zero(problem, split.columns)
    if as_written:
        spans = [(-(reach := max(-low, high)), reach) for low, high in ranges]
    elif problem.stiff:
        sqrt_weights = levelled(problem).weigh(np.ones(len(problem)))
        spans = [
            _weighted_span(values, (sqrt_weights / sqrt_weights.max()) ** 2) for values in atoms
        ]
    return centred_basis(parts, tuple(_place(*ends) for ends in spans), as_written), ranges


def active_bounds(problem: Problem, free: Solution) -> dict[str, float]:
    """The parameters that the bounded optimum holds at a bound (Stark and Parker's BVLS)."""
    from scipy.optimize import lsq_linear  # Slow to import, and only bounds need it.

    centre = np.array([free.values[name] for name in problem.free])
    limits = np.array([problem.bounds.get(name, (-np.inf, np.inf)) for name in problem.free])
    bounded = np.isfinite(limits).any(axis=1)
    unit = np.hypot.reduce(free.factor[bounded], axis=1, initial=1e-300)
    # With the others solved for, the sum is a quadratic form in the bounded parameters alone.
    form = np.linalg.pinv(free.factor[bounded] / unit[:, None])
    gaps = (limits[bounded].T - centre[bounded]) / unit
    low, high = gaps / np.abs(np.clip(0, *gaps)).max()
    high = np.maximum(high, np.nextafter(low, np.inf))  # Far from the optimum, ends round together.
    side = lsq_linear(form, np.zeros(len(form)), (low, high), method="bvls").active_mask
    names = [name for name, flag in zip(problem.free, bounded, strict=True) if flag]
    return {n: problem.bounds[n][int(s > 0)] for n, s in zip(names, side, strict=True) if s}


def _is_in_range(problem: Problem, basis: Basis, inverse: LinearSolution) -> bool:
    """Whether a float holds each column of the basis, and a coefficient that scales it to y."""
    powers = basis.exponents
    height = 0
    if max(powers, default=0) > 500:  # Any y that is let in is above 2^-500.
        height = math.frexp(np.abs(problem.y).max())[1]
    held = all(power > -960 and height - power > _LEAST_POWER for power in powers)
    return held and bool(np.isfinite(inverse.step).all())


def _is_lost(value: Fraction, reach: float, size: float) -> bool:
    """Whether a float cannot hold the coefficient of a term that matters beside `size`."""
    if 2.0**_LEAST_POWER <= abs(to_float(value)) < math.inf:
        return False
    return abs(value) > 1 or to_float(abs(value) * Fraction(min(reach, 1e308))) > _NEGLIGIBLE * size


def _is_pinned_at_a_zero(problem: Problem, columns: Sequence[Node]) -> bool:
    """Whether every column nearly vanishes at a heavy point, as x and x^2 do at the origin.

    Centred columns would leave their rounding there, and the weight would make it a constraint.
    """
    sqrt_weights = problem.weigh(np.ones(len(problem)))
    vanishing = sqrt_weights > _HEAVY * sqrt_weights.min()
    for column in Program(columns)(problem.x):
        vanishing &= np.abs(column) <= _VANISHING * np.median(np.abs(column))
    return bool(vanishing.any())


def _weighted_span(values: Array, weights: Array) -> tuple[float, float]:
    """The range over which the points that carry weight lie."""
    shares = weights / weights.sum()
    middle = float(np.sum(values * shares))
    reach = 2 * float(np.sum(np.abs(values - middle) * shares))
    return middle - reach, middle + reach


def _place(low: float, high: float) -> tuple[float, int]:
    """A round origin near the middle of a range, and the range's size as a power of two."""
    middle = low / 2 + high / 2
    if abs(middle) < (high - low) / 8 or high == low:
        return 0.0, math.frexp(max(-low, high))[1]
    return round_within(middle, (high - low) / 3), math.frexp(high - low)[1] - 1


def _root_weight(problem: Problem) -> float:
    return math.sqrt(
        len(problem)
        if problem.sqrt_weights is None
        else problem.sqrt_weights @ problem.sqrt_weights
    )


def _largest(polynomial: Polynomial, reach: Sequence[float]) -> float:
    return sum(abs(to_float(v)) * math.prod(reach[a] for a in t) for t, v in polynomial.items())


def _refine(
    problem: Problem, basis: Basis, inverse: LinearSolution
) -> tuple[list[Fraction], float] | None:
    matrix, target = _exact_columns(problem, basis)
    weights = (inverse.step, np.zeros_like(inverse.step))
    previous = math.inf
    for _ in range(6):
        residual = _residual(matrix, target, weights)
        cost = float(np.sum(problem.weigh(residual[0]) ** 2))
        if problem.sqrt_weights is not None:
            residual = double_double.multiply(residual, (problem.sqrt_weights**2, 0.0))
        along: Array = double_double.total(double_double.multiply(matrix, residual), axis=1)[0]
        along = along @ inverse.whitener
        explained_ss = float(along @ along)
        if not math.isfinite(explained_ss):
            return None
        if explained_ss >= previous:
            break
        weights = double_double.add(weights, (inverse.whitener @ along, 0.0))
        previous = explained_ss
        if explained_ss <= _REFINED * cost:
            break
    return _fractions(weights), cost


def _refine_stiff(
    problem: Problem, basis: Basis, inverse: LinearSolution
) -> tuple[list[Fraction], float] | None:
    """Products with the weighted columns would lose the light points, so this eliminates anew."""
    matrix, target = _exact_columns(problem, basis)
    weights = (inverse.step, np.zeros_like(inverse.step))
    again = eliminate(problem, matrix[0].T, _residual(matrix, target, weights)[0])
    finite = np.isfinite(again.step).all()
    return (_fractions((inverse.step, again.step)), again.residual_ss) if finite else None


def _exact_columns(problem: Problem, basis: Basis) -> tuple[double_double.Pair, double_double.Pair]:
    """The columns, a row each, and their target."""
    high, low = double_double.evaluate([*basis.columns, basis.offset], problem.x, len(problem))
    return (high[:-1], low[:-1]), double_double.add((problem.y, 0.0), (-high[-1], -low[-1]))


def _residual(
    matrix: double_double.Pair, target: double_double.Pair, weights: double_double.Pair
) -> double_double.Pair:
    parts = double_double.multiply(matrix, (-weights[0][:, None], -weights[1][:, None]))
    return double_double.add(target, double_double.total(parts, axis=0))


def _fractions(values: double_double.Pair) -> list[Fraction]:
    return [Fraction(high) + Fraction(low) for high, low in zip(*values, strict=True)]


def _combination(columns: Sequence[Node], weights: Sequence[float], offset: Node) -> Curve:
    taken = offset.names.union(*(column.names for column in columns))
    prefix = "c"
    while any(name.startswith(prefix) and name[len(prefix) :].isdigit() for name in taken):
        prefix += "c"
    params = {f"{prefix}{i}": weight for i, weight in enumerate(weights)}
    parts = (multiply(symbol(name), column) for name, column in zip(params, columns, strict=True))
    return Curve(functools.reduce(add, parts, offset), params)


def _in_moved_powers(basis: Basis, weights: Sequence[Fraction]) -> Curve:
    totals = dict.fromkeys(sorted(basis.monomials, key=len), Fraction(0))
    for row, weight in zip(basis.rows, [*weights, Fraction(1)], strict=True):
        for term, value in row.items():
            totals[term] += weight * value
    columns = [basis.monomials[term] for term in totals]
    return _combination(columns, [to_float(total) for total in totals.values()], ZERO)
