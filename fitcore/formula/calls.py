"""From a function's name and values, as they were written, to the operation that they mean."""

import re
import unicodedata

from fitcore.formula.functions import CALLS
from fitcore.formula.tokens import Token, fault
from fitcore.formula.tree import Node, apply, number, symbol

DECIMAL_POINT = "Write decimals with a point, as in 1.5."
LOG_TO_BASE = re.compile(r"log(?:_(\w+)|([₀-₉]+))")

_NATURAL = "{0} is read as the natural logarithm. For base 10, write log10."
REMARKS = {
    "log": _NATURAL.format("log"),
    "Log": _NATURAL.format("Log"),
    "LOG": "LOG is read as the logarithm to base 10. For the natural one, write ln.",
    r"\log": r"\log is read as the logarithm to base 10. For the natural one, write \ln.",
    "sqr": "sqr is read as the square. For the square root, write sqrt.",
    "asin": "asin is read as the arcsine. For a product, write a*sin.",
    "acos": "acos is read as the arccosine. For a product, write a*cos.",
    "atan": "atan is read as the arctangent. For a product, write a*tan.",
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
    message = {
        1: f"{name} takes one value {{at}}. {DECIMAL_POINT}",
        2: f"{name} needs two values {{at}}. Write {name}(x, 2), or {name}*(...) to multiply.",
        3: f"{name} needs three values {{at}}. Write {name}(x < 2, if true, if false).",
    }[wanted]
    raise fault(message, token.position)


def _logarithm(value: Node, base: Node) -> tuple[str, list[Node]]:
    op = {number(10): "log10", number(2): "log2", symbol("e"): "ln"}.get(base)
    return (op, [value]) if op else ("/", [apply("ln", value), apply("ln", base)])
