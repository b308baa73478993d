"""Trees to values."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitcore.arrays import Array, quiet
from fitcore.formula.tree import FUNCTIONS, TWO, Node, walk
from fitcore.progress import checkpoint


def _special(name: str) -> Callable[[Array], Any]:
    def function(values: Array) -> Any:
        from scipy import special  # Importing SciPy takes longer than most fits.

        return getattr(special, name)(values)

    return function


def _comparison(holds: np.ufunc) -> Callable[[Array, Array], Any]:
    """1 or 0, and NaN where either side is, so that a missing value never picks a branch."""
    return lambda a, b: np.where(np.isnan(a) | np.isnan(b), np.nan, holds(a, b))


def _choose(condition: Array, then: Array, otherwise: Array) -> Any:
    return np.where(np.isnan(condition), np.nan, np.where(condition, then, otherwise))


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in FUNCTIONS if hasattr(np, name)},
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "ln": np.log,
    "erf": _special("erf"),
    "erfc": _special("erfc"),
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
    "if": _choose,
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "==": _comparison(np.equal),
    "!=": _comparison(np.not_equal),
}


class Program:
    """Trees laid out as one list of array operations, with their common parts done once."""

    def __init__(self, trees: Sequence[Node]) -> None:
        nodes = walk(*trees)
        slot = {node: i for i, node in enumerate(nodes)}
        self._start: list[Any] = [np.float64(math.pi if n.op == "pi" else n.value) for n in nodes]
        self._inputs = [(slot[n], n.name) for n in nodes if n.op == "name"]
        self._outputs = [slot[tree] for tree in trees]
        self._steps: list[tuple[int, Callable[..., Any], int, list[int]]] = []
        for node in nodes:
            if node.op == "^" and node.args[1] is TWO:
                self._steps.append((slot[node], np.square, slot[node.args[0]], []))
            elif node.args:
                first, *rest = (slot[arg] for arg in node.args)
                self._steps.append((slot[node], OPERATIONS[node.op], first, rest))

    def __len__(self) -> int:
        return len(self._steps)

    def __call__(self, values: Mapping[str, Any]) -> list[Any]:
        """One value a tree, broadcast no further than its own names require. Call it quietly."""
        checkpoint()
        slots = self._start.copy()
        for i, name in self._inputs:
            slots[i] = values[name]
        for i, step, first, rest in self._steps:
            if not rest:
                slots[i] = step(slots[first])
            elif len(rest) == 1:
                slots[i] = step(slots[first], slots[rest[0]])
            else:
                slots[i] = step(slots[first], slots[rest[0]], slots[rest[1]])
        return [slots[i] for i in self._outputs]


@quiet
def evaluate(tree: Node, values: Mapping[str, ArrayLike]) -> Array:
    """The tree's value, in the shape of all the values broadcast; NaN where it is undefined."""
    arrays = {name: np.asarray(value, dtype=float) for name, value in values.items()}
    shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    return np.array(np.broadcast_to(Program([tree])(arrays)[0], shape))
