"""Cross-validation: how far a model misses points that it was not fitted to.

A linear model's refits have a closed form. A nonlinear model's start from the full fit; with many
points each is so near it that one Gauss-Newton step, which is the same closed form, reaches it.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, Index, quiet
from fitcore.fitting.least_squares import free_problem
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.methods import make_objective
from fitcore.fitting.minimise import SINGULAR, TINY, minimise
from fitcore.fitting.objectives import Objective, Robust
from fitcore.fitting.result import Fit
from fitcore.formula import evaluate
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem
from fitcore.solvers.refits import refit_many
from fitcore.solvers.stiff import relaxed
from fitcore.text import tr
from fitcore.text.errors import FitError
from fitcore.text.notes import name_rows

# With more points than this, each refit is within a step or two of the whole fit.
MAX_REFITTED = 5000
# When the other points hold less than this share of some direction, the closed form cancels.
_CANCELS = 1e-6
_REFIT_TOLERANCE = 1e-12


class Validation(NamedTuple):
    """The root mean square miss and the mean absolute miss, weighted if the fit is.

    `reason` says why they are undefined.
    """

    rmse: float = math.nan
    mae: float = math.nan
    reason: str = ""


@quiet
def cross_validate(fit: Fit, folds: Sequence[Index]) -> Validation:
    if fit.dof < 1 or fit.n < 2:
        return Validation(reason=tr("With one point left out, too few remain to fit the model."))
    misses = weighted(fit, _misses(fit, folds)) if fit.plain else _by_method(fit, folds)
    if len(lost := fit.points.rows[~np.isfinite(misses)]):
        if len(folds) < fit.n:
            return Validation(reason=tr("The model cannot predict some points from the others."))
        rows = name_rows(lost.tolist())
        return Validation(
            reason=tr("The model cannot predict {rows} from the other points.", rows=rows)
        )
    sizes = np.abs(misses)
    largest = float(sizes.max()) or 1.0
    return Validation(largest * math.sqrt(np.mean((sizes / largest) ** 2)), float(sizes.mean()))


def weighted(fit: Fit, misses: Array) -> Array:
    """Misses in y, each times the root of its point's weight over the mean weight."""
    weights = fit.points.weights
    return misses if weights is None else misses * np.sqrt(weights / weights.mean())


def _misses(fit: Fit, folds: Sequence[Index]) -> Array:
    """Each y, less its prediction from the points outside its fold."""
    if fit.log_line:
        return -fit.points.y * np.expm1(-_misses(fit.log_line, folds))
    problem = free_problem(fit.model, fit.points, fit.options)
    linear = problem.linear
    if not linear and fit.n <= MAX_REFITTED:
        return _by_iteration(fit, problem, folds)
    if not fit.rank and not fit.options.bounds:
        return fit.residuals
    misses = (
        np.full(fit.n, np.nan) if linear and fit.options.bounds else _by_closed_form(fit, folds)
    )
    for fold in folds if linear and np.isnan(misses).any() else ():
        if np.isnan(misses[fold[0]]):
            misses[fold] = _by_refit(fit, fold)
    return misses


def _by_closed_form(fit: Fit, folds: Sequence[Index]) -> Array:
    """NaN for a fold without which the curve is all but undetermined."""
    if len(folds) == fit.n:
        rest = 1 - fit.leverage
        return np.where(rest > _CANCELS, fit.residuals / rest, np.nan)
    misses = np.full(fit.n, np.nan)
    for fold in folds:
        part = fit.problem.take(fold)
        slopes = np.hstack([fit.whitened(block.x, len(block)).T for block in part.blocks()])
        residuals = fit.residuals[fold]
        weighted = part.weigh(slopes)
        rest = np.eye(fit.rank) - weighted @ weighted.T
        if np.isfinite(rest).all() and np.linalg.eigvalsh(rest).min(initial=1) > _CANCELS:
            step = np.linalg.solve(rest, weighted @ part.weigh(residuals))
            misses[fold] = residuals + step @ slopes
    return misses


def _by_refit(fit: Fit, fold: Index) -> Array | float:
    others = np.ones(fit.n, dtype=bool)
    others[fold] = False
    try:
        refit = fit.refit_points(fit.points.take(others))
    except FitError:
        return math.nan
    if len(refit.tangled) > len(fit.tangled):
        return math.nan
    left = fit.points.take(fold)
    return left.y - refit.predict(left.x)


