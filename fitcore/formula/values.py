"""Trees to values."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fitcore.arrays import Array, quiet
from fitcore.formula.tree import FUNCTIONS, TWO, Node, walk


def _erf(values: Array) -> Any:
    from scipy.special import erf  # Importing SciPy takes longer than most fits.

    return erf(values)


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in FUNCTIONS if hasattr(np, name)},
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "ln": np.log,
    "erf": _erf,
    "sign": np.sign,
}


class Program:
    """Trees laid out as one list of array operations, with their common parts done once."""

    def __init__(self, trees: Sequence[Node]) -> None:
        nodes = walk(*trees)
        slot = {node: i for i, node in enumerate(nodes)}
        self._start: list[Any] = [np.float64(math.pi if n.op == "pi" else n.value) for n in nodes]
        self._inputs = [(slot[n], n.name) for n in nodes if n.op == "name"]
        self._outputs = [slot[tree] for tree in trees]
        self._steps: list[tuple[int, Callable[..., Any], int, int | None]] = []
        for node in nodes:
            if node.op == "^" and node.args[1] is TWO:
                self._steps.append((slot[node], np.square, slot[node.args[0]], None))
            elif node.args:
                second = slot[node.args[1]] if len(node.args) == 2 else None
                self._steps.append((slot[node], OPERATIONS[node.op], slot[node.args[0]], second))

    def __len__(self) -> int:
        return len(self._steps)

    def __call__(self, values: Mapping[str, Any]) -> list[Any]:
        """One value a tree, broadcast no further than its own names require. Call it quietly."""
        slots = self._start.copy()
        for i, name in self._inputs:
            slots[i] = values[name]
        for i, step, first, second in self._steps:
            slots[i] = step(slots[first]) if second is None else step(slots[first], slots[second])
        return [slots[i] for i in self._outputs]


@quiet
def evaluate(tree: Node, values: Mapping[str, ArrayLike]) -> Array:
    """The tree's value, in the shape of all the values broadcast; NaN where it is undefined."""
    arrays = {name: np.asarray(value, dtype=float) for name, value in values.items()}
    shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    return np.array(np.broadcast_to(Program([tree])(arrays)[0], shape))
