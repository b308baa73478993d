"""The part that each nonlinear parameter plays, read from its place in the tree."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import COMPARISONS, Node, derivative, evaluate, fold, walk
from fitcore.formula.tree import ZERO, terms

_WAVES = ("sin", "cos", "tan")
_BALANCES = ("+", "-", "min", "max", *COMPARISONS)
_NEED_POSITIVE = ("ln", "log10", "log2", "sqrt")


@dataclass(frozen=True)
class Wave:
    """A sine or its kin whose angular `frequency` along `predictor` goes as `param^degree`."""

    predictor: str
    frequency: Node
    param: str
    degree: float


@dataclass(frozen=True)
class Phase:
    """A parameter that turns a wave by `rate` radians a unit, and does nothing else."""

    param: str
    rate: Node


@dataclass(frozen=True)
class Balance:
    """A sum in which `side`, going as `param^degree`, is weighed against `other`.

    The sum is zero where `side` equals `sign * other`: a location, or a pole if `singular`.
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
    """`sizes` turns the log sizes of the `leaves`, of y and of e into those of the parameters.

    `groups` holds the positions of the parameters that shape each term of the formula.
    """

    leaves: tuple[Node, ...]
    sizes: Array
    waves: tuple[Wave, ...]
    phases: tuple[Phase, ...]
    balances: tuple[Balance, ...]
    groups: tuple[tuple[int, ...], ...]


@functools.lru_cache(maxsize=256)
def read_roles(tree: Node, free: tuple[str, ...], nonlinear: tuple[str, ...]) -> Roles:
    leaves, sizes = _sizes(tree, free)
    waves, phases = _waves(tree, frozenset(free), nonlinear)
    taken = {wave.param for wave in waves}
    groups = {
        tuple(i for i, name in enumerate(nonlinear) if name in term.names): None
        for term in terms(tree)
    }
    return Roles(
        leaves,
        sizes[[free.index(name) for name in nonlinear]],
        waves,
        phases,
        _balances(tree, frozenset(free), nonlinear, taken),
        tuple(group for group in groups if group),
    )


def _constant(node: Node) -> float:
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
                return inner[0] * _constant(node.args[1])
            case "+" | "-" if inner[0] == inner[1]:
                return inner[0]
        return math.nan

    return fold(tree, step)


def _scaling(tree: Node, names: list[str]) -> tuple[str, float] | None:
    """The first of the names that scales the tree, with its degree."""
    degrees = ((name, degree_in(tree, name)) for name in names if name in tree.names)
    return next(((name, k) for name, k in degrees if k and math.isfinite(k)), None)


def _sizes(tree: Node, free: tuple[str, ...]) -> tuple[tuple[Node, ...], Array]:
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
            size = abs(_constant(node))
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
            case "^" if abs(exponent := _constant(node.args[1])) < 1e3:
                return inner[0] * exponent
            case "^":
                rules.append(inner[1])
                return inner[0] * bool(node.args[0].names)
        rules.append(inner[0] * (0.1 if node.op in _NEED_POSITIVE else 1))
        return np.asarray(0 * one)

    rules.append(fold(tree, step) - y)
    matrix = np.array(rules)
    return leaves, -np.linalg.pinv(matrix[:, : len(free)], rcond=1e-9) @ matrix[:, len(free) :]


def _waves(
    tree: Node, free: frozenset[str], nonlinear: tuple[str, ...]
) -> tuple[tuple[Wave, ...], tuple[Phase, ...]]:
    waves: dict[str, Wave] = {}
    phases: dict[str, Phase] = {}
    for angle in (node.args[0] for node in walk(tree) if node.op in _WAVES):
        for predictor in sorted(angle.names - free):
            frequency = derivative(angle, predictor)
            found = _scaling(frequency, list(nonlinear)) if frequency.names <= free else None
            if found:
                waves.setdefault(found[0], Wave(predictor, frequency, *found))
        for name in (name for name in nonlinear if name in angle.names):
            rate = derivative(angle, name)
            if rate.names <= free - {name}:
                phases.setdefault(name, Phase(name, rate))
    return tuple(waves.values()), tuple(p for p in phases.values() if p.param not in waves)


def _balances(
    tree: Node, free: frozenset[str], nonlinear: tuple[str, ...], taken: set[str]
) -> tuple[Balance, ...]:
    nodes = walk(tree)
    singular, exponents = set(), set()
    for node in reversed(nodes):
        fractional = node.op == "^" and _constant(node.args[1]) not in range(1, 20)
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
            if scaling := _scaling(side, able):
                sign = -1.0 if node.op == "+" else 1.0
                place = (node in singular, node in exponents)
                found.append(Balance(side, other, sign, *scaling, *place))
                taken.add(scaling[0])
                break
    return tuple(found)
