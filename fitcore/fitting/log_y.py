"""The exponential and the power as spreadsheets fit them: a straight line through ln y."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.data.points import Points, refuse_rows
from fitcore.fitting.estimation import build_problem, evaluate_at, fit_points
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.result import Fit, Interval
from fitcore.formula import apply, derivative, simplify, symbol
from fitcore.solvers.origin import move_origin
from fitcore.solvers.solve import READABLE, REPRESENTABLE
from fitcore.text.errors import FitError
from fitcore.text.notes import Note

LOG_Y_MODELS = ("exponential", "power")


@dataclass(frozen=True, eq=False, repr=False)
class LogFit(Fit):
    """Scored on y like any fit. Its uncertainties are those of `line`, the fit to ln y."""

    line: Fit = field(kw_only=True)

    @cached_property
    def covariance_root(self) -> Array:
        return np.asarray(np.diag([self.params["a"], 1.0]) @ self.line.covariance_root)

    @property
    def t_dof(self) -> float:
        return self.line.t_dof

    @quiet
    def interval(
        self,
        x: Any,
        kind: Literal["confidence", "prediction"] = "confidence",
        level: float = 0.95,
        *,
        sigma: Any = None,
        weights: Any = None,
    ) -> Interval:
        return Interval(*np.exp(self.line.interval(x, kind, level)))


@quiet
def fit_on_log_y(model: Model | str, points: Points) -> LogFit:
    """Fit `exponential` or `power` by least squares on ln y, with no weights, and score it on y."""
    if isinstance(model, str):
        model = make_model(model, list(points.x))
    if model.entry is None or model.entry.name not in LOG_Y_MODELS:
        raise FitError("Only 'exponential' and 'power' can be fitted on log y. Fit this one on y.")
    advice = "It has no logarithm: fit on y itself, or leave out such points."
    refuse_rows(points.rows[points.y <= 0], "y is zero or negative", advice)
    if model.entry.name == "power":
        x = points.x[model.predictors["x"]]
        refuse_rows(points.rows[x <= 0], "x is zero or negative", advice)

    logged = replace(points, y=np.log(points.y), weights=None, known_sigma=False)
    line, notes = _line(model, logged), [*points.notes, _explanation(points)]
    if move := move_origin(build_problem(model, points), []):
        moved = replace(model, tree=move.applied(model.tree))
        other = _line(moved, logged)
        if abs(line.params["a"] - other.params["a"]) > math.log(READABLE):
            model, line = moved, other
            notes.append(Note("origin", f"The origin of x was moved: {model.formula}."))
    if abs(line.params["a"]) > math.log(REPRESENTABLE):
        raise FitError(
            f"x is too far from zero for {model.formula}: a would be too extreme to compute. "
            "Count x from a nearer origin."
        )
    scored = evaluate_at(
        model, points, {"a": float(np.exp(line.params["a"])), "b": line.params["b"]}
    )
    return LogFit(model, points, scored.problem, scored.solution, {}, {}, {}, (*notes,), line=line)


def _line(model: Model, logged: Points) -> Fit:
    """The fit of `a + b*u`, where the model is `exp(a)*exp(b*u)`."""
    u = simplify(derivative(model.tree, "b"), {"a": 1.0, "b": 0.0})
    tree = apply("+", symbol("a"), apply("*", symbol("b"), u))
    return fit_points(replace(model, tree=tree, entry=None), logged)


def _explanation(points: Points) -> Note:
    ignored = "" if points.weights is None else " It takes no account of the uncertainties."
    return Note(
        "log y",
        "A fit on log y, as Excel and calculators make it, keeps the relative misses small, so "
        f"its sum of squares in y is not the least possible.{ignored}",
    )