def _by_iteration(fit: Fit, problem: Problem, folds: Sequence[Index]) -> Array:
    fold_of = np.empty(fit.n, dtype=np.intp)
    for number, fold in enumerate(folds):
        fold_of[fold] = number
    # In the order of the folds, so that even a refit that runs off is the same in any row order.
    order = np.lexsort([problem.y, *problem.x.values(), fold_of])
    problem, fold_of = problem.take(order), fold_of[order]
    kept = fold_of != np.arange(len(folds))[:, None]
    roots = relaxed(problem).weigh(kept.astype(float))
    found = refit_many(replace(problem, sqrt_weights=roots), fit.params)
    for number, rows in enumerate(kept if problem.stiff and not fit.findings else ()):
        # The shared steps stall under stiff weights, so each refit is finished by itself.
        start = {name: estimates[number] for name, estimates in found.items()}
        with suppress(FloatingPointError):
            for name, value in polish(problem.take(np.flatnonzero(rows)), start).values.items():
                found[name][number] = value
    values = {name: estimates[fold_of] for name, estimates in found.items()}
    predicted = evaluate(problem.tree, {**problem.x, **values})
    predicted[_places(problem, kept)[fold_of] < fit.rank] = np.nan
    misses = np.empty(fit.n)
    misses[order] = problem.y - predicted
    return misses


def _places(problem: Problem, kept: NDArray[np.bool_]) -> Index:
    """How many different values of x each refit has."""
    place = np.zeros(len(problem), dtype=np.intp)
    for x in problem.x.values():
        ranks = np.unique(x, return_inverse=True)[1]
        place = np.unique(place * len(x) + ranks, return_inverse=True)[1]
    return np.array([np.count_nonzero(np.bincount(place[row])) for row in kept])


def _by_method(fit: Fit, folds: Sequence[Index]) -> Array:
    """Each point's miss on the method's own scale, or NaN if the other folds cannot predict it.

    That is the deviance residual for uneven scatter, the distance in sigmas for errors in x, and
    otherwise the miss in y, times the root of the point's weight over the mean weight. Each refit
    starts from the fit, and a robust one keeps its scale.
    """
    if joint := fit.joint:
        return _by_method(joint.fit, [fold + joint.rows.start for fold in folds])[joint.rows]
    problem, values = free_problem(fit.model, fit.points, fit.options), fit.params
    if problem.linear and not fit.options.bounds:
        values = dict(fit.stable_curve.params)
        problem = replace(problem, tree=fit.stable_curve.tree, free=tuple(values))
    scored = objective = make_objective(fit.model, fit.points, fit.options, problem)
    if rho := LOSSES[fit.options.loss].rho:
        objective = Robust(problem, rho, fit.scale)
    kept = np.ones((len(folds), fit.n), dtype=bool)
    for row, fold in enumerate(folds):
        kept[row, fold] = False
    theta = np.tile([values[name] for name in problem.free], (len(folds), 1)).astype(float)
    if isinstance(objective, Robust) and objective.rho.corner:
        # Reweighting cannot leave a corner, so it starts from least squares under mild weights.
        mild = problem.weigh(np.sqrt(np.asarray(fit.robust_weights)))
        theta = minimise(
            Objective(replace(problem, sqrt_weights=mild), kept=kept), theta, steps=2
        ).theta
    steps = 60 if fit.n <= MAX_REFITTED else 2
    at = minimise(replace(objective, kept=kept), theta, steps=steps, tolerance=_REFIT_TOLERANCE)

    misses = np.full(fit.n, np.nan)
    slopes = at.upper[:, :, :-1]
    sizes = np.maximum(np.hypot.reduce(slopes, axis=1, keepdims=True, initial=0), TINY)
    ranks = np.sum(np.linalg.svd(slopes / sizes, compute_uv=False) > SINGULAR, axis=1)
    for row, fold in enumerate(folds):
        if ranks[row] >= fit.rank:
            terms = scored.terms(at.theta[row, None], fold)
            misses[fold] = (np.sign(terms.residuals) * np.sqrt(np.maximum(terms.costs, 0)))[0]
    weights = fit.points.weights
    return misses if weights is None or fit.points.sigma_x else misses / np.sqrt(weights.mean())
