"""The one pass that writes a tree in any notation, with only the brackets that it needs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fitcore.formula.tree import COMPARISONS, Node, fold

# How tightly a piece of text binds, from the loosest.
_SUM, _PRODUCT, _POWER, _ATOM = range(4)

Digits = Callable[[float], str]


@dataclass(frozen=True)
class Notation:
    """How names, numbers and operations are written.

    `forms` has a `%` template for each operation that is not written as a call, and the name of
    each function that is not its own. With `over` for `/`, a quotient is written on one line.
    `numeral` matches the start of a factor that needs a dot before it.
    """

    name: Callable[[str], str]
    number: Callable[[str], str]
    bracket: Callable[[str], str]
    numeral: str
    forms: Mapping[str, str]


class _Part(NamedTuple):
    """Rendered text, and how tightly it binds."""

    text: str
    rank: int
    comparison: str = ""

    @property
    def bare(self) -> str:
        """The text as a function's argument, where a comparison needs no brackets."""
        return self.comparison or self.text

    @property
    def negative(self) -> bool:
        return self.text.startswith("-")


def write(tree: Node, digits: Digits, notation: Notation) -> str:
    forms, bracket = notation.forms, notation.bracket

    def held(part: _Part, rank: int, first: bool = False) -> str:
        loose = part.rank < rank or (part.negative and not first)
        return bracket(part.text) if loose else part.text

    def step(node: Node, parts: list[_Part]) -> _Part:
        op = node.op
        if op == "number":
            shown = notation.number(text := digits(node.value))
            return _Part(shown, _ATOM if shown == text else _PRODUCT)  # As 2 × 10³ is.
        if not parts:
            return _Part(notation.name(node.name) if op == "name" else forms["pi"], _ATOM)
        first, last = parts[0], parts[-1]
        match op:
            case "+" | "-" | "neg":
                return _signed(op, parts, bracket)
            case "*":
                right = held(last, _PRODUCT)
                form = forms["dot" if re.match(notation.numeral, right) else "beside"]
                return _Part(form % (held(first, _PRODUCT, first=True), right), _PRODUCT)
            case "/" if "over" in forms:
                sides = held(first, _PRODUCT, first=True), held(last, _POWER)
                return _Part(forms["over"] % sides, _PRODUCT)
            case "/":
                sign = "-" if first.negative and first.rank > _SUM else ""
                return _Part(
                    sign + forms["/"] % (first.text.removeprefix(sign), last.text), _PRODUCT
                )
            case "^" if "^" in forms:
                return _Part(forms["^"] % (held(first, _ATOM), last.text), _POWER)
            case "^":
                base = "`e`" if first.text == "e" else held(first, _ATOM)
                if node.args[0].op == "number" and re.match(r"[\d.]+e", base):
                    base = bracket(base)  # Or it would seem to have two exponents.
                return _Part(f"{base}^{held(last, _ATOM)}", _POWER)
            case "sqrt" | "abs" if op in forms:
                return _Part(forms[op] % first.text, _POWER if op == "sqrt" else _ATOM)
            case "if" if op in forms:
                return _Part(forms[op] % (parts[1].text, first.bare, last.text), _POWER)
            case _ if op in COMPARISONS:
                text = f"{first.text} {forms.get(op, op)} {last.text}"
                return _Part(bracket(text), _ATOM, text)
        name = forms.get(op) or forms.get("function", "%s") % op
        return _Part(name + bracket(", ".join(part.bare for part in parts)), _ATOM)

    return fold(tree, step).text


def _signed(op: str, parts: list[_Part], bracket: Callable[[str], str]) -> _Part:
    """A sum, difference or negation, with `a + -b` written `a - b`."""
    last = parts[-1]
    minus = op != "+"
    if minus and last.rank == _SUM:
        text = bracket(last.text)
    else:
        minus, text = minus != last.negative, last.text.removeprefix("-")
    if op == "neg":
        return _Part("-" + text if minus else text, _PRODUCT)
    return _Part(f"{parts[0].text} {'-' if minus else '+'} {text}", _SUM)
