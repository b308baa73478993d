"""Why a model cannot be fitted to some points, with the cause and the rows."""

from typing import Any

import numpy as np

from fitcore.data.points import Points
from fitcore.fitting.model import Model
from fitcore.formula import Node, Program, fold, to_text, walk
from fitcore.solvers.problem import Problem
from fitcore.solvers.stiff import relaxed
from fitcore.text import DataError, FitError, name_rows, sentences, tr, tr_n

# A point acts as an equality constraint if it is this many times as precise as the next.
_CONSTRAINING = 1e4
# Two constraints are too close within this share of the range of x.
_CLOSE = 1e-3


def refuse_too_few(problem: Problem) -> None:
    needed = len(problem.free)
    if len(problem) < needed:
        raise DataError(
            tr_n(
                "This model has {needed} parameters and there is only {n} point. "
                "Add points or choose a simpler model.",
                "This model has {needed} parameters and there are only {n} points. "
                "Add points or choose a simpler model.",
                len(problem),
                needed=needed,
            )
        )
    if len(problem.x) != 1:
        return
    ((name, x),) = problem.x.items()
    if len(set(x[:200].tolist())) >= needed or (distinct := len(np.unique(x))) >= needed:
        return
    if distinct == 1:
        fact = tr(
            "All {name} values are equal, and this model needs at least {needed} different ones.",
            name=name,
            needed=needed,
        )
    else:
        fact = tr(
            "{name} takes only {distinct} values, and this model needs at least "
            "{needed} different ones.",
            name=name,
            distinct=distinct,
            needed=needed,
        )
    raise DataError(
        sentences(
            fact, tr("Add points at other values of {name}, or choose a simpler model.", name=name)
        )
    )


def refuse_close_constraints(problem: Problem, points: Points) -> None:
    """Two constraints close together would set the curve's slope by their rounding errors."""
    if not problem.stiff or not problem.x or problem.sqrt_weights is None:
        return
    heavy = np.flatnonzero(relaxed(problem, _CONSTRAINING).weigh(1.0) < problem.sqrt_weights)
    places = np.array([x[heavy] / (np.ptp(x) or 1) for x in problem.x.values()])
    order = np.lexsort(places)
    gaps = np.abs(np.diff(places[:, order])).max(axis=0)
    if len(close := np.flatnonzero((gaps > 0) & (gaps < _CLOSE))):
        rows = sorted(points.rows[heavy[order[close[0] : close[0] + 2]]].tolist())
        raise DataError(
            tr(
                "The points in {rows} are very close together, and their weights are so "
                "large that the curve must pass through both. Rounding error would decide "
                "the fit. Keep one of them, or give them larger uncertainties.",
                rows=name_rows(rows),
            ),
            tuple(rows),
        )


def never_finite(model: Model) -> FitError:
    return FitError(
        tr(
            "No parameter values were found that make {formula} finite at every point. "
            "Check the formula against the range of x, give a start, or change the units "
            "so that x and y are nearer 1.",
            formula=model.formula,
        )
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
            raise FitError(
                tr("{part} is not a finite number. Correct the formula.", part=to_text(node))
            )
        first = np.argmax(bad)
        where = ", ".join(f"{name} = {problem.x[name][first]:g}" for name in sorted(part.names))
        rows = tuple(points.rows[bad].tolist())
        raise DataError(
            tr(
                "{part} is undefined or infinite at {where}, in {rows}. "
                "Leave out such points or choose another model.",
                part=to_text(node),
                where=where,
                rows=name_rows(rows),
            ),
            rows,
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
