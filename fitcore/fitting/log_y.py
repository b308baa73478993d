"""The exponential and the power as spreadsheets fit them: a straight line through ln y."""

import math
from dataclasses import replace

import numpy as np

from fitcore.arrays import quiet
from fitcore.data.points import Points, refuse_rows
from fitcore.fitting.least_squares import build_problem, evaluate_at, least_squares, origin_note
from fitcore.fitting.model import Model
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.formula import apply, derivative, simplify, symbol
from fitcore.solvers.origin import move_origin
from fitcore.solvers.solve import READABLE, REPRESENTABLE
from fitcore.text import FitError, Note, sentences, tr

LOG_Y_MODELS = ("exponential", "power")


@quiet
def fit_on_log_y(model: Model, points: Points, options: FitOptions) -> Fit:
    """Fit `exponential` or `power` by least squares on ln y, with no weights, and score it on y."""
    if options.bounds or options.fixed:
        raise FitError(tr("log_y cannot be combined with bounds or fixed. Fit on y itself."))
    if model.entry is None or model.entry.name not in LOG_Y_MODELS:
        raise FitError(
            tr("Only 'exponential' and 'power' can be fitted on log y. Fit this one on y.")
        )
    advice = tr("It has no logarithm: fit on y itself, or leave out such points.")
    refuse_rows(points.rows[points.y <= 0], tr("y is zero or negative"), advice)
    if model.entry.name == "power":
        x = points.x[model.predictors["x"]]
        refuse_rows(points.rows[x <= 0], tr("x is zero or negative"), advice)

    logged = replace(points, y=np.log(points.y), weights=None, known_sigma=False)
    line, notes = _line(model, logged), [*points.notes, _explanation(points)]
    if move := move_origin(build_problem(model, points), []):
        moved = replace(model, tree=move.applied(model.tree))
        other = _line(moved, logged)
        if abs(line.params["a"] - other.params["a"]) > math.log(READABLE):
            model, line = moved, other
            notes.append(origin_note(model))
    if abs(line.params["a"]) > math.log(REPRESENTABLE):
        raise FitError(
            tr(
                "x is too far from zero for {formula}: a would be too extreme to compute. "
                "Count x from a nearer origin.",
                formula=model.formula,
            )
        )
    values = {"a": float(np.exp(line.params["a"])), "b": line.params["b"]}
    return replace(evaluate_at(model, points, values, options), notes=tuple(notes), log_line=line)


def _line(model: Model, logged: Points) -> Fit:
    """The fit of `a + b*u`, where the model is `exp(a)*exp(b*u)`."""
    u = simplify(derivative(model.tree, "b"), {"a": 1.0, "b": 0.0})
    tree = apply("+", symbol("a"), apply("*", symbol("b"), u))
    return least_squares(replace(model, tree=tree, entry=None), logged, FitOptions())


def _explanation(points: Points) -> Note:
    text = tr(
        "A fit on log y, as Excel and calculators make it, keeps the relative misses "
        "small, so its sum of squares in y is not the least possible."
    )
    ignored = "" if points.weights is None else tr("It takes no account of the uncertainties.")
    return Note("log y", sentences(text, ignored))
