"""The units that a formula forces on its parameters, by dimensional analysis.

A unit is a product of powers, some of them of unknowns. Each sum and each function's argument
gives an equation between units, which is solved for one unknown as it is met.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from fitcore.formula import COMPARISONS, Node, evaluate, fold
from fitcore.formula.tree import ONE
from fitcore.lab.units import Powers, combine, product

# The mark that starts the name of a unit which is still to be found.
_UNKNOWN = "\0"
_ONCE = Fraction(1)
# A unit can be raised to a whole number of twelfths, which covers square and cube roots.
_PARTS, _MAX_POWER, _WHOLE = 12, 100, 1e-9


class Dimensions:
    """`known` gives some names' units. Every other name's is to be found."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._known = known
        self._solved: dict[str, Powers] = {}
        self._fresh = itertools.count()
        self._leading = ""
        self.consistent = True

    def require(self, tree: Node, unit: str) -> None:
        """Learn from the fact that the tree has this unit, which is then written first."""
        self.consistent &= self._equate(self._infer(tree), {unit: _ONCE})
        self._leading = unit

    def powers(self, tree: Node) -> Powers | None:
        """The tree's unit, if it follows for certain. Asking teaches nothing."""
        solved, consistent = dict(self._solved), self.consistent
        powers = self._resolve(self._infer(tree))
        certain = self.consistent and not any(name.startswith(_UNKNOWN) for name in powers)
        self._solved, self.consistent = solved, consistent
        ordered = sorted(powers.items(), key=lambda pair: pair[0] != self._leading)
        return dict(ordered) if certain else None

    def unit(self, tree: Node) -> str:
        return product(self.powers(tree) or {})

    def _infer(self, tree: Node) -> Powers:
        unitless: list[Powers] = []
        powers = fold(tree, lambda node, args: self._node(node, args, unitless))
        # These come last and may fail: `sin(x)` and `x - 1` are fine with x in any unit.
        for each in unitless:
            self._equate(each, {})
        return powers

    def _node(self, node: Node, args: list[Powers], unitless: list[Powers]) -> Powers:
        """A node's unit, from its arguments'. Those that should have none join `unitless`."""
        if node.op == "name":
            return {self._known.get(node.name, f"{_UNKNOWN}name {node.name}"): _ONCE}
        if node.op == "number":
            # 2, 4 and 0.5 come from algebra; 9.81, 60 and 100 have units of their own.
            return {} if abs(node.value) <= 8 and (node.value * 4).is_integer() else self._unknown()
        if node.op in ("*", "/"):
            return combine(args[0], args[1], _ONCE if node.op == "*" else -_ONCE)
        if node.op in ("+", "-"):
            return self._sum(node, args, unitless)
        if node.op in COMPARISONS:
            self._alike(node.args, args)
            return {}
        if node.op in ("min", "max", "if"):
            return self._alike(node.args[-2:], args[-2:])
        if node.op in ("neg", "abs"):
            return args[0]
        if node.op == "sqrt":
            return combine({}, args[0], _ONCE / 2)
        if node.op == "^":
            return self._power(node, args, unitless)
        if node.op not in ("ln", "log10", "log2"):  # People take the logarithm of anything.
            unitless.extend(args)
        return {}

    def _sum(self, node: Node, args: list[Powers], unitless: list[Powers]) -> Powers:
        for own, other in zip(node.args, reversed(args), strict=True):
            if own.op == "number":
                unitless.extend([other] if own is ONE else [])
                return self._offset(node, own.value, other)
        left, right = node.args
        if left.op == right.op == "^" and left.args[1] is right.args[1] and left.args[1].names:
            # In K^n + x^n, K has the unit of x.
            self.consistent &= self._equate(self._infer(left.args[0]), self._infer(right.args[0]))
        self.consistent &= self._equate(*args)
        return args[0]

    def _alike(self, nodes: Sequence[Node], units: list[Powers]) -> Powers:
        """The one unit of two alternatives. A number, as in `max(x, 0)`, takes the other's."""
        for node, other in zip(nodes, reversed(units), strict=True):
            if not node.names:
                return other
        self.consistent &= self._equate(*units)
        return units[0]

    def _offset(self, node: Node, amount: float, unit: Powers) -> Powers:
        """Adding a number keeps the unit, unless it changes the temperature scale."""
        if not (273 <= amount <= 273.2 or 459 <= amount <= 460):
            return unit
        scales = {("+", "°C"): "K", ("-", "K"): "°C"} if amount < 459 else {}
        scale = scales.get((node.op, product(unit)))
        return {scale: _ONCE} if scale else self._unknown()

    def _power(self, node: Node, args: list[Powers], unitless: list[Powers]) -> Powers:
        base, exponent = node.args
        if not exponent.names:
            value = float(evaluate(exponent, {}))
            if abs(value) < _MAX_POWER and abs(math.remainder(value * _PARTS, 1)) < _WHOLE:
                return combine({}, args[0], Fraction(round(value * _PARTS), _PARTS))
        unitless.append(args[1])
        return self._unknown() if base.names and self._resolve(args[0]) else {}

    def _unknown(self) -> Powers:
        return {f"{_UNKNOWN}{next(self._fresh)}": _ONCE}

    def _resolve(self, powers: Powers) -> Powers:
        for name, value in self._solved.items():
            if name in powers:
                powers = combine(powers, combine(value, {name: _ONCE}, -_ONCE), powers[name])
        return powers

    def _equate(self, first: Powers, second: Powers) -> bool:
        """Solve for an unknown that makes two units equal. False if they cannot be."""
        ratio = self._resolve(combine(first, second, -_ONCE))
        unknown = next((name for name in ratio if name.startswith(_UNKNOWN)), None)
        if unknown is not None:
            self._solved[unknown] = combine({unknown: _ONCE}, ratio, -1 / ratio[unknown])
        return unknown is not None or not ratio
