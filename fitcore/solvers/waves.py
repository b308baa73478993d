"""The waves in a formula: their frequencies and their phases, read from its tree."""

import functools
from collections.abc import Collection
from dataclasses import dataclass

from fitcore.formula import Node, apply, derivative, fold, walk
from fitcore.formula.calculus import add, multiply
from fitcore.formula.tree import ONE, TWO, ZERO, replace
from fitcore.solvers.structure import scaling_param

WAVE_OPS = ("sin", "cos", "tan")


@dataclass(frozen=True)
class Wave:
    """A sine or its kin, `node`, with an angular `frequency` along `predictor`.

    A `steady` frequency is the same at every x. Where one parameter scales it, it goes as
    `param^degree`. A `doubled` wave is squared or rectified, so it repeats twice in each turn.
    """

    node: Node
    predictor: str
    frequency: Node
    doubled: bool
    param: str = ""
    degree: float = 1.0

    @property
    def steady(self) -> bool:
        return self.predictor not in self.frequency.names


@dataclass(frozen=True)
class Phase:
    """A parameter that turns a wave by `rate` radians a unit. If `pure`, it does nothing else."""

    param: str
    rate: Node
    pure: bool


def find_waves(tree: Node, free: frozenset[str], nonlinear: tuple[str, ...]) -> tuple[Wave, ...]:
    """The waves whose frequency has to be searched for."""
    nodes = walk(tree)
    doubled = {part for node in nodes if _doubles(node) for part in walk(node)}
    waves = []
    for node in (node for node in nodes if node.op in WAVE_OPS):
        for predictor in sorted(node.names - free):
            frequency = derivative(node.args[0], predictor)
            if frequency.names & free and frequency.names <= free | {predictor}:
                scaling = scaling_param(frequency, list(nonlinear)) or ("", 1.0)
                waves.append(Wave(node, predictor, frequency, node in doubled, *scaling))
    return tuple(waves)


def find_phases(tree: Node, free: frozenset[str], nonlinear: tuple[str, ...]) -> tuple[Phase, ...]:
    phases: dict[str, Phase] = {}
    waves = [node for node in walk(tree) if node.op in WAVE_OPS]
    elsewhere = replace(tree, dict.fromkeys(waves, ONE)).names
    for angle in (node.args[0] for node in waves):
        for name in (name for name in nonlinear if name in angle.names):
            rate = derivative(angle, name)
            if rate.names <= free - {name}:
                phases.setdefault(name, Phase(name, rate, name not in elsewhere))
    return tuple(phases.values())


def fastest_frequency(tree: Node, waves: Collection[Wave]) -> Node:
    """The angular frequency of the fastest main component that these waves give the formula.

    A product of waves holds the sum of their frequencies, and a square twice the frequency.
    """
    own = {wave.node: apply("abs", wave.frequency) for wave in waves}

    def step(node: Node, inner: list[Node]) -> Node:
        parts = [own[node]] if node in own else [top for top in inner if top is not ZERO]
        if not parts:
            return ZERO
        top = functools.reduce(add if node.op == "*" else lambda a, b: apply("max", a, b), parts)
        return multiply(TWO, top) if _doubles(node) else top

    return fold(tree, step)


def _doubles(node: Node) -> bool:
    """Whether it gives the same value half a turn of its wave later."""
    even_power = node.op == "^" and node.args[1].op == "number" and node.args[1].value % 2 == 0
    if not (even_power or node.op == "abs"):
        return node.op == "tan"
    return not any(part.op in ("+", "-") and _holds_wave(part) for part in walk(node.args[0]))


def _holds_wave(node: Node) -> bool:
    return any(part.op in WAVE_OPS for part in walk(node))
