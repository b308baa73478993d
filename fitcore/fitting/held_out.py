"""How far a fit misses each point when it is refitted without that point's fold, by any method."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, Index, quiet
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.methods import free_problem, make_objective
from fitcore.fitting.minimise import minimise
from fitcore.fitting.objectives import Objective, Robust
from fitcore.fitting.result import Fit

# With more points than this, each refit is within a step or two of the whole fit.
_REFITTED_ROWS = 5000


@quiet
def held_out(fit: Fit, folds: Sequence[Index]) -> Array:
    """Each point's miss on the method's own scale, or NaN if the other folds cannot predict it.

    That is the deviance residual for uneven scatter, the distance in sigmas for errors in x, and
    otherwise the miss in y, times the root of the point's weight over the mean weight. Each refit
    starts from the fit, and a robust one keeps its scale.
    """
    if joint := fit.joint:
        return held_out(joint.fit, [fold + joint.rows.start for fold in folds])[joint.rows]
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
    steps = 60 if fit.n <= _REFITTED_ROWS else 2
    at = minimise(replace(objective, kept=kept), theta, steps=steps, tolerance=1e-12)

    misses = np.full(fit.n, np.nan)
    slopes = at.upper[:, :, :-1]
    sizes = np.maximum(np.hypot.reduce(slopes, axis=1, keepdims=True, initial=0), 1e-290)
    ranks = np.sum(np.linalg.svd(slopes / sizes, compute_uv=False) > 1e-13, axis=1)
    for row, fold in enumerate(folds):
        if ranks[row] >= fit.rank:
            terms = scored.terms(at.theta[row, None], fold)
            misses[fold] = (np.sign(terms.residuals) * np.sqrt(np.maximum(terms.costs, 0)))[0]
    weights = fit.points.weights
    return misses if weights is None or fit.points.sigma_x else misses / np.sqrt(weights.mean())
