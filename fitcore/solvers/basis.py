"""A well-conditioned basis with the same span as a linear model's columns.

Each column is a polynomial in atoms (a predictor, or a part such as `ln(x)`). With every atom
moved to the middle of its range, exact Gauss-Jordan elimination turns 1, x, x^2 into 1, x - x0,
(x - x0)^2, and gives the exact matrix that leads back to the formula's own parameters.
Centring is the usual cure for the collinearity of powers (Bradley and Srivastava, 1979).
"""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from fitcore.formula import Node, apply, fold, number
from fitcore.formula.calculus import add, multiply, power
from fitcore.formula.tree import ONE, ZERO
from fitcore.solvers.double_double import whole_power

# A monomial lists its atoms' numbers in order, each as often as its power.
Monomial = tuple[int, ...]
Polynomial = dict[Monomial, Fraction]
# Exact arithmetic stays quick within so many terms, such a degree and so many bits.
_MAX_TERMS, _MAX_DEGREE, _MAX_BITS = 48, 30, 20_000


@dataclass(frozen=True, eq=False)
class Basis:
    """`transform[i][j]` is what one unit of `columns[j]` adds to the formula's parameter i.

    `offset` is the formula's part with no parameter, less `taken[j]` of each column. `rows` holds
    the columns and then the offset as polynomials, and `monomials` a printable tree for each term.
    `exponents` has the power of two nearest each column's size.
    """

    columns: tuple[Node, ...]
    offset: Node
    taken: list[Fraction]
    transform: list[list[Fraction]]
    rows: list[Polynomial]
    monomials: Mapping[Monomial, Node]
    exponents: list[int]


def _plus(a: Polynomial, b: Polynomial, times: Fraction | int = 1) -> Polynomial:
    merged = dict(a)
    for term, value in b.items():
        merged[term] = merged.get(term, 0) + times * value
    return {term: value for term, value in merged.items() if value}


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    product: Polynomial = {}
    for left, u in a.items():
        for right, v in b.items():
            term = tuple(sorted(left + right))
            product[term] = product.get(term, 0) + u * v
    return {term: value for term, value in product.items() if value}


def _is_small(polynomial: Polynomial) -> bool:
    """Whether it and its shifted form are short enough for exact arithmetic to be quick."""
    count = sum(math.prod(term.count(atom) + 1 for atom in set(term)) for term in polynomial)
    bits = sum(v.numerator.bit_length() + v.denominator.bit_length() for v in polynomial.values())
    short = all(len(term) <= _MAX_DEGREE for term in polynomial)
    return short and len(polynomial) <= _MAX_TERMS and count <= 4 * _MAX_TERMS and bits < _MAX_BITS


def _combine(node: Node, inner: list[Polynomial]) -> Polynomial | None:
    if node.op == "number":
        return {(): Fraction(node.value)} if node.value else {}
    if node.op in ("+", "-", "neg"):
        return _plus(inner[0] if len(inner) == 2 else {}, inner[-1], 1 if node.op == "+" else -1)
    if node.op == "*":
        return _times(*inner)
    if node.op == "/" and list(inner[1]) == [()]:
        return _plus({}, inner[0], 1 / inner[1][()])
    if exponent := whole_power(node):
        result = inner[0]
        for _ in range(exponent - 1):
            if not _is_small(result):
                return None
            result = _times(result, inner[0])
        return result
    return None


@functools.lru_cache(maxsize=256)
def expand(columns: tuple[Node, ...]) -> tuple[tuple[Node, ...], list[Polynomial]]:
    """The atoms, and each column as a polynomial in them."""
    atoms: dict[Node, int] = {}

    def step(node: Node, inner: list[Polynomial]) -> Polynomial:
        result = _combine(node, inner)
        if result is None or not _is_small(result):
            return {(atoms.setdefault(node, len(atoms)),): Fraction(1)}
        return result

    expanded = [fold(column, step) for column in columns]
    used = sorted({atom for polynomial in expanded for term in polynomial for atom in term})
    listed = list(atoms)
    renumbered = [{tuple(map(used.index, t)): v for t, v in p.items()} for p in expanded]
    return tuple(listed[atom] for atom in used), renumbered


def shifted(atom: Node, origin: float) -> Node:
    return apply("-" if origin > 0 else "+", atom, number(abs(origin))) if origin else atom


@functools.lru_cache(maxsize=256)
def centred_basis(
    parts: tuple[Node, ...], places: tuple[tuple[float, int], ...], as_written: bool
) -> Basis:
    """`parts` are the columns and then the offset.

    `places` gives each atom's origin, and the power of two nearest its reach from there.
    With origins of zero, `as_written` keeps the parts themselves as the basis.
    """
    atoms, expanded = expand(parts)
    count = len(parts) - 1
    moves = [_plus({(i,): Fraction(1)}, {(): Fraction(o)}) for i, (o, _) in enumerate(places)]

    @functools.cache
    def moved(term: Monomial) -> Polynomial:
        return _times(moved(term[:-1]), moves[term[-1]]) if term else {(): Fraction(1)}

    def size(term: Monomial, value: Fraction) -> int:
        bits = value.numerator.bit_length() - value.denominator.bit_length()
        return bits + sum(places[atom][1] for atom in term)

    rows: list[Polynomial] = []
    for polynomial in expanded:
        rows.append({})
        for term, value in polynomial.items():
            rows[-1] = _plus(rows[-1], moved(term), value)
    recipes: list[Polynomial] = [{(i,): Fraction(1)} for i in range(len(rows))]
    whole, pivots = rows[-1], {}
    for i in sorted(range(count), key=lambda i: len(rows[i])):
        if as_written or not rows[i]:
            continue
        pivot, value = max(rows[i].items(), key=lambda item: size(*item))
        pivots[i] = pivot
        rows[i], recipes[i] = _plus({}, rows[i], 1 / value), _plus({}, recipes[i], 1 / value)
        for j, row in enumerate(rows):
            if j != i and pivot in row:
                recipes[j] = _plus(recipes[j], recipes[i], -row[pivot])
                rows[j] = _plus(row, rows[i], -row[pivot])

    factors = [shifted(atom, origin) for atom, (origin, _) in zip(atoms, places, strict=True)]
    transform = [[recipe.get((i,), Fraction(0)) for recipe in recipes[:-1]] for i in range(count)]
    taken = [Fraction(whole.get(pivots[i], 0) if i in pivots else 0) for i in range(count)]
    monomials = {term: _printable(term, factors) for row in rows for term in row}
    *columns, offset = parts if as_written else (_column(row, factors) for row in rows)
    exponents = [max((size(*item) for item in row.items()), default=0) for row in rows[:-1]]
    return Basis(tuple(columns), offset, taken, transform, rows, monomials, exponents)


def to_float(value: Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def _column(row: Polynomial, factors: Sequence[Node]) -> Node:
    """Powers are products here, so that each costs one multiplication more than the last."""
    tree = ZERO
    for term, value in row.items():
        product = functools.reduce(multiply, (factors[atom] for atom in term), ONE)
        tree = add(tree, multiply(number(to_float(value)), product))
    return tree


def _printable(term: Monomial, factors: Sequence[Node]) -> Node:
    powers = (power(factors[atom], number(term.count(atom))) for atom in sorted(set(term)))
    return functools.reduce(multiply, powers, ONE)
