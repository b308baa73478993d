"""Decimal arithmetic, written with enough digits that a reader who redoes it gets the same result.

Homework is done in decimals, where 0.1 + 0.2 is 0.3 and years can be squared without loss.
"""

import bisect
import decimal
import functools
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import quiet
from fitcore.formula import Node, fold, latex_number, parse, shortest, substitute, symbol, to_latex

Decimals = NDArray[Any]
P = ParamSpec("P")
R = TypeVar("R")

DIGITS = 6
MAX_DIGITS = 60
# Far more digits than any data hold, so whatever is below `_NOISE` is the remainder of a zero.
_CONTEXT = decimal.Context(
    1000, decimal.ROUND_HALF_UP, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[]
)
_NOISE = Decimal("1e-600")
_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": Decimal.sqrt,
}


def precise(function: Callable[P, R]) -> Callable[P, R]:
    """Run with long decimals, in which a division by zero gives infinity or NaN."""

    @functools.wraps(function)
    def precisely(*args: P.args, **kwargs: P.kwargs) -> R:
        with decimal.localcontext(_CONTEXT):
            return function(*args, **kwargs)

    return quiet(precisely)


def decimals(values: Any, read: Callable[[float], str] = repr) -> Decimals:
    """Floats as the decimals that were typed for them."""
    floats = np.asarray(values, dtype=float)
    return np.array([Decimal(read(v)) for v in floats.ravel().tolist()]).reshape(floats.shape)


def at_place(value: Decimal, place: int) -> Decimal:
    """The nearest multiple of 10^place."""
    return value.scaleb(-place).to_integral_value().scaleb(place)


def rounded(value: Decimal, digits: int = DIGITS) -> Decimal:
    """That many significant digits, or all of them if it takes only a few more."""
    if abs(value) < _NOISE:
        return Decimal(0)
    longer = at_place(value, value.adjusted() - digits - 2)
    if abs(longer - value) <= abs(value).scaleb(-100):
        return longer
    return at_place(value, value.adjusted() - digits + 1)


def write(value: Decimal) -> str:
    """Every digit of it, with a power of ten in the place of a long run of zeros."""
    value = value.normalize()
    if not value:
        return "0"
    plain = -5 <= value.adjusted() < max(len(value.as_tuple().digits) + 3, 9)
    return f"{value:f}" if plain else f"{value:e}".replace("e+", "e")


def typeset(value: Decimal, digits: int = DIGITS) -> str:
    return latex_number(write(rounded(value, digits)))


def write_column(values: Iterable[Decimal], unit: Decimal | None = None) -> list[str]:
    """Numbers rounded to one place, so that they add up; that of `unit`, or of the largest."""
    values = list(values)
    size = max(map(abs, values)) if unit is None else unit
    place = size.adjusted() - DIGITS + 1 if size > _NOISE else -500
    if all(abs(at_place(value, place - 2) - value) < _NOISE for value in values):
        place -= 2
    cells = [at_place(value, place).normalize() + 0 for value in values]
    if size > _NOISE and not -12 <= place <= 3:
        return list(map(write, cells))
    places = max(len(f"{cell.normalize():f}".partition(".")[2]) for cell in cells)
    return [f"{cell:.{places}f}" for cell in cells]


def agrees(found: Decimal, value: Decimal, digits: int, scale: Decimal) -> bool:
    """Whether `found` rounds to `value` as that is shown. A zero is judged against `scale`."""
    shown = rounded(value, digits)
    place = (shown or scale / 10).adjusted() - digits + 1
    unit = Decimal(1).scaleb(
        min(place, int(shown.normalize().as_tuple().exponent)) if shown else place
    )
    return found.is_finite() and abs(found - shown) <= unit * Decimal("0.51")


def fewest_digits(enough: Callable[[int], bool], least: int = DIGITS) -> int | None:
    """How many digits the inputs of a calculation need, if any practical number will do."""
    for digits in range(least, least + 2):
        if enough(digits):
            return digits
    digits = bisect.bisect_left(range(MAX_DIGITS + 1), True, least + 2, key=enough)
    return digits if digits <= MAX_DIGITS else None


def filled(
    formula: str,
    values: Mapping[str, Decimal],
    digits: int,
    letters: Mapping[str, str] | None = None,
) -> str:
    """A formula in LaTeX, with numbers, or other `letters`, in the place of some of its names."""
    # A tree holds floats, so each long decimal travels through it as a numbered tag.
    tags = {name: -1.5 - i for i, name in enumerate(values)}
    texts = {tags[name]: write(rounded(value, digits)) for name, value in values.items()}
    renamed = {name: symbol(letter) for name, letter in (letters or {}).items()}
    tree = substitute(parse(formula).tree, {**renamed, **tags})
    return to_latex(tree, lambda value: texts.get(value) or shortest(value))


def _value(tree: Node, values: Mapping[str, Decimal]) -> Decimal:
    def combine(node: Node, args: list[Decimal]) -> Decimal:
        if args:
            return Decimal(_OPERATIONS[node.op](*args))  # type: ignore[operator]
        return values[node.name] if node.op == "name" else Decimal(repr(node.value))

    return fold(tree, combine)


@dataclass(frozen=True)
class Calculation:
    """One line of working, in LaTeX: `rule = arithmetic = result`.

    `value` is not rounded, and `digits` is how many the numbers in `arithmetic` were given.
    """

    rule: str
    arithmetic: str
    result: str
    value: Decimal
    digits: int

    @property
    def latex(self) -> str:
        return f"{self.rule} = {self.arithmetic} = {self.result}"


def step(
    rule: str, formula: str, known: Mapping[str, Decimal], digits: int = DIGITS, least: int = DIGITS
) -> Calculation:
    """Work out a formula to `digits`, showing its inputs with as many as that takes."""
    tree = parse(formula).tree
    values = {name: known[name] for name in sorted(tree.names)}
    value = _value(tree, values)
    scale = min([Decimal(1), *(abs(v) for v in values.values() if abs(v) > _NOISE)])

    def enough(count: int) -> bool:
        found = _value(tree, {name: rounded(v, count) for name, v in values.items()})
        return agrees(found, value, digits, scale)

    least = max(least, digits)
    shown = fewest_digits(enough, least) or least
    arithmetic = filled(formula, values, shown)
    return Calculation(rule, arithmetic, typeset(value, digits), value, shown)
