"""Lines of working, written with enough digits that a reader who redoes one gets its result."""

import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np

from fitcore.formula import parse
from fitcore.working.arithmetic import NOISE, Decimals, solve, value_of
from fitcore.working.writing import DIGITS, number_matrix, rounded, substituted, typeset

MAX_DIGITS = 60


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


@dataclass(frozen=True)
class System:
    """`matrix` times the unknowns is `right`, in LaTeX.

    If it `checks`, it has enough digits that solving it as shown gives `answer` as shown.
    """

    matrix: str
    right: str
    answer: str
    checks: bool


def calculate(
    rule: str, formula: str, known: Mapping[str, Decimal], digits: int = DIGITS, least: int = DIGITS
) -> Calculation:
    """Work out a formula to `digits`, showing its inputs with as many as that takes."""
    tree = parse(formula).tree
    values = {name: known[name] for name in sorted(tree.names)}
    value = value_of(tree, values)
    scale = min([Decimal(1), *(abs(v) for v in values.values() if abs(v) > NOISE)])

    def enough(count: int) -> bool:
        found = value_of(tree, {name: rounded(v, count) for name, v in values.items()})
        return _agrees(found, value, digits, scale)

    least = max(least, digits)
    shown = _fewest_digits(enough, least) or least
    arithmetic = substituted(formula, values, shown)
    return Calculation(rule, arithmetic, typeset(value, digits), value, shown)


def solve_system(left: Decimals, right: Decimals, digits: int = DIGITS) -> System:
    """Solve to `digits`, showing the equations with as many as that takes."""
    answer = solve(left, right)
    lengths = np.abs(left).max(axis=0)
    scales = (max(np.abs(answer) * lengths) or Decimal(1)) / lengths

    def enough(count: int) -> bool:
        cut = np.frompyfunc(lambda value: rounded(value, count), 1, 1)
        shown = cut(left), cut(right)
        with localcontext(prec=3 * MAX_DIGITS):
            found = solve(*shown)
        return all(map(_agrees, found, answer, [digits] * len(found), scales))

    needed = _fewest_digits(enough, digits)
    shown = needed or DIGITS
    matrices = number_matrix(left, shown), number_matrix(right, shown)
    return System(*matrices, number_matrix(answer, digits), checks=bool(needed))


def _agrees(found: Decimal, value: Decimal, digits: int, scale: Decimal) -> bool:
    """Whether `found` rounds to `value` as that is shown. A zero is judged against `scale`."""
    shown = rounded(value, digits)
    place = (shown or scale / 10).adjusted() - digits + 1
    unit = Decimal(1).scaleb(
        min(place, int(shown.normalize().as_tuple().exponent)) if shown else place
    )
    return found.is_finite() and abs(found - shown) <= unit * Decimal("0.51")


def _fewest_digits(enough: Callable[[int], bool], least: int) -> int | None:
    """How many digits the inputs of a calculation need, if any practical number will do."""
    for digits in range(least, least + 2):
        if enough(digits):
            return digits
    digits = bisect.bisect_left(range(MAX_DIGITS + 1), True, least + 2, key=enough)
    return digits if digits <= MAX_DIGITS else None
