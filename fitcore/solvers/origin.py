"""A change of origin for exponentials whose x is far from zero, as years and timestamps are.

Counted from zero, their amplitudes would be unreadable or overflow (Bates and Watts, 1988).
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from fitcore.formula import Node, simplify, substitute, symbol, walk
from fitcore.formula.tree import replace as replace_parts
from fitcore.solvers.basis import shifted
from fitcore.solvers.problem import Problem
from fitcore.solvers.structure import degree_in, separate
from fitcore.text.rounding import round_within


@dataclass(frozen=True)
class OriginShift:
    """Exponentials counted from a new origin, and the factors that their amplitudes take up."""

    shifts: Mapping[Node, Mapping[str, Node]]
    factors: tuple[Node, ...]

    def applied(self, tree: Node, fixed: Mapping[str, float] | None = None) -> Node:
        """The moved tree. `fixed` has the values that the problem's tree holds as numbers."""
        powers = [node for node in walk(tree) if node.op in ("exp", "^")]
        shifts = {node: self.shifts.get(simplify(node, fixed or {})) for node in powers}
        return replace_parts(tree, {n: substitute(n, s) for n, s in shifts.items() if s})


def move_origin(problem: Problem, keep: Collection[str]) -> OriginShift | None:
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
    return OriginShift(shifts, tuple(factors)) if shifts else None


def _is_absorbed(factor: Node, problem: Problem, keep: Collection[str]) -> bool:
    """Whether it only ever multiplies the whole column of a linear parameter."""
    split = separate(problem.tree, problem.free, frozenset(keep))
    marked = (replace_parts(part, {factor: symbol("")}) for part in (split.offset, *split.columns))
    offset, *columns = (degree_in(part, "") for part in marked)
    return not offset and all(degree in (0, 1) for degree in columns)
