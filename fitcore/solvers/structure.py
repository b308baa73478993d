"""What a formula's tree says about its parameters: which enter linearly, and which scale it.

A problem with some linear parameters is separable (Golub and Pereyra, 1973).
"""

import functools
import math
from dataclasses import dataclass

from fitcore.formula import Node, derivative, evaluate, fold, simplify
from fitcore.formula.tree import ZERO


@dataclass(frozen=True)
class Separation:
    """A formula as `offset` plus each linear parameter times its column."""

    linear: tuple[str, ...]
    nonlinear: tuple[str, ...]
    columns: tuple[Node, ...]
    offset: Node


@functools.lru_cache(maxsize=1024)
def is_linear(tree: Node, params: frozenset[str]) -> bool:
    """Whether the tree is of the first degree in these parameters, taken together."""

    def degree(node: Node, inner: list[int]) -> int:
        if not node.names & params:
            return 0
        if node.op in ("name", "+", "-", "neg"):
            return max(inner, default=1)
        if node.op == "*":
            return sum(inner)
        if node.op == "if":
            return 2 if inner[0] else max(inner)
        return inner[0] if node.op == "/" and not inner[1] else 2

    return fold(tree, degree) < 2


@functools.lru_cache(maxsize=256)
def separate(tree: Node, free: tuple[str, ...], held: frozenset[str] = frozenset()) -> Separation:
    """Split off as many linear parameters as can be. Those in `held` count as nonlinear."""
    able = [name for name in free if name not in held and is_linear(tree, frozenset([name]))]

    def grow(first: str) -> frozenset[str]:
        chosen = frozenset([first])
        for name in able:
            if is_linear(tree, chosen | {name}):
                chosen |= {name}
        return chosen

    def offset(chosen: frozenset[str]) -> Node:
        return simplify(tree, dict.fromkeys(chosen, 0.0))

    chosen = frozenset(able)
    if not is_linear(tree, chosen):
        chosen = max(map(grow, able), key=lambda s: (len(s), offset(s) is ZERO))
    linear = tuple(name for name in free if name in chosen)
    nonlinear = tuple(name for name in free if name not in chosen)
    columns = tuple(derivative(tree, name) for name in linear)
    return Separation(linear, nonlinear, columns, offset(chosen))


def constant_value(node: Node) -> float:
    """The value of a tree with no names in it, and NaN for any other."""
    return math.nan if node.names else float(evaluate(node, {}))


def degree_in(tree: Node, name: str) -> float:
    """k if the tree is `name^k` times something free of that name, and NaN otherwise."""

    def step(node: Node, inner: list[float]) -> float:
        if name not in node.names:
            return 0
        match node.op:
            case "name" | "neg":
                return inner[0] if inner else 1
            case "*":
                return inner[0] + inner[1]
            case "/":
                return inner[0] - inner[1]
            case "sqrt":
                return inner[0] / 2
            case "^":
                return inner[0] * constant_value(node.args[1])
            case "+" | "-" if inner[0] == inner[1]:
                return inner[0]
        return math.nan

    return fold(tree, step)


def scaling_param(tree: Node, names: list[str]) -> tuple[str, float] | None:
    """The first of the names that scales the tree, with its degree."""
    degrees = ((name, degree_in(tree, name)) for name in names if name in tree.names)
    return next(((name, k) for name, k in degrees if k and math.isfinite(k)), None)
