"""From a function's name and values, as they were written, to the operation that they mean."""

import re
import unicodedata

from fitcore.formula.functions import CALLS
from fitcore.formula.tokens import Token, error_at
from fitcore.formula.tree import Node, apply, number, symbol
from fitcore.text import tr, tr_later

LOG_TO_BASE = re.compile(r"log(?:_(\w+)|([₀-₉]+))")

_NATURAL = tr_later("{name} is read as the natural logarithm. For base 10, write log10.")
_COMMON = tr_later("{name} is read as the logarithm to base 10. For the natural one, write {ln}.")
_REMARKS = {
    "log": _NATURAL,
    "Log": _NATURAL,
    "LOG": _COMMON,
    r"\log": _COMMON,
    "sqr": tr_later("sqr is read as the square. For the square root, write sqrt."),
    "asin": tr_later("asin is read as the arcsine. For a product, write a*sin."),
    "acos": tr_later("acos is read as the arccosine. For a product, write a*cos."),
    "atan": tr_later("atan is read as the arctangent. For a product, write a*tan."),
}
_WRONG_COUNT = {
    1: tr_later(
        "{name} takes one value at character {at}. Write decimals with a point, as in 1.5."
    ),
    2: tr_later(
        "{name} needs two values at character {at}. Write {name}(x, 2), or {name}*(...) to "
        "multiply."
    ),
    3: tr_later(
        "{name} needs three values at character {at}. Write {name}(x < 2, if true, if false)."
    ),
}
# These take two values or more, and are applied to them in turn.
CHAINED = ("min", "max", "and", "or")


def resolve(token: Token, values: list[Node], decimal_comma: bool) -> tuple[str, list[Node]]:
    """The operation and its operands. With a `decimal_comma`, as in `log(x + 1,5)`, no base."""
    name = token.text
    op = "log10" if name in ("LOG", r"\log") else CALLS.get(name.lower(), "")
    if (below := LOG_TO_BASE.fullmatch(name)) and len(values) == 1:
        base = unicodedata.normalize("NFKC", below[1] or below[2])
        return _logarithm(values[0], number(int(base[:9])) if base.isdecimal() else symbol(base))
    if name.lower() == "log" and len(values) == 2 and not decimal_comma:
        return _logarithm(*values)
    wanted = 3 if op == "if" else 2 if op in (*CHAINED, "pow", "power") else 1
    if len(values) == wanted or (op in CHAINED and len(values) > wanted):
        return op, values
    raise error_at(_WRONG_COUNT[wanted], token.position, name=name)


def remark_on(name: str) -> str:
    """Which meaning was taken of a function's name that has two. Empty for any other name."""
    return tr(_REMARKS.get(name, ""), name=name, ln=r"\ln" if name.startswith("\\") else "ln")


def _logarithm(value: Node, base: Node) -> tuple[str, list[Node]]:
    op = {number(10): "log10", number(2): "log2", symbol("e"): "ln"}.get(base)
    return (op, [value]) if op else ("/", [apply("ln", value), apply("ln", base)])
