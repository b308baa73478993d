"""`fit`: a model and points in; a Fit, or a refusal that names the cause, out."""

from dataclasses import replace
from typing import Any

import numpy as np

from fitcore.arrays import quiet
from fitcore.data.points import Points, columns_of, make_points
from fitcore.fitting.findings import examine
from fitcore.fitting.model import Model, make_model
from fitcore.fitting.options import Limits, Values, read_options
from fitcore.fitting.refusals import refuse_too_few, refuse_undefined
from fitcore.fitting.result import Fit
from fitcore.solvers.linear import fix_params
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem
from fitcore.solvers.solve import READABLE, REPRESENTABLE, solve
from fitcore.text.errors import FitError
from fitcore.text.notes import Note


def fit(
    model: str,
    x: Any,
    y: Any,
    *,
    sigma: Any = None,
    weights: Any = None,
    start: Values | None = None,
    bounds: Limits | None = None,
    fixed: Values | None = None,
) -> Fit:
    """Fit a formula, or a catalogue model by name, by least squares. No start is needed.

    `sigma` gives known standard deviations of y, and `weights` relative values of 1/variance.
    `start`, `bounds` (pairs, with None for no limit) and `fixed` go by parameter name.
    """
    columns = columns_of(x)
    bound = make_model(model, list(columns))
    used = {name: columns[name] for name in bound.predictors.values()}
    points = make_points(used or dict([*columns.items()][:1]), y, sigma=sigma, weights=weights)
    return fit_points(bound, points, start=start, bounds=bounds, fixed=fixed)


@quiet
def fit_points(
    model: Model | str,
    points: Points,
    *,
    start: Values | None = None,
    bounds: Limits | None = None,
    fixed: Values | None = None,
) -> Fit:
    """`fit`, for points that are already checked, so that several models can share them."""
    if isinstance(model, str):
        model = make_model(model, list(points.x))
    starts, limits, held = read_options(model, start, bounds, fixed)
    problem = fix_params(replace(build_problem(model, points), bounds=limits), held)
    refuse_too_few(problem)
    try:
        answer = solve(problem, starts, READABLE if model.entry else REPRESENTABLE)
    except FloatingPointError:
        refuse_undefined(problem, points)
        raise FitError(
            f"No parameter values were found that make {model.formula} finite at every point. "
            "Check the formula against the range of x, give a start, or change the units so that "
            "x and y are nearer 1."
        ) from None
    if np.isinf(answer.solution.cost):
        raise FitError(
            f"{model.formula} lies so far from the points that its sum of squares overflows. "
            "Check the formula, any fixed values and bounds, and the size of any sigma."
        )

    notes = list(points.notes)
    if answer.move is not None:
        model = replace(model, tree=answer.move.applied(model.tree, held))
        notes.append(
            Note("origin", f"x is far from zero, so the origin was moved: {model.formula}.")
        )
    if answer.solution.rank == len(points) and not points.known_sigma:
        text = "There are as many parameters as points, so the errors are undefined."
        notes.append(Note("no freedom", text))
    result = Fit(
        model, points, answer.problem, answer.solution, held | dict(answer.held), held, limits
    )
    return replace(result, notes=tuple(notes), findings=examine(result))


def build_problem(model: Model, points: Points) -> Problem:
    """The least-squares problem that a model and points make."""
    x = {name: points.x[column] for name, column in model.predictors.items()}
    root = None if points.weights is None else np.sqrt(points.weights)
    return Problem(model.tree, model.params, x, points.y, root)


@quiet
def evaluate_at(model: Model, points: Points, values: Values) -> Fit:
    """The scores of parameters that were estimated some other way, as on log y."""
    problem = build_problem(model, points)
    try:
        solution = replace(polish(problem, values, steps=0), drift={})
    except FloatingPointError:
        raise FitError(f"{model.formula} is not finite at every point.") from None
    return Fit(model, points, problem, solution, {}, {}, {}, points.notes)
