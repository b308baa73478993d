"""Fits by anything but plain least squares: uneven scatter, errors in x, and robust losses.

Each starts from the least-squares search, so none needs starting values. Each ends as the
weighted least-squares problem that matches it at the solution, which gives its errors and bands.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.data.points import Points
from fitcore.fitting.estimate import Estimate
from fitcore.fitting.findings import examine
from fitcore.fitting.least_squares import free_problem, least_squares
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.minimise import CONVERGED, minimise
from fitcore.fitting.model import Model
from fitcore.fitting.objectives import Deviance, Objective, Orthogonal, Robust
from fitcore.fitting.options import FitOptions, Values
from fitcore.fitting.refusals import never_finite
from fitcore.fitting.result import Fit
from fitcore.fitting.robust import Solver, least_scale, robust_objective, to_corner
from fitcore.fitting.scatter import SCATTERS
from fitcore.solvers.linear import solve_linear
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem, fix_params
from fitcore.solvers.sampling import MEDIUM_SAMPLE
from fitcore.solvers.solve import REPRESENTABLE, solve
from fitcore.text import DataError, FitError, Note, name_rows, tr

_SPARE_POINTS = 3
# With many points, a fit ends within this share of one point's cost from its minimum.
_NEAR_ENOUGH = 1e-6
# Weights this many times lighter than the heaviest count for nothing, in a search or a robust fit.
_NEGLIGIBLE = 1e6


def is_plain(points: Points, options: FitOptions) -> bool:
    """Whether the fit is ordinary weighted least squares in y."""
    return options.scatter == "even" and options.loss == "squares" and not points.sigma_x


def check_method(points: Points, options: FitOptions) -> None:
    """Refuse options that cannot be combined, and points that the method cannot describe."""
    family = SCATTERS[options.scatter].family
    scatter = f"scatter='{options.scatter}'"
    chosen = [
        *(["log_y"] if options.log_y else []),
        *([f"loss='{options.loss}'"] if LOSSES[options.loss].rho else []),
        *([scatter] if family else []),
        *(["sigma_x"] if points.sigma_x else []),
    ]
    if len(chosen) > 1:
        raise FitError(
            tr(
                "{first} cannot be combined with {second}. Choose one of them.",
                first=chosen[0],
                second=chosen[1],
            )
        )
    if points.sigma_x and not points.known_sigma:
        raise FitError(
            tr(
                "sigma_x needs sigma: an uncertainty in x can only be weighed against one in "
                "y. Give both, or neither."
            )
        )
    if family:
        weighted = family.known_scale and points.weights is not None and not points.averaged
        if points.known_sigma or weighted:
            raise FitError(
                tr(
                    "{scatter} cannot be combined with {option}: each says how uncertain y is. "
                    "Choose one.",
                    scatter=scatter,
                    option="sigma" if points.known_sigma else "weights",
                )
            )
        family.check(points)


@quiet
def fit_by_method(model: Model, points: Points, options: FitOptions) -> Fit:
    """The options and points are already checked."""
    rough = points
    if family := SCATTERS[options.scatter].family:
        variance = family.variance(np.abs(points.y) + (0.5 if family.known_scale else 0))
        rough = replace(
            points, weights=(1 if points.weights is None else points.weights) / variance
        )
    first = least_squares(model, rough, options)
    problem = free_problem(first.model, points, options)
    seeds: list[Values] = [first.params]
    if options.start:
        seeds.append(first.params | dict(options.start))
    if problem.linear and not problem.bounds:
        # The centred form stays well conditioned where powers of x would cancel.
        centred = first.stable_curve
        problem = replace(problem, tree=centred.tree, free=tuple(centred.params))
        seeds = [centred.params]
    fit = _fitted(first.model, points, options, problem, seeds, _search)
    kept = [note for note in first.notes if note.kind != "no freedom" or not fit.known_scale]
    return replace(fit, notes=(*kept, *fit.notes[len(points.notes) :]))


@quiet
def fit_from(model: Model, points: Points, options: FitOptions, seeds: Sequence[Values]) -> Fit:
    """The best fit that these starts lead to, by any method, with no search."""
    problem = free_problem(model, points, options)
    return _fitted(model, points, options, problem, seeds, partial(_rows, seeds=[]))


@quiet
def fit_at(model: Model, points: Points, options: FitOptions, values: Values, scale: float) -> Fit:
    """The Fit whose minimum is known to lie at these values. A robust loss takes `scale`."""
    problem, rho = free_problem(model, points, options), LOSSES[options.loss].rho
    objective = (
        Robust(problem, rho, scale) if rho else make_objective(model, points, options, problem)
    )
    return _finish(model, points, options, objective, _rows(problem, [values])[0])


def make_objective(
    model: Model, points: Points, options: FitOptions, problem: Problem
) -> Objective:
    """What the options ask to minimise, unless that is a robust loss, which needs its scale."""
    if family := SCATTERS[options.scatter].family:
        return Deviance(problem, family, -1.0 if points.y[0] < 0 else 1.0)
    uncertain = {
        s: points.sigma_x[c] ** 2 for s, c in model.predictors.items() if c in points.sigma_x
    }
    return Orthogonal(problem, uncertain) if uncertain else Objective(problem)


def _rows(problem: Problem, seeds: Sequence[Values]) -> Array:
    rows = [[seed[name] for name in problem.free] for seed in seeds]
    return np.array(rows, dtype=float).reshape(len(seeds), len(problem.free))


def _search(problem: Problem) -> Array:
    with suppress(FloatingPointError, FitError):
        if len(problem) >= len(problem.free):
            answer = solve(problem, {}, REPRESENTABLE)
            if answer.move is None:
                return _rows(problem, [{**answer.held, **answer.solution.values}])
    return _rows(problem, [])


def _fitted(
    model: Model,
    points: Points,
    options: FitOptions,
    problem: Problem,
    seeds: Sequence[Values],
    search: Solver,
) -> Fit:
    theta = _rows(problem, seeds)
    tolerance = CONVERGED if len(problem) <= MEDIUM_SAMPLE else _NEAR_ENOUGH / len(problem)
    if rho := LOSSES[options.loss].rho:
        if len(problem) < len(problem.free) + _SPARE_POINTS:
            raise DataError(
                tr(
                    "loss='{loss}' needs at least {count} points to tell an outlier from "
                    "this model's curve. Add points, or use least squares.",
                    loss=options.loss,
                    count=len(problem.free) + _SPARE_POINTS,
                )
            )
        loss, theta = robust_objective(problem, rho, theta, search)
        at = minimise(loss, theta, steps=50 if rho.corner else 200, tolerance=tolerance)
        best = to_corner(loss, at.best) if rho.corner else at.best
        return _finish(model, points, options, loss, best)

    smooth = make_objective(model, points, options, problem)
    few = smooth.take(slice(None, None, len(problem) // MEDIUM_SAMPLE + 1))
    at = minimise(few, theta)
    if problem.free and (not problem.linear or isinstance(few, Orthogonal)):
        # Under the method's own weights, or under none, the search may prefer another valley.
        weights = np.broadcast_to(few.terms(at.best[None]).weights, (1, len(few.problem)))[0]
        roots = np.sqrt(np.minimum(weights, _NEGLIGIBLE * np.median(weights)))
        rivals = [replace(few.problem, sqrt_weights=roots)]
        rivals += [few.problem] if isinstance(few, Deviance) else []
        at = minimise(few, np.vstack([at.best, *map(search, rivals)]))
    if len(few.problem) < len(problem):
        at = minimise(smooth, at.best[None], tolerance=tolerance)
    return _finish(model, points, options, smooth, at.best)


def _finish(
    model: Model, points: Points, options: FitOptions, objective: Objective, theta: Array
) -> Fit:
    """The Fit at the minimum, with the errors of the least-squares problem that matches it."""
    count, values = len(points), dict(zip(objective.problem.free, theta.tolist(), strict=True))
    terms = objective.terms(theta[None])
    costs, weights, residuals, curve = (np.broadcast_to(part, (1, count))[0] for part in terms[:4])
    if not np.isfinite(costs).all():
        raise never_finite(model)
    problem = free_problem(model, points, options)
    held = {name: values[name] for name, ends in problem.bounds.items() if values[name] in ends}
    problem = fix_params(problem, held)
    x = {name: np.broadcast_to(place, (1, count))[0] for name, place in terms.x.items()}
    estimate = Estimate(x, weights, costs)
    if isinstance(objective, Robust):
        estimate = _robust_estimate(objective, estimate, residuals, len(problem.free))
        chi2 = float(np.sum(problem.weigh(residuals) ** 2))
        residuals = residuals * (not objective.rho.corner)
    else:
        problem = replace(problem, sqrt_weights=np.sqrt(weights))
        chi2 = float(weights @ residuals**2 if isinstance(objective, Deviance) else costs.sum())
    if isinstance(objective, Deviance):
        y, mu = np.abs(points.y), objective.means(points.y, curve)
        trials = np.ones(count) if points.weights is None else points.weights
        estimate = replace(estimate, loglik=objective.family.loglik(y, mu, trials))

    information = estimate.information
    least = information.max() / _NEGLIGIBLE if isinstance(objective, Robust) else 0
    y = curve if problem.linear else curve + residuals
    matching = replace(problem, x=x, y=y, sqrt_weights=np.sqrt(information))
    matching = matching.take(np.flatnonzero(information > least))
    exact_form = problem.linear and not problem.bounds
    try:
        solution = solve_linear(matching) if exact_form else polish(matching, values, steps=0)
    except FloatingPointError:
        raise never_finite(model) from None
    fit = Fit(
        model,
        points,
        problem,
        replace(solution, cost=chi2),
        {**options.fixed, **held},
        options,
        points.notes,
        estimate=None if is_plain(points, options) else estimate,
    )
    if fit.plain:
        fit = replace(fit, problem=replace(problem, sqrt_weights=objective.problem.sqrt_weights))
    return replace(
        fit,
        notes=(*points.notes, *method_notes(fit)),
        findings=(*examine(fit), *_findings(fit, objective)),
    )


def _robust_estimate(
    objective: Robust, estimate: Estimate, residuals: Array, rank: int
) -> Estimate:
    problem, scale = objective.problem, float(objective.scale)
    u = problem.weigh(residuals) / scale
    information = objective.rho.information(u, rank)
    if not np.isfinite(information).all():  # The residuals that count are all zero.
        information = np.minimum(objective.rho.weight(u), 1)
    return replace(
        estimate,
        information=information * problem.weigh(1.0) ** 2,
        scale=scale,
        robust_weights=np.minimum(objective.rho.weight(u), 1),
    )


def method_notes(fit: Fit) -> list[Note]:
    """What a robust fit set aside."""
    notes = []
    if rows := tuple(fit.points.rows[fit.discounted].tolist()):
        text = tr("Discounted {rows} as far from the curve.", rows=name_rows(rows))
        notes.append(Note("discounted", text, rows))
    if fit.points.known_sigma and not fit.known_scale:
        text = tr("The uncertainties set only the relative weights. The scatter sets the errors.")
        notes.append(Note("relative sigma", text))
    return notes


def _findings(fit: Fit, objective: Objective) -> list[Note]:
    if (
        isinstance(objective, Robust)
        and not fit.exact
        and fit.scale <= 2 * least_scale(fit.problem)
    ):
        text = tr(
            "Over half of the points lie exactly on the curve, so the rest were "
            "discounted and the errors are zero. If y is coarsely rounded, use least "
            "squares."
        )
        return [Note("no scatter", text)]
    if isinstance(objective, Deviance):
        floored = objective.means(fit.points.y, fit.fitted) > objective.sign * fit.fitted
        if floored.any() and np.sum(fit.leverage[floored]) > 0.5:
            rows = tuple(fit.points.rows[floored].tolist())
            text = tr(
                "The curve falls to zero in {rows}, and can go no lower. Trust the "
                "intervals rather than the standard errors, or use a model that stays "
                "above zero.",
                rows=name_rows(rows),
            )
            return [Note("at zero", text, rows)]
    return []
