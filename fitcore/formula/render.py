"""Trees to formula text, LaTeX and JSON."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fitcore.formula.parser import SPELLINGS
from fitcore.formula.tokens import NAME
from fitcore.formula.tree import Node, fold

SUM, PRODUCT, POWER, ATOM = range(4)

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
    "phi chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega"
)
_LATEX_FUNCTIONS = {"log10": r"\log_{10}", "log2": r"\log_{2}"}
_LATEX_FUNCTIONS |= {name: rf"\arc{name[1:]}" for name in ("asin", "acos", "atan")}
_LATEX_FUNCTIONS |= {name: f"\\{name}" for name in ("exp", "ln", "sin", "cos", "tan")}
# Spelled out, so that no character can end the text, or the Markdown around it.
_LATEX_ESCAPES = {char: f"\\{char}" for char in "{}_%&#"}
_LATEX_ESCAPES |= {char: rf"\char{ord(char)}{{}}" for char in "\\$^~`|<>[]*"}

Digits = Callable[[float], str]


class _Part(NamedTuple):
    """Rendered text, and how tightly it binds."""

    text: str
    rank: int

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
    if NAME.fullmatch(name) and name not in SPELLINGS and name != "pi":
        return name
    return "`" + name.replace("`", "``") + "`"


def _signs(op: str, parts: list[_Part], bracket: Callable[[str], str]) -> _Part:
    """A sum, difference or negation, with `a + -b` written `a - b`."""
    last = parts[-1]
    minus = op != "+"
    if minus and last.rank == SUM:
        text = bracket(last.text)
    else:
        minus, text = minus != last.negative, last.text.removeprefix("-")
    if op == "neg":
        return _Part("-" + text if minus else text, PRODUCT)
    return _Part(f"{parts[0].text} {'-' if minus else '+'} {text}", SUM)


def to_text(tree: Node, digits: Digits = shortest) -> str:
    """Formula syntax with explicit `*` and `^`, which parses back to the same curve."""

    def held(part: _Part, rank: int, first: bool = False) -> str:
        loose = part.rank < rank or (part.negative and not first)
        return f"({part.text})" if loose else part.text

    def step(node: Node, parts: list[_Part]) -> _Part:
        if node.op == "number":
            return _Part(digits(node.value), ATOM)
        if not parts:
            return _Part(quote(node.name) if node.op == "name" else "pi", ATOM)
        if node.op in ("+", "-", "neg"):
            return _signs(node.op, parts, "({})".format)
        if node.op in ("*", "/"):
            right = held(parts[1], PRODUCT if node.op == "*" else POWER)
            return _Part(held(parts[0], PRODUCT, first=True) + node.op + right, PRODUCT)
        if node.op == "^":
            base = "`e`" if parts[0].text == "e" else held(parts[0], ATOM)
            return _Part(f"{base}^{held(parts[1], ATOM)}", POWER)
        return _Part(f"{node.op}({parts[0].text})", ATOM)

    return fold(tree, step).text


def latex_name(name: str) -> str:
    """Any name as safe LaTeX: `tau` and `x0` as in print, anything else as plain text."""
    match = re.fullmatch(r"([A-Za-z]+)_?([0-9]*)", name)
    if match and (len(match[1]) == 1 or match[1] in _GREEK.split()):
        stem = match[1] if len(match[1]) == 1 else f"{{\\{match[1]}}}"
        return f"{stem}_{{{match[2]}}}" if match[2] else stem
    if re.fullmatch("[α-ω]", name):
        return name
    text = "".join(_LATEX_ESCAPES.get(c, c if c.isprintable() else " ") for c in name)
    return rf"\text{{{text}}}"


def latex_number(text: str) -> str:
    """A number's text as LaTeX: `1.5e-7` with a power of ten."""
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)


def to_latex(tree: Node, digits: Digits = shortest) -> str:
    def bracket(text: str) -> str:
        return rf"\left({text}\right)"

    def held(part: _Part, rank: int, first: bool = False) -> str:
        loose = part.rank < rank or (part.negative and not first)
        return bracket(part.text) if loose else part.text

    def step(node: Node, parts: list[_Part]) -> _Part:
        if node.op == "number":
            text = digits(node.value)
            return _Part(latex_number(text), PRODUCT if "e" in text else ATOM)
        if not parts:
            return _Part(latex_name(node.name) if node.op == "name" else r"{\pi}", ATOM)
        first = parts[0]
        if node.op in ("+", "-", "neg"):
            return _signs(node.op, parts, bracket)
        if node.op == "*":
            right = held(parts[1], PRODUCT)
            gap = r" \cdot " if re.match(r"\{*\d|\\frac", right) else r"\,"
            return _Part(held(first, PRODUCT, first=True) + gap + right, PRODUCT)
        if node.op == "/":
            sign = "-" if first.negative and first.rank > SUM else ""
            top = first.text.removeprefix(sign)
            return _Part(rf"{sign}\frac{{{top}}}{{{parts[1].text}}}", PRODUCT)
        if node.op == "^":
            return _Part(f"{{{held(first, ATOM)}}}^{{{parts[1].text}}}", POWER)
        if node.op == "sqrt":
            return _Part(rf"\sqrt{{{first.text}}}", POWER)
        if node.op == "abs":
            return _Part(rf"\left\lvert {first.text}\right\rvert ", ATOM)
        name = _LATEX_FUNCTIONS.get(node.op, rf"\operatorname{{{node.op}}}")
        return _Part(name + bracket(first.text), ATOM)

    return fold(tree, step).text


def to_json(tree: Node) -> Any:
    """A number as itself, a name as a string, and an operation as `[op, operand, ...]`."""

    def step(node: Node, args: list[Any]) -> Any:
        if args:
            return [node.op, *args]
        return {"name": node.name, "number": node.value, "pi": math.pi}[node.op]

    return fold(tree, step)
