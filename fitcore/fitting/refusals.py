"""Why a model cannot be fitted to some points, with the cause and the rows."""

from typing import Any

import numpy as np

from fitcore.data.points import Points, refuse_rows
from fitcore.formula import Node, Program, fold, to_text, walk
from fitcore.solvers.problem import Problem
from fitcore.solvers.stiff import tempered
from fitcore.text.errors import DataError, FitError
from fitcore.text.notes import name_rows

# A pin is this many times as precise as the next point. Two are too close within this share of the
# range of x.
_PIN, _CLOSE = 1e4, 1e-3


def refuse_too_few(problem: Problem) -> None:
    needed = len(problem.free)
    if len(problem) < needed:
        count = "is only 1 point" if len(problem) == 1 else f"are only {len(problem)} points"
        raise DataError(
            f"This model has {needed} parameters and there {count}. "
            "Add points or choose a simpler model."
        )
    if len(problem.x) != 1:
        return
    ((name, x),) = problem.x.items()
    if len(set(x[:200].tolist())) >= needed or (distinct := len(np.unique(x))) >= needed:
        return
    fact = f"{name} takes only {distinct} values"
    if distinct == 1:
        fact = f"All {name} values are equal"
    raise DataError(
        f"{fact}, and this model needs at least {needed} different ones. "
        f"Add points at other values of {name}, or choose a simpler model."
    )


def refuse_close_pins(problem: Problem, points: Points) -> None:
    """Two pins close together would set the curve's slope from the rounding of their values."""
    if not problem.stiff or not problem.x or problem.sqrt_weights is None:
        return
    pins = np.flatnonzero(tempered(problem, _PIN).weigh(1.0) < problem.sqrt_weights)
    places = np.array([x[pins] / (np.ptp(x) or 1) for x in problem.x.values()])
    order = np.lexsort(places)
    gaps = np.abs(np.diff(places[:, order])).max(axis=0)
    if len(close := np.flatnonzero((gaps > 0) & (gaps < _CLOSE))):
        rows = sorted(points.rows[pins[order[close[0] : close[0] + 2]]].tolist())
        raise DataError(
            f"The points in {name_rows(rows)} are very close together, and their weights are so "
            "large that the curve must pass through both. Rounding error would decide the fit. "
            "Keep one of them, or give them larger uncertainties.",
            tuple(rows),
        )


def refuse_undefined(problem: Problem, points: Points) -> None:
    """Name the innermost part that the data make undefined, whatever the parameters are."""
    # A condition may guard its branches, as in IF(x > 0, ln(x), 0).
    unguarded = fold(problem.tree, lambda n, inner: {n}.union(*inner[: 1 if n.op == "if" else 2]))
    for node in filter(unguarded.__contains__, walk(problem.tree)):
        part, bad = _undefined(node, problem)
        if not np.any(bad):
            continue
        if not part.names:
            raise FitError(f"{to_text(node)} is not a finite number. Correct the formula.")
        first = np.argmax(bad)
        where = ", ".join(f"{name} = {problem.x[name][first]:g}" for name in sorted(part.names))
        advice = "Leave out such points or choose another model."
        refuse_rows(
            points.rows[bad], f"{to_text(node)} is undefined or infinite at {where},", advice
        )


def _undefined(node: Node, problem: Problem) -> tuple[Node, Any]:
    """The part of a node that depends on the data alone, and the rows at which it is at fault."""

    def known(part: Node) -> bool:
        return part.names <= problem.x.keys()

    def value(part: Node) -> Any:
        return Program([part])(problem.x)[0]

    if known(node):
        return node, ~np.isfinite(value(node))
    if node.op == "/" and known(node.args[1]):
        return node.args[1], value(node.args[1]) == 0
    if node.op == "^" and known(node.args[0]):
        return node.args[0], value(node.args[0]) < 0
    return node, False
