"""The search's own coordinates: centring and log transformations (Bates and Watts, 1988).

Far from zero, a phase or an intercept must move with every change of the rate beside it, which
makes a valley too narrow for damped steps to follow. So `w*x + phi` is given its phase at the
middle of the data. A parameter whose logarithm is taken is searched for by its logarithm.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, apply, derivative, substitute, symbol, walk
from fitcore.formula.calculus import add, divide, multiply, subtract
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import LOGARITHMS
from fitcore.solvers.structure import degree_in, is_linear


class Reparametrisation:
    """Converts rows of nonlinear parameters between the formula's coordinates and the search's."""

    def __init__(self, problem: Problem) -> None:
        self.names, roles = problem.split.nonlinear, problem.roles
        middle = {name: float(np.median(x)) for name, x in problem.x.items() if roles.balances}
        backward: dict[str, Node] = {}
        forward: dict[str, Node] = {}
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
            usable = other.names and not other.names & backward.keys()
            if usable and (there is not multiply or any(n.op == "exp" for n in walk(other))):
                forward[name], backward[name] = there(own, other), back(own, other)
        used = frozenset[str]().union(*(tree.names for tree in backward.values()))
        for name in roles.logged:
            if name not in kept and name not in used and _must_be_positive(problem.tree, name):
                forward[name], backward[name] = (
                    apply("ln", symbol(name)),
                    apply("exp", symbol(name)),
                )
        self._forward, self._backward = forward, backward
        self.tree = self.convert(problem.tree)

    def convert(self, tree: Node) -> Node:
        """A tree of the formula's parameters, in these coordinates."""
        return substitute(tree, self._backward)

    def applied(self, problem: Problem) -> Problem:
        return replace(problem, tree=self.tree)

    def to_search(self, theta: Array) -> Array:
        return self._convert(theta, self._forward)

    def from_search(self, theta: Array) -> Array:
        return self._convert(theta, self._backward)

    def _convert(self, theta: Array, trees: Mapping[str, Node]) -> Array:
        if not trees:
            return theta
        values = dict(zip(self.names, theta.T, strict=True))
        values.update(zip(trees, Program(list(trees.values()))(values), strict=True))
        return np.column_stack(list(values.values()))


def _must_be_positive(tree: Node, name: str) -> bool:
    logs = (node.args[0] for node in walk(tree) if node.op in LOGARITHMS)
    return any(abs(degree_in(inside, name)) > 0 and inside.op != "neg" for inside in logs)
