"""Trees to formula text and JSON."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fitcore.formula.functions import PI_SPELLINGS, SPELLINGS
from fitcore.formula.tokens import NAME, PLAIN
from fitcore.formula.tree import COMPARISONS, Node, fold

SUM, PRODUCT, POWER, ATOM = range(4)

Digits = Callable[[float], str]


class Part(NamedTuple):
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


def signed(op: str, parts: list[Part], bracket: Callable[[str], str]) -> Part:
    """A sum, difference or negation, with `a + -b` written `a - b`."""
    last = parts[-1]
    minus = op != "+"
    if minus and last.rank == SUM:
        text = bracket(last.text)
    else:
        minus, text = minus != last.negative, last.text.removeprefix("-")
    if op == "neg":
        return Part("-" + text if minus else text, PRODUCT)
    return Part(f"{parts[0].text} {'-' if minus else '+'} {text}", SUM)


def compared(text: str, bracket: Callable[[str], str]) -> Part:
    return Part(bracket(text), ATOM, text)


def to_text(tree: Node, digits: Digits = shortest) -> str:
    """Formula syntax with explicit `*` and `^`, which parses back to the same curve."""

    def held(part: Part, rank: int, first: bool = False) -> str:
        loose = part.rank < rank or (part.negative and not first)
        return f"({part.text})" if loose else part.text

    def step(node: Node, parts: list[Part]) -> Part:
        if node.op == "number":
            return Part(digits(node.value), ATOM)
        if not parts:
            return Part(quote(node.name) if node.op == "name" else "pi", ATOM)
        if node.op in ("+", "-", "neg"):
            return signed(node.op, parts, "({})".format)
        if node.op in ("*", "/"):
            right = held(parts[1], PRODUCT if node.op == "*" else POWER)
            return Part(held(parts[0], PRODUCT, first=True) + node.op + right, PRODUCT)
        if node.op == "^":
            base = "`e`" if parts[0].text == "e" else held(parts[0], ATOM)
            if node.args[0].op == "number" and re.match(r"[\d.]+e", base):
                base = f"({base})"  # Or it would seem to have two exponents.
            return Part(f"{base}^{held(parts[1], ATOM)}", POWER)
        if node.op in COMPARISONS:
            return compared(f"{parts[0].text} {node.op} {parts[1].text}", "({})".format)
        return Part(f"{node.op}({', '.join(part.bare for part in parts)})", ATOM)

    return fold(tree, step).text


def to_json(tree: Node) -> Any:
    """A number as itself, a name as a string, and an operation as `[op, operand, ...]`."""

    def step(node: Node, args: list[Any]) -> Any:
        if args:
            return [node.op, *args]
        return {"name": node.name, "number": node.value, "pi": math.pi}[node.op]

    return fold(tree, step)
