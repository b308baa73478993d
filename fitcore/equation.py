"""A fitted curve with its numbers written in, each as short as the curve allows."""

from collections.abc import Mapping

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Node, Program, simplify, substitute
from fitcore.rounding import round_to
from fitcore.solvers.problem import Curve
from fitcore.solvers.structure import separate

# Half of the promised 0.1% of the range of y, which leaves room between the places tried.
TOLERANCE = 5e-4
_PLACES = 2000


@quiet
def rounded_curve(curve: Curve, x: Mapping[str, Array], y: Array) -> Node:
    """The curve with at least four digits a number, and as many more as it needs."""
    places = _places(x, len(y))
    program = Program([curve.tree])
    exact = program({**places, **curve.params})[0]
    size = float(np.abs(y).max())

    def holds(values: Mapping[str, float], allowed: float) -> bool:
        miss = np.abs(program({**places, **values})[0] - exact)
        return bool(np.all((miss <= allowed) | ~np.isfinite(exact)))

    values = dict(curve.params)
    for name in values:
        if holds(values | {name: 0.0}, 1e-14 * size):
            values[name] = 0.0
    allowed = TOLERANCE * float(np.ptp(y)) + 1e-13 * size
    # Each number gets the digits that it needs alone; then all get more until they hold together.
    digits = {
        name: next((d for d in range(4, 17) if holds(values | {name: round_to(v, d)}, allowed)), 17)
        for name, v in values.items()
    }
    for extra in range(14):
        rounded = {name: round_to(v, digits[name] + extra) for name, v in values.items()}
        if holds(rounded, allowed):
            break
    linear = separate(curve.tree, tuple(rounded)).linear
    zeros = {name: 0.0 for name in linear if rounded[name] == 0}
    return substitute(simplify(curve.tree, zeros), rounded)


def _places(x: Mapping[str, Array], count: int) -> dict[str, Array]:
    """Every point, or among many an even sample and the points at the ends."""
    if count <= _PLACES:
        return dict(x)
    ends = [end for values in x.values() for end in (values.argmin(), values.argmax())]
    rows = np.append(np.linspace(0, count - 1, _PLACES), ends).astype(int)
    return {name: values[rows] for name, values in x.items()}
