"""A fitted curve with its numbers written in, each as short as the curve allows."""

from collections.abc import Mapping

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Node, Program, simplify, substitute
from fitcore.solvers.problem import Curve
from fitcore.text.rounding import round_to

# Half of the promised 0.1% of the range of y, which leaves room between the places tried.
TOLERANCE = 5e-4
_PLACES = 2000


@quiet
def rounded_params(curve: Curve, x: Mapping[str, Array], y: Array) -> dict[str, float]:
    """Each parameter to at least four digits, and as many more as the curve needs."""
    places = _places(x, len(y))
    program = Program([curve.tree])
    exact = program({**places, **curve.params})[0]
    size = float(np.abs(y).max())

    def miss(values: Mapping[str, float]) -> float:
        gaps = np.abs(program({**places, **values})[0] - exact)
        return float(np.max(np.nan_to_num(gaps, nan=np.inf), where=np.isfinite(exact), initial=0))

    values = dict(curve.params)
    for name in values:
        if miss(values | {name: 0.0}) <= 1e-14 * size + 1e-10 * float(np.ptp(y)):
            values[name] = 0.0
    allowed = TOLERANCE * float(np.ptp(y)) + 1e-13 * size

    # One more digit for the number whose rounding does the most harm, until the curve holds.
    digits = dict.fromkeys(values, 4)
    rounded = {name: round_to(value, 4) for name, value in values.items()}
    harm = {name: miss(values | {name: value}) for name, value in rounded.items()}
    while harm and miss(rounded) > allowed:
        name = max(harm, key=harm.__getitem__)
        digits[name] += 1
        rounded[name] = round_to(values[name], digits[name])
        harm[name] = miss(values | {name: rounded[name]})
        if rounded[name] == values[name]:
            del harm[name]
    return rounded


@quiet
def rounded_curve(
    curve: Curve, rounded: Mapping[str, float], x: Mapping[str, Array], count: int
) -> Node:
    """The curve with the rounded values written in, less any term that is zero."""
    whole = substitute(curve.tree, rounded)
    short = substitute(simplify(curve.tree, {n: v for n, v in rounded.items() if not v}), rounded)
    # Dropping what a zero multiplies must not give the curve a value where it had none.
    found, wanted = Program([short, whole])(_places(x, count))
    return short if np.allclose(found, wanted, rtol=1e-12, atol=0, equal_nan=True) else whole


def _places(x: Mapping[str, Array], count: int) -> dict[str, Array]:
    """Every point, or among many an even sample and the points at the ends."""
    if count <= _PLACES:
        return dict(x)
    ends = [end for values in x.values() for end in (values.argmin(), values.argmax())]
    rows = np.append(np.linspace(0, count - 1, _PLACES), ends).astype(int)
    return {name: values[rows] for name, values in x.items()}
