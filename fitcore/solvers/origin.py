"""Forms of a formula that behave well when x is far from zero, as years and timestamps are."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, derivative, simplify, substitute, symbol, walk
from fitcore.formula.calculus import add, divide, multiply, subtract
from fitcore.formula.tree import replace as replace_parts
from fitcore.solvers.basis import shifted
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import Roles, degree_in
from fitcore.solvers.structure import is_linear, separate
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


class Centring:
    """The search's own coordinates, in which `w*x + phi` has its phase at the middle of the data.

    Far from zero, a phase or an intercept must move with every change of the rate beside it,
    which makes a valley too narrow for damped steps to follow.
    """

    def __init__(self, problem: Problem, names: tuple[str, ...], roles: Roles) -> None:
        middle = {name: float(np.median(x)) for name, x in problem.x.items()}
        self.names = names
        outward: dict[str, Node] = {}
        inward: dict[str, Node] = {}
        for balance in roles.balances:
            name, own = balance.param, symbol(balance.param)
            if name in problem.bounds or not is_linear(balance.side, frozenset([name])):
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
        self.tree = substitute(problem.tree, outward)
        self._inward, self._outward = inward, outward

    def applied(self, problem: Problem) -> Problem:
        return replace(problem, tree=self.tree)

    def inward(self, theta: Array) -> Array:
        return self._convert(theta, self._inward)

    def outward(self, theta: Array) -> Array:
        return self._convert(theta, self._outward)

    def _convert(self, theta: Array, trees: Mapping[str, Node]) -> Array:
        values = dict(zip(self.names, theta.T, strict=True))
        values.update(zip(trees, Program(list(trees.values()))(values), strict=True))
        return np.column_stack(list(values.values()))
