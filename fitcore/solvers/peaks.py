"""The terms of a formula that are peaks, read from its tree."""

import functools
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Node, evaluate, names, simplify, substitute, symbol, walk
from fitcore.formula.tree import terms
from fitcore.solvers.roles import read_sizes
from fitcore.solvers.structure import degree_in
from fitcore.solvers.waves import WAVE_OPS

# A peak of width 1 has fallen below this share of its height at the ends of the probe.
_PROBE, _TAIL = np.linspace(-20, 20, 161), 0.02
# A parameter sets a peak's width if it goes as at least this power of the width.
_MIN_POWER = 0.1


@dataclass(frozen=True, eq=False)
class Peak:
    """A term that rises and falls once along `predictor`, in proportion to `height`.

    `shape` names its other parameters, of which `own` appear in no other term. A peak of width w
    has them near `w**powers * factors`.
    """

    term: Node
    predictor: str
    height: str
    centre: str
    shape: tuple[str, ...]
    own: tuple[str, ...]
    powers: Array
    factors: Array

    def shaped(self, width: Array) -> dict[str, Array]:
        """The parameters of the shape, for each of these widths."""
        values = width[:, None] ** self.powers * self.factors
        return dict(zip(self.shape, values.T, strict=True))

    def width(self, values: dict[str, Array]) -> Array:
        """A rough width, from the parameter that depends most on it."""
        i = int(np.abs(self.powers).argmax())
        return np.asarray(np.abs(values[self.shape[i]] / self.factors[i]) ** (1 / self.powers[i]))

    @property
    def form(self) -> Node:
        """The term with its own parameters numbered: the same tree for peaks of one kind."""
        own = (self.height, self.centre, *self.own)
        return substitute(self.term, {name: symbol(f"#{i}") for i, name in enumerate(own)})


@functools.lru_cache(maxsize=256)
def find_peaks(tree: Node, free: tuple[str, ...]) -> tuple[Peak, ...]:
    """The terms that are peaks with a free height, centre and width, in the formula's order."""
    parts = terms(tree)
    found = []
    for i, term in enumerate(parts):
        elsewhere = frozenset[str]().union(*(part.names for part in parts[:i] + parts[i + 1 :]))
        params = tuple(name for name in names(term) if name in free)
        found.append(_as_peak(term, params, [name for name in params if name not in elsewhere]))
    return tuple(filter(None, found))


@quiet
def _as_peak(term: Node, params: tuple[str, ...], own: list[str]) -> Peak | None:
    nodes, predictors = walk(term), term.names - set(params)
    if len(predictors) != 1 or any(node.op in WAVE_OPS for node in nodes):
        return None
    (predictor,) = predictors
    differences = [set(node.args) for node in nodes if node.op == "-"]
    centre = next((n for n in own if {symbol(n), symbol(predictor)} in differences), None)
    height = next((name for name in own if degree_in(term, name) == 1), None)
    shape = tuple(name for name in params if name not in (centre, height))
    if centre is None or height is None or not shape:
        return None
    leaves, sizes = read_sizes(simplify(term, {centre: 0.0}), (height, *shape))
    powers = sizes[1:, : len(leaves)] @ [degree_in(leaf, predictor) for leaf in leaves]
    if not np.abs(powers).max() > _MIN_POWER:
        return None
    factors = np.exp(sizes[1:, -1])
    unit = {height: 1.0, centre: 0.0, **dict(zip(shape, factors, strict=True))}
    curve = evaluate(term, {predictor: _PROBE, **unit})
    curve = curve / curve[np.abs(curve).argmax()]
    if not (curve.min() >= 0 and max(curve[0], curve[-1]) < _TAIL):
        return None
    mine = tuple(name for name in shape if name in own)
    return Peak(term, predictor, height, centre, shape, mine, powers, factors)
