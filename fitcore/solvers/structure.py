"""What a formula's tree says about its parameters: which of them enter linearly."""

import functools
from dataclasses import dataclass

from fitcore.formula import Node, derivative, fold, simplify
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
