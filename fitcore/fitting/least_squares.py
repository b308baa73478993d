"""From a model and points to the solver's problem, and from its answer to a Fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fitcore.arrays import quiet
from fitcore.data.points import Points
from fitcore.fitting.findings import clearly_sound, examine
from fitcore.fitting.model import Model
from fitcore.fitting.options import FitOptions, Values
from fitcore.fitting.refusals import (
    never_finite,
    refuse_close_constraints,
    refuse_too_few,
    refuse_undefined,
)
from fitcore.fitting.result import Fit
from fitcore.solvers.batch import solve_many
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem, fix_params
from fitcore.solvers.solve import READABLE, REPRESENTABLE, solve
from fitcore.text import FitError, Note, tr


@quiet
def least_squares(model: Model, points: Points, options: FitOptions) -> Fit:
    """The least weighted sum of squares in y. The options are already checked."""
    held = dict(options.fixed)
    problem = free_problem(model, points, options)
    refuse_too_few(problem)
    refuse_close_constraints(problem, points)
    try:
        answer = solve(problem, options.start, READABLE if model.entry else REPRESENTABLE)
    except FloatingPointError:
        refuse_undefined(problem, points)
        raise never_finite(model) from None
    if np.isinf(answer.solution.cost):
        raise FitError(
            tr(
                "{formula} lies so far from the points that its sum of squares overflows. "
                "Check the formula, any fixed values and bounds, and the size of any sigma.",
                formula=model.formula,
            )
        )

    notes = list(points.notes)
    if answer.move is not None:
        model = replace(model, tree=answer.move.applied(model.tree, held))
        notes.append(origin_note(model))
    if answer.solution.rank == len(points) and not points.known_sigma:
        text = tr("There are as many parameters as points, so the errors are undefined.")
        notes.append(Note("no freedom", text))
    result = Fit(model, points, answer.problem, answer.solution, held | dict(answer.held), options)
    return replace(result, notes=tuple(notes), findings=examine(result))


@quiet
def least_squares_many(
    model: Model, groups: Sequence[Points], options: FitOptions
) -> list[Fit | FitError]:
    """`least_squares` for each set of points, with the refusal in the place of any that fails.

    Sets that are alike are solved together, which is far quicker and gives the same fits.
    """
    results: dict[int, Fit | FitError] = dict(_together(model, groups, options))
    for i, points in enumerate(groups):
        try:
            results[i] = results.get(i) or least_squares(model, points, options)
        except FitError as error:
            results[i] = error
    return [results[i] for i in range(len(groups))]


def _together(
    model: Model, groups: Sequence[Points], options: FitOptions
) -> Iterator[tuple[int, Fit]]:
    """The fits that a batch settles, and in which nothing is in doubt, with their places."""
    if not groups or options.start or options.bounds:
        return
    problems = [build_problem(model, points) for points in groups]
    if options.fixed:
        first = fix_params(problems[0], dict(options.fixed))
        problems = [replace(problem, tree=first.tree, free=first.free) for problem in problems]
    known_sigma = any(points.known_sigma for points in groups)
    for settled in solve_many(problems):
        if not (places := settled.places.tolist()):
            continue
        sound = clearly_sound([problems[i] for i in places], settled, known_sigma)
        for i, solution, plain in zip(places, settled.solutions, sound.tolist(), strict=True):
            if plain:
                points, held = groups[i], options.fixed
                yield i, Fit(model, points, problems[i], solution, held, options, points.notes)


def build_problem(model: Model, points: Points) -> Problem:
    """The least-squares problem that a model and points make."""
    x = {name: points.x[column] for name, column in model.predictors.items()}
    root = None if points.weights is None else np.sqrt(points.weights)
    one_sign = bool(model.entry and model.entry.family and model.entry.family.peaks)
    return Problem(model.tree, model.params, x, points.y, root, one_sign=one_sign)


def free_problem(model: Model, points: Points, options: FitOptions) -> Problem:
    """The problem in the parameters that are not fixed, with their bounds."""
    problem = replace(build_problem(model, points), bounds=options.limits)
    return fix_params(problem, dict(options.fixed))


def origin_note(moved: Model) -> Note:
    text = tr("x is far from zero, so the origin was moved: {formula}.", formula=moved.formula)
    return Note("origin", text)


@quiet
def evaluate_at(model: Model, points: Points, values: Values, options: FitOptions) -> Fit:
    """The scores of parameters that were estimated some other way, as on log y."""
    problem = build_problem(model, points)
    try:
        solution = replace(polish(problem, values, steps=0), drift={})
    except FloatingPointError:
        raise never_finite(model) from None
    return Fit(model, points, problem, solution, {}, options, points.notes)
