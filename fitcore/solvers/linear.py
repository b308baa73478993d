"""Linear least squares: QR in a centred basis (Golub, 1965), then iterative refinement.

The coefficients of the basis lead back to the formula's parameters in exact rational arithmetic.
"""

import functools
import math
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, symbol
from fitcore.formula.calculus import add, multiply
from fitcore.formula.tree import ZERO
from fitcore.solvers.basis import Basis, Polynomial, centred_basis, expand, to_float
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.qr import TINY, LinearSolution
from fitcore.solvers.refinement import refine
from fitcore.solvers.stiff import capped, least_squares, product
from fitcore.solvers.structure import separate
from fitcore.text import tr, tr_later
from fitcore.text.errors import DataError
from fitcore.text.rounding import round_within

_REFINED_ROWS = 20_000
# Raw terms this many times larger than the curve's range cancel too much to be printed.
_CANCELLATION = 1e6
# Powers of two. Below the first, a float has fewer than 13 digits. A column must lie above the
# second, and any y that is let in lies above the third.
_LEAST_POWER, _LEAST_COLUMN_POWER, _LEAST_Y_POWER = -1030, -960, -500
# Shares of the curve's size: the rounding of 32 digits, and a term too small to matter.
_ZERO, _NEGLIGIBLE = 1e-27, 1e-13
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

    solved = least_squares(problem, columns)
    if not _is_in_range(problem, basis, solved):
        raise DataError(tr(_OUT_OF_RANGE))
    coefficients, cost = [Fraction(value) for value in solved.step], solved.residual_ss
    if len(problem) <= _REFINED_ROWS and problem.free:
        coefficients, cost = refine(problem, basis, solved) or (coefficients, cost)

    own = [value - taken for value, taken in zip(coefficients, basis.taken, strict=True)]
    exact = [sum(t * c for t, c in zip(row, own, strict=True) if t) for row in basis.transform]
    raw = np.array([to_float(Fraction(value)) for value in exact])
    length = np.abs(solved.step * solved.sizes).max(initial=0)
    size = length / _root_weight(problem)
    reach = [max(-low, high) for low, high in ranges]
    expanded = expand((*split.columns, split.offset))[1]
    largest = [_largest(polynomial, reach) for polynomial in expanded[:-1]]
    if any(_is_lost(Fraction(v), most, size) for v, most in zip(exact, largest, strict=True)):
        raise DataError(tr(_OUT_OF_RANGE))
    parts = np.abs(raw) * largest
    raw[parts < _ZERO * size] = 0
    cost = cost if problem.stiff or math.sqrt(cost) > _ZERO * length else 0.0
    values = dict(zip(problem.free, raw.tolist(), strict=True))

    curve = _combination(basis.columns, [float(c) for c in coefficients], basis.offset)
    shown = Curve(problem.tree, values)
    if parts.sum() > _CANCELLATION * size:
        shown = _in_moved_powers(basis, coefficients)
    transform = np.array([list(map(to_float, row)) for row in basis.transform])
    transform = transform.reshape(len(raw), len(raw))
    tangled = tuple(compress(problem.free, solved.tangled(transform)))
    factor = product(transform, solved.whitener) if problem.stiff else transform @ solved.whitener
    return Solution(values, cost, curve, shown, basis.columns, solved.whitener, factor, tangled)


def basis_for(problem: Problem) -> tuple[Basis, list[tuple[float, float]]]:
    """The centred basis for these points, and the range of each atom over them."""
    split = separate(problem.tree, problem.free)
    parts = (*split.columns, split.offset)
    atoms = Program(expand(parts)[0])(problem.x)
    ranges = spans = [(float(np.min(values)), float(np.max(values))) for values in atoms]
    if not all(math.isfinite(high - low) for low, high in ranges):
        raise FloatingPointError
    as_written = problem.stiff and _vanishes_at_a_heavy_point(problem, split.columns)
    if as_written:
        spans = [(-(reach := max(-low, high)), reach) for low, high in ranges]
    elif problem.stiff:
        scales = capped(problem).row_scales
        spans = [_weighted_span(values, (scales / scales.max()) ** 2) for values in atoms]
    return centred_basis(parts, tuple(_place(*ends) for ends in spans), as_written), ranges


