"""Long decimals as they are shown: rounded, and set in columns, formulas and matrices."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TypeVar

import numpy as np

from fitcore.arrays import Index
from fitcore.formula import latex_number, parse, shortest, substitute, symbol, to_latex
from fitcore.working.arithmetic import NOISE, Decimals

DIGITS = 6
Item = TypeVar("Item")


class Excerpt:
    """The `rows` to show: all if there are at most `most`, or else the first and the last few."""

    def __init__(self, count: int, *, most: int, first: int, last: int = 1) -> None:
        self.rows: Index = (
            np.arange(count) if count <= most else np.r_[:first, count - last : count]
        )
        self.hidden, self._first = count - len(self.rows), first

    def with_gap(self, items: Sequence[Item], gap: Item) -> list[Item]:
        """An item for each row that is shown, and `gap` in the place of any others."""
        return [*items[: self._first], gap, *items[self._first :]] if self.hidden else list(items)


def _at_place(value: Decimal, place: int) -> Decimal:
    """The nearest multiple of 10^place."""
    return value.scaleb(-place).to_integral_value().scaleb(place)


def rounded(value: Decimal, digits: int = DIGITS) -> Decimal:
    """That many significant digits, or all of them if it takes only a few more."""
    if abs(value) < NOISE:
        return Decimal(0)
    longer = _at_place(value, value.adjusted() - digits - 2)
    if abs(longer - value) <= abs(value).scaleb(-100):
        return longer
    return _at_place(value, value.adjusted() - digits + 1)


def _write(value: Decimal) -> str:
    """Every digit of it, with a power of ten in the place of a long run of zeros."""
    value = value.normalize()
    if not value:
        return "0"
    plain = -5 <= value.adjusted() < max(len(value.as_tuple().digits) + 3, 9)
    return f"{value:f}" if plain else f"{value:e}".replace("e+", "e")


def typeset(value: Decimal, digits: int = DIGITS) -> str:
    return latex_number(_write(rounded(value, digits)))


def write_column(values: Iterable[Decimal], unit: Decimal | None = None) -> list[str]:
    """Numbers rounded to one place, so that they add up; that of `unit`, or of the largest."""
    values = list(values)
    size = max(map(abs, values)) if unit is None else unit
    place = size.adjusted() - DIGITS + 1 if size > NOISE else -500
    if all(abs(_at_place(value, place - 2) - value) < NOISE for value in values):
        place -= 2
    cells = [_at_place(value, place).normalize() + 0 for value in values]
    if size > NOISE and not -12 <= place <= 3:
        return list(map(_write, cells))
    places = max(len(f"{cell.normalize():f}".partition(".")[2]) for cell in cells)
    return [f"{cell:.{places}f}" for cell in cells]


def substituted(
    formula: str,
    values: Mapping[str, Decimal],
    digits: int,
    letters: Mapping[str, str] | None = None,
) -> str:
    """A formula in LaTeX, with numbers, or other `letters`, in the place of some of its names."""
    # A tree holds floats, so each long decimal travels through it as a numbered tag.
    tags = {name: -1.5 - i for i, name in enumerate(values)}
    texts = {tags[name]: _write(rounded(value, digits)) for name, value in values.items()}
    renamed = {name: symbol(letter) for name, letter in (letters or {}).items()}
    tree = substitute(parse(formula).tree, {**renamed, **tags})
    return to_latex(tree, lambda value: texts.get(value) or shortest(value))


def matrix(cells: Sequence[Sequence[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in cells)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def number_matrix(values: Decimals, digits: int = DIGITS, excerpt: Excerpt | None = None) -> str:
    """A matrix or a column in LaTeX. With `excerpt`, the values are those of its rows."""
    cells = [[typeset(value, digits) for value in row] for row in values.reshape(len(values), -1)]
    return matrix(excerpt.with_gap(cells, [r"\vdots"] * len(cells[0])) if excerpt else cells)
