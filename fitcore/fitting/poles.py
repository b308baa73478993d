"""Where a curve in one predictor goes to infinity."""

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Node, Program, apply, evaluate, substitute, walk
from fitcore.solvers.problem import Curve

_GRID = 1025


@quiet
def find_poles(curve: Curve, predictor: str, low: float, high: float) -> Array:
    """The places between `low` and `high` at which a divisor is zero and the curve blows up."""
    parts = divisors(curve, predictor)
    if not parts or not low < high:
        return np.empty(0)
    grid = np.linspace(low, high, _GRID)
    values = Program(parts)({**curve.params, predictor: grid})
    crossing = [
        d for d, v in zip(parts, values, strict=True) if not ((v > 0).all() or (v < 0).all())
    ]
    if not crossing:
        return np.empty(0)
    found = [_zeros(substitute(divisor, curve.params), predictor, grid) for divisor in crossing]
    places = np.unique(np.concatenate(found))
    if not len(places):
        return places
    # sin(x)/x has a zero divisor and no pole, so look at the curve on the way in.
    steps = (high - low) * np.array([[1e-8], [-1e-8], [1e-6], [-1e-6]])
    sizes = np.abs(evaluate(curve.tree, {**curve.params, predictor: places + steps}))
    near, far = np.fmax(sizes[0], sizes[1]), np.fmax(sizes[2], sizes[3])
    return np.asarray(places[(near > 3 * far) | np.isinf(near)])


def divisors(curve: Curve, predictor: str) -> list[Node]:
    """The parts whose zeros may be poles."""
    return [d for node in walk(curve.tree) for d in _divisors(node, curve) if predictor in d.names]


def _divisors(node: Node, curve: Curve) -> list[Node]:
    if node.op == "/":
        return _factors(node.args[1])
    if node.op == "tan":
        return [apply("cos", *node.args)]
    if node.op == "^" and node.args[1].names <= curve.params.keys():
        return _factors(node.args[0]) if evaluate(node.args[1], curve.params) < 0 else []
    return []


def _factors(node: Node) -> list[Node]:
    """Parts that change sign where the whole may only touch zero, as `(x - a)^2` does."""
    found, stack = [], [node]
    while stack:
        part = stack.pop()
        if part.op in ("*", "^", "abs", "sqrt", "neg"):
            stack.extend(part.args if part.op == "*" else part.args[:1])
        else:
            found.append(part)
    return found


def _zeros(tree: Node, predictor: str, grid: Array) -> Array:
    signs = np.sign(evaluate(tree, {predictor: grid}))
    cells = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    left, right = grid[cells], grid[cells + 1]
    for _ in range(6 if len(cells) else 0):
        finer = np.linspace(left, right, 65)
        crossed = np.sign(evaluate(tree, {predictor: finer})) != signs[cells]
        step, each = np.maximum(crossed.argmax(axis=0), 1), np.arange(len(cells))
        left, right = finer[step - 1, each], finer[step, each]
    return np.append(right, grid[1:-1][signs[1:-1] == 0])
