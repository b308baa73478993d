"""Forms of a formula that behave well when x is far from zero, as years and timestamps are."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, apply, derivative, simplify, substitute, symbol, walk
from fitcore.formula.calculus import add, divide, multiply, subtract
from fitcore.formula.tree import replace as replace_parts
from fitcore.solvers.basis import shifted
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import Roles
from fitcore.solvers.structure import degree_in, is_linear, separate
from fitcore.text.rounding import round_within


@dataclass(frozen=True)
class Move:
    """Exponentials counted from a new origin, and the factors that their amplitudes take up."""

    shifts: Mapping[Node, Mapping[str, Node]]
    factors: tuple[Node, ...]

    def applied(self, tree: Node, fixed: Mapping[str, float] | None = None) -> Node:
        """The moved tree. `fixed` has the values that the problem's tree holds as numbers."""
        powers = [node for node in walk(tree) if node.op in ("exp", "^")]
        shifts = {node: self.shifts.get(simplify(node, fixed or {})) for node in powers}
        return replace_parts(tree, {n: substitute(n, s) for n, s in shifts.items() if s})


def move_origin(problem: Problem, keep: Collection[str]) -> Move | None:
    """Turn `a*exp(b*x)` into `a*exp(b*(x - x0))`, if amplitudes not in `keep` absorb the change."""
    shifts, factors = {}, []
    for node in walk(problem.tree):
        steady_base = node.op == "^" and not node.args[0].names & problem.x.keys()
        inside = list(node.names & problem.x.keys()) if node.op == "exp" or steady_base else []
        if len(inside) != 1 or degree_in(node.args[-1], name := inside[0]) != 1:
            continue
        low, high = float(problem.x[name].min()), float(problem.x[name].max())
        if max(low, -high) > high - low and _is_absorbed(node, problem, keep):
            origin = round_within(low, (high - low) / 5)
            shifts[node] = {name: shifted(symbol(name), origin)}
            factors.append(substitute(node, {name: origin}))
    return Move(shifts, tuple(factors)) if shifts else None


def _is_absorbed(factor: Node, problem: Problem, keep: Collection[str]) -> bool:
    """Whether it only ever multiplies the whole column of a linear parameter."""
    split = separate(problem.tree, problem.free, frozenset(keep))
    marked = (replace_parts(part, {factor: symbol("")}) for part in (split.offset, *split.columns))
    offset, *columns = (degree_in(part, "") for part in marked)
    return not offset and all(degree in (0, 1) for degree in columns)


def _must_be_positive(tree: Node, name: str) -> bool:
    logs = (node.args[0] for node in walk(tree) if node.op in ("ln", "log10", "log2"))
    return any(abs(degree_in(inside, name)) > 0 and inside.op != "neg" for inside in logs)


class Centring:
    """The search's own coordinates, in which `w*x + phi` has its phase at the middle of the data.

    Far from zero, a phase or an intercept must move with every change of the rate beside it,
    which makes a valley too narrow for damped steps to follow. A parameter whose logarithm is
    taken is searched for by its logarithm.
    """

    def __init__(self, problem: Problem, names: tuple[str, ...], roles: Roles) -> None:
        middle = {name: float(np.median(x)) for name, x in problem.x.items() if roles.balances}
        self.names = names
        outward: dict[str, Node] = {}
        inward: dict[str, Node] = {}
        kept = {*problem.bounds, *(part.param for part in roles.breaks)}
        for balance in roles.balances:
            name, own = balance.param, symbol(balance.param)
            if name in kept or not is_linear(balance.side, frozenset([name])):
                continue
            if balance.side is own and not balance.singular:
                other = substitute(balance.other, middle)
                there, back = (subtract, add) if balance.sign > 0 else (add, subtract)
            else:
                other = substitute(derivative(balance.side, name), middle)
                there, back = multiply, divide
            usable = other.names and not other.names & outward.keys()
            if usable and (there is not multiply or any(n.op == "exp" for n in walk(other))):
                inward[name], outward[name] = there(own, other), back(own, other)
        used = frozenset[str]().union(*(tree.names for tree in outward.values()))
        for name in roles.logged:
            if name not in kept and name not in used and _must_be_positive(problem.tree, name):
                inward[name], outward[name] = apply("ln", symbol(name)), apply("exp", symbol(name))
        self._inward, self._outward = inward, outward
        self.tree = self.convert(problem.tree)

    def convert(self, tree: Node) -> Node:
        """A tree of the formula's parameters, in these coordinates."""
        return substitute(tree, self._outward)

    def applied(self, problem: Problem) -> Problem:
        return replace(problem, tree=self.tree)

    def inward(self, theta: Array) -> Array:
        return self._convert(theta, self._inward)

    def outward(self, theta: Array) -> Array:
        return self._convert(theta, self._outward)

    def _convert(self, theta: Array, trees: Mapping[str, Node]) -> Array:
        if not trees:
            return theta
        values = dict(zip(self.names, theta.T, strict=True))
        values.update(zip(trees, Program(list(trees.values()))(values), strict=True))
        return np.column_stack(list(values.values()))
