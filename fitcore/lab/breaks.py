"""The breaks of a piecewise curve and the slopes between them, read from its formula."""

from collections.abc import Mapping

import numpy as np

from fitcore.fitting import Fit
from fitcore.formula import (
    COMPARISONS,
    Node,
    apply,
    derivative,
    evaluate,
    fold,
    number,
    simplify,
    to_text,
)
from fitcore.formula.calculus import negate
from fitcore.solvers.roles import find_breaks
from fitcore.text import tr


def break_formulas(fit: Fit) -> dict[str, str]:
    """A formula for each break of a piecewise curve, and for the slope of each straight piece."""
    breaks = find_breaks(fit.model.tree, fit.model.params)
    if not breaks or len(fit.model.predictors) != 1:
        return {}
    x = breaks[0].predictor
    names = sorted((part.param for part in breaks), key=fit.params.__getitem__)
    places = np.array([fit.params[name] for name in names])
    reach = float(np.ptp(fit.x[x]))
    inside = [places[0] - reach, *(places[1:] + places[:-1]) / 2, places[-1] + reach]
    if len(names) == 1:
        found, labels = {tr("break"): names[0]}, [tr("slope before"), tr("slope after")]
    else:
        found = {tr("break {number}", number=i): name for i, name in enumerate(names, 1)}
        labels = [tr("slope {number}", number=i) for i in range(1, len(inside) + 1)]
    for label, place in zip(labels, inside, strict=True):
        slope = derivative(_piece(fit.model.tree, {**fit.params, x: place}), x)
        if slope.names and x not in slope.names:
            found[label] = to_text(slope)
    return found


def _piece(tree: Node, values: Mapping[str, float]) -> Node:
    """The smooth formula that holds at these values."""

    def step(node: Node, args: list[Node]) -> Node:
        if node.op in COMPARISONS:
            return number(float(evaluate(node, values)))
        if node.op == "if":
            return args[1] if evaluate(args[0], values) else args[2]
        if node.op == "abs":
            return negate(args[0]) if evaluate(args[0], values) < 0 else args[0]
        if node.op in ("min", "max"):
            return args[0] if evaluate(node, values) == evaluate(args[0], values) else args[1]
        return apply(node.op, *args) if args else node

    return simplify(fold(tree, step), {})
