"""The part that each nonlinear parameter plays, read from its place in the tree.

Sizes come from dimensional analysis (Buckingham, 1914), and the rest from patterns in the tree.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import COMPARISONS, Node, fold, symbol, walk
from fitcore.formula.tree import ZERO, terms
from fitcore.solvers.structure import constant_value, scaling_param
from fitcore.solvers.waves import Phase, Wave, find_phases, find_waves

_BALANCES = ("+", "-", "min", "max", *COMPARISONS)
LOGARITHMS = ("ln", "log10", "log2")
_NEED_POSITIVE = (*LOGARITHMS, "sqrt")
_RANK_TOLERANCE = 1e-9
# A constant exponent past this says nothing about the size of its base.
_MAX_EXPONENT = 1e3
# A logarithm takes an argument of almost any size, so the rule that it is near 1 has this weight.
_WEAK_RULE = 0.1
# The fewest terms that make a comb.
_COMB = 3


@dataclass(frozen=True)
class Break:
    """A parameter at which the formula changes piece. At a `jump`, the pieces need not meet."""

    param: str
    predictor: str
    jump: bool


@dataclass(frozen=True)
class Balance:
    """A sum in which `side`, going as `param^degree`, is weighed against `other`.

    The sum is zero where `side` equals `sign * other`: a location, or a pole if `singular`.
    With `exponent`, the sum is the argument of `exp`.
    """

    side: Node
    other: Node
    sign: float
    param: str
    degree: float
    singular: bool
    exponent: bool


@dataclass(frozen=True, eq=False)
class Roles:
    """What guides the search for a formula's nonlinear parameters.

    `leaves` are the parts that hold a predictor and no parameter. `sizes` turns the log sizes of
    the leaves, of y and of e into those of the parameters.

    `groups` holds the positions of the parameters that shape each term. `logged` names those inside
    a logarithm, which may be of any size. `differences` holds pairs of linear parameters written as
    `top - bottom`. A `multimodal` formula has a wave whose frequency cannot be read straight from a
    periodogram, or a comb: several terms that one location moves together.
    """

    leaves: tuple[Node, ...]
    sizes: Array
    waves: tuple[Wave, ...]
    phases: tuple[Phase, ...]
    balances: tuple[Balance, ...]
    breaks: tuple[Break, ...]
    groups: tuple[tuple[int, ...], ...]
    logged: tuple[str, ...]
    differences: tuple[tuple[str, str], ...]
    multimodal: bool

    @property
    def smooth(self) -> bool:
        """Whether there is one nonlinear term, with nothing that makes many local minima."""
        rough = self.waves or self.phases or self.breaks or self.multimodal
        return len(self.groups) == 1 and not rough

    @property
    def places(self) -> set[str]:
        """The locations and phases, for which zero and the sign mean nothing."""
        return {b.param for b in self.balances if not b.singular} | {p.param for p in self.phases}


@functools.lru_cache(maxsize=256)
def read_roles(tree: Node, free: tuple[str, ...], nonlinear: tuple[str, ...]) -> Roles:
    leaves, sizes = read_sizes(tree, free)
    waves = find_waves(tree, frozenset(free), nonlinear)
    taken = {wave.param for wave in waves if wave.steady}
    phases = tuple(p for p in find_phases(tree, frozenset(free), nonlinear) if p.param not in taken)
    groups = {
        tuple(i for i, name in enumerate(nonlinear) if name in term.names): None
        for term in terms(tree)
    }
    logs = [node for node in walk(tree) if node.op in LOGARITHMS]
    linear = set(free) - set(nonlinear)
    pairs = [(n.args[0].name, n.args[1].name) for n in walk(tree) if n.op == "-"]
    balances = _balances(tree, frozenset(free), nonlinear, taken)
    teeth = (sum(b.param in t.names for t in terms(tree)) for b in balances if not b.singular)
    comb = max(teeth, default=0) >= _COMB
    shaping = set(nonlinear) - {phase.param for phase in phases}
    return Roles(
        leaves=leaves,
        sizes=sizes[[free.index(name) for name in nonlinear]],
        waves=waves,
        phases=phases,
        balances=balances,
        breaks=find_breaks(tree, free),
        groups=tuple(group for group in groups if group),
        logged=tuple(name for name in nonlinear if any(name in node.names for node in logs)),
        differences=tuple(pair for pair in pairs if linear.issuperset(pair)),
        multimodal=comb or any(_is_multimodal(term, waves, shaping) for term in terms(tree)),
    )


def _is_multimodal(term: Node, waves: tuple[Wave, ...], shaping: set[str]) -> bool:
    """Whether the term has a wave that drifts, two waves, or a wave under a movable envelope."""
    inside = [wave for wave in waves if wave.node in walk(term)]
    if len({wave.frequency for wave in inside}) > 1 or not all(wave.steady for wave in inside):
        return True
    return bool(inside) and len(term.names & shaping) > 2


@functools.lru_cache(maxsize=256)
def find_breaks(tree: Node, free: tuple[str, ...]) -> tuple[Break, ...]:
    """The parameters that x is compared with, as in `x < x0` or `max(x - x0, 0)`."""
    found: dict[str, Break] = {}
    nodes = walk(tree)
    for node in (node for node in nodes if node.op in ("min", "max", "abs", *COMPARISONS)):
        sides = [arg for arg in node.args if arg is not ZERO]
        if len(sides) == 1 and sides[0].op == "-":
            sides = list(sides[0].args)
        params = [side.name for side in sides if side.name in free]
        predictors = [side.name for side in sides if side.name and side.name not in free]
        if params and predictors:
            # Pieces are taken to meet if the parameter also shapes them, as in b*(x - x0).
            users = [other for other in nodes if symbol(params[0]) in other.args]
            jump = node.op in COMPARISONS and all(other.op in COMPARISONS for other in users)
            found[params[0]] = Break(params[0], predictors[0], jump)
    return tuple(found.values())


def read_sizes(tree: Node, free: tuple[str, ...]) -> tuple[tuple[Node, ...], Array]:
    """Dimensional analysis in logarithms, solved by least squares.

    The terms of a sum are of one size, a function's argument is near 1, and the whole is near y.
    """
    mixed = [node for node in walk(tree) if node.names.intersection(free)]
    plain = (arg for node in mixed for arg in node.args if not arg.names.intersection(free))
    leaves = tuple(dict.fromkeys(arg for arg in plain if arg.names))
    *unit, y, one = np.eye(len(free) + len(leaves) + 2)
    rules = []

    def step(node: Node, inner: list[Array]) -> Array:
        if not node.names.intersection(free):
            if node in leaves:
                return np.asarray(unit[len(free) + leaves.index(node)])
            size = abs(constant_value(node))
            return np.asarray(one * (math.log(size) if 0 < size < math.inf else 0))
        match node.op:
            case "name":
                return np.asarray(unit[free.index(node.name)])
            case "neg" | "abs":
                return inner[0]
            case "sqrt":
                return inner[0] / 2
            case "*":
                return inner[0] + inner[1]
            case "/":
                return inner[0] - inner[1]
            case "+" | "-" | "if" | "min" | "max":
                if ZERO in node.args[-2:]:
                    return inner[-2] + inner[-1]
                rules.append(inner[-2] - inner[-1])
                return (inner[-2] + inner[-1]) / 2
            case op if op in COMPARISONS:
                if ZERO not in node.args:
                    rules.append(inner[0] - inner[1])
                return np.asarray(0 * one)
            case "^" if abs(exponent := constant_value(node.args[1])) < _MAX_EXPONENT:
                return inner[0] * exponent
            case "^":
                rules.append(inner[1])
                return inner[0] * bool(node.args[0].names)
        rules.append(inner[0] * (_WEAK_RULE if node.op in _NEED_POSITIVE else 1))
        return np.asarray(0 * one)

    rules.append(fold(tree, step) - y)
    unknown, known = np.hsplit(np.array(rules), [len(free)])
    return leaves, -np.linalg.pinv(unknown, rcond=_RANK_TOLERANCE) @ known


def _balances(
    tree: Node, free: frozenset[str], nonlinear: tuple[str, ...], taken: set[str]
) -> tuple[Balance, ...]:
    nodes = walk(tree)
    singular, exponents = set(), set()
    for node in reversed(nodes):
        fractional = node.op == "^" and constant_value(node.args[1]) not in range(1, 20)
        if node.op == "/":
            singular.add(node.args[1])
        elif node.op in _NEED_POSITIVE or fractional:
            singular.add(node.args[0])
        elif node.op == "exp":
            exponents.add(node.args[0])
        elif node in singular and node.op in ("+", "-", "*", "neg"):
            singular.update(node.args)

    found = []
    for node in nodes:
        inner = node.names & free <= set(nonlinear)
        if node.op not in _BALANCES or node.names <= free or not inner:
            continue
        for side, other in sorted(
            [node.args, node.args[::-1]], key=lambda p: len(p[0].names - free)
        ):
            able = [name for name in nonlinear if name not in taken and name not in other.names]
            if scaling := scaling_param(side, able):
                sign = -1.0 if node.op == "+" else 1.0
                place = (node in singular, node in exponents)
                found.append(Balance(side, other, sign, *scaling, *place))
                taken.add(scaling[0])
                break
    return tuple(found)
