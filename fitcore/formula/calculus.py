"""Exact derivatives, and arithmetic on trees that drops zeros and ones."""

import functools
from collections.abc import Mapping

from fitcore.formula.reading import parse
from fitcore.formula.tree import COMPARISONS, ONE, ZERO, Node, apply, fold, number, substitute

_SLOPES = {
    "exp": "exp(u)",
    "ln": "1/u",
    "log10": "1/(u*ln(10))",
    "log2": "1/(u*ln(2))",
    "sqrt": "0.5/sqrt(u)",
    "erf": "2/sqrt(pi)*exp(-u^2)",
    "erfc": "-2/sqrt(pi)*exp(-u^2)",
    "sin": "cos(u)",
    "cos": "-sin(u)",
    "tan": "1 + tan(u)^2",
    "asin": "1/sqrt(1 - u^2)",
    "acos": "-1/sqrt(1 - u^2)",
    "atan": "1/(1 + u^2)",
    "sinh": "cosh(u)",
    "cosh": "sinh(u)",
    "tanh": "1/cosh(u)^2",
    "asinh": "1/sqrt(u^2 + 1)",
    "acosh": "1/sqrt(u^2 - 1)",
    "atanh": "1/(1 - u^2)",
}


def negate(a: Node) -> Node:
    if a.op == "number":
        return number(-a.value)
    return a.args[0] if a.op == "neg" else apply("neg", a)


def add(a: Node, b: Node) -> Node:
    return b if a is ZERO else a if b is ZERO else apply("+", a, b)


def subtract(a: Node, b: Node) -> Node:
    return a if b is ZERO else negate(b) if a is ZERO else apply("-", a, b)


def multiply(a: Node, b: Node) -> Node:
    if a is ZERO or b is ZERO:
        return ZERO
    return b if a is ONE else a if b is ONE else apply("*", a, b)


def divide(a: Node, b: Node) -> Node:
    return a if a is ZERO or b is ONE else apply("/", a, b)


def power(a: Node, b: Node) -> Node:
    return ONE if b is ZERO else a if b is ONE else apply("^", a, b)


def choose(condition: Node, a: Node, b: Node) -> Node:
    return a if a is b else apply("if", condition, a, b)


def simplify(tree: Node, values: Mapping[str, float]) -> Node:
    """The tree with numbers for some names, less the terms that then vanish."""
    rules = {"+": add, "-": subtract, "*": multiply, "/": divide, "^": power}

    def step(node: Node, args: list[Node]) -> Node:
        if node.op == "name" and node.name in values:
            return number(values[node.name])
        if node.op in rules:
            return rules[node.op](*args)
        if node.op == "exp" and args[0] is ZERO:
            return ONE
        if node.op == "if":
            return choose(*args)
        if node.op == "neg":
            return negate(args[0])
        return apply(node.op, *args) if args else node

    return fold(tree, step)


@functools.lru_cache(maxsize=1024)
def derivative(tree: Node, name: str) -> Node:
    """The derivative with respect to one name. That of `abs` holds the extra operation `sign`.

    At a corner it is the slope on one side, and a jump counts for nothing.
    """

    def step(node: Node, slopes: list[Node]) -> Node:
        if name not in node.names or node.op in ("sign", *COMPARISONS):
            return ZERO
        if node.op == "name":
            return ONE
        if node.op == "if":
            return choose(node.args[0], *slopes[1:])
        if node.op in ("min", "max"):
            return choose(apply("<=" if node.op == "min" else ">", *node.args), *slopes)
        if len(slopes) == 2:
            return _binary(node, *slopes)
        if node.op == "neg":
            return negate(slopes[0])
        if node.op == "abs":
            return multiply(apply("sign", *node.args), slopes[0])
        return multiply(substitute(parse(_SLOPES[node.op]).tree, {"u": node.args[0]}), slopes[0])

    return fold(tree, step)


def _binary(node: Node, du: Node, dv: Node) -> Node:
    u, v = node.args
    if node.op == "+":
        return add(du, dv)
    if node.op == "-":
        return subtract(du, dv)
    if node.op == "*":
        return add(multiply(du, v), multiply(u, dv))
    if node.op == "/":
        return divide(subtract(du, multiply(node, dv)), v)
    lower = number(v.value - 1) if v.op == "number" else subtract(v, ONE)
    by_base = multiply(multiply(v, power(u, lower)), du)
    return add(by_base, multiply(multiply(node, apply("ln", u)), dv))
