"""Trees to formula text and JSON."""

import math
import re
from typing import Any

import numpy as np

from fitcore.formula.functions import PI_SPELLINGS, SPELLINGS
from fitcore.formula.notation import Digits, Notation, write
from fitcore.formula.tokens import NAME, PLAIN
from fitcore.formula.tree import Node, fold


def shortest(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    text = repr(float(value)).removesuffix(".0")
    if text.endswith("000000") and abs(value) >= 1e9:
        text = np.format_float_scientific(value, trim="-")
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def quote(name: str) -> str:
    """A name as a formula must spell it."""
    reserved = name in SPELLINGS or name in PI_SPELLINGS
    if NAME.fullmatch(name) and name.translate(PLAIN) == name and not reserved:
        return name
    return "`" + name.replace("`", "``") + "`"


_TEXT = Notation(
    name=quote,
    number=str,
    bracket="({})".format,
    numeral="",
    forms={"pi": "pi", "dot": "%s*%s", "over": "%s/%s"},
)


def to_text(tree: Node, digits: Digits = shortest) -> str:
    """Formula syntax with explicit `*` and `^`, which parses back to the same curve."""
    return write(tree, digits, _TEXT)


def to_json(tree: Node) -> Any:
    """A number as itself, a name as a string, and an operation as `[op, operand, ...]`."""

    def step(node: Node, args: list[Any]) -> Any:
        if args:
            return [node.op, *args]
        return {"name": node.name, "number": node.value, "pi": math.pi}[node.op]

    return fold(tree, step)