def active_bounds(problem: Problem, free: Solution) -> dict[str, float]:
    """The parameters that the bounded optimum holds at a bound (Stark and Parker's BVLS)."""
    from scipy.optimize import lsq_linear  # Slow to import, and only bounds need it.

    centre = np.array([free.values[name] for name in problem.free])
    limits = np.array([problem.bounds.get(name, (-np.inf, np.inf)) for name in problem.free])
    bounded = np.isfinite(limits).any(axis=1)
    unit = np.hypot.reduce(free.factor[bounded], axis=1, initial=TINY)
    # With the others solved for, the sum is a quadratic form in the bounded parameters alone.
    form = np.linalg.pinv(free.factor[bounded] / unit[:, None])
    gaps = (limits[bounded].T - centre[bounded]) / unit
    low, high = gaps / np.abs(np.clip(0, *gaps)).max()
    high = np.maximum(high, np.nextafter(low, np.inf))  # Far from the optimum, ends round together.
    side = lsq_linear(form, np.zeros(len(form)), (low, high), method="bvls").active_mask
    names = [name for name, flag in zip(problem.free, bounded, strict=True) if flag]
    return {n: problem.bounds[n][int(s > 0)] for n, s in zip(names, side, strict=True) if s}


def _is_in_range(problem: Problem, basis: Basis, solved: LinearSolution) -> bool:
    """Whether a float holds each column of the basis, and a coefficient that scales it to y."""
    powers = basis.exponents
    height = 0
    if max(powers, default=0) > -_LEAST_Y_POWER:
        height = math.frexp(np.abs(problem.y).max())[1]
    held = all(power > _LEAST_COLUMN_POWER and height - power > _LEAST_POWER for power in powers)
    return held and bool(np.isfinite(solved.step).all())


def _is_lost(value: Fraction, reach: float, size: float) -> bool:
    """Whether a float cannot hold the coefficient of a term that matters beside `size`."""
    if 2.0**_LEAST_POWER <= abs(to_float(value)) < math.inf:
        return False
    return (
        abs(value) > 1
        or to_float(abs(value) * Fraction(min(reach, sys.float_info.max))) > _NEGLIGIBLE * size
    )


def _vanishes_at_a_heavy_point(problem: Problem, columns: Sequence[Node]) -> bool:
    """Whether every column nearly vanishes at a heavy point, as x and x^2 do at the origin.

    Centred columns would leave their rounding there, and the weight would make it a constraint.
    """
    sqrt_weights = problem.row_scales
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
    """The length of the weighted column of ones."""
    scales = capped(problem).sqrt_weights
    return math.sqrt(len(problem) if scales is None else scales @ scales)


def _largest(polynomial: Polynomial, reach: Sequence[float]) -> float:
    return sum(abs(to_float(v)) * math.prod(reach[a] for a in t) for t, v in polynomial.items())


def _combination(columns: Sequence[Node], coefficients: Sequence[float], offset: Node) -> Curve:
    taken = offset.names.union(*(column.names for column in columns))
    prefix = "c"
    while any(name.startswith(prefix) and name[len(prefix) :].isdigit() for name in taken):
        prefix += "c"
    params = {f"{prefix}{i}": coefficient for i, coefficient in enumerate(coefficients)}
    parts = (multiply(symbol(name), column) for name, column in zip(params, columns, strict=True))
    return Curve(functools.reduce(add, parts, offset), params)


def _in_moved_powers(basis: Basis, coefficients: Sequence[Fraction]) -> Curve:
    totals = dict.fromkeys(sorted(basis.monomials, key=len), Fraction(0))
    for row, coefficient in zip(basis.rows, [*coefficients, Fraction(1)], strict=True):
        for term, value in row.items():
            totals[term] += coefficient * value
    columns = [basis.monomials[term] for term in totals]
    return _combination(columns, [to_float(total) for total in totals.values()], ZERO)
