"""Why a model cannot be fitted to some points, with the cause and the rows."""

from typing import Any

import numpy as np

from fitcore.data.points import Points, refuse_rows
from fitcore.formula import Node, Program, fold, to_text, walk
from fitcore.solvers.problem import Problem
from fitcore.text.errors import DataError, FitError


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
