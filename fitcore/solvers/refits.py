"""Many refits of one nonlinear model at once, each starting from a fit already made.

They take Gauss-Newton steps (Björck, 1996) as one stack, and need no search.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import evaluate
from fitcore.solvers.gauss_newton import stacked_step
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.problem import Problem
from fitcore.solvers.reparametrisation import Reparametrisation
from fitcore.solvers.variable_projection import Projector

_DAMPED_STEPS, _TOLERANCE = 60, 1e-12
_UNDAMPED_STEPS = 12
# The values of y that take undamped steps together: few enough to stay in the processor's cache.
_STACK = 20_000
# A step this many standard errors long is the last that is needed.
_SHORT_STEP = 1e-4


@quiet
def refit_many(problem: Problem, values: Mapping[str, float]) -> dict[str, Array]:
    """Each free parameter's estimates, where y or the weights have a row for each refit.

    A weight of zero leaves a point out, so folds and repeated samples both fit this form. A refit
    that is undefined gives NaN. Memory goes as refits times points: pass long stacks in parts.
    """
    count, projector = len(np.atleast_2d(problem.weigh(problem.y))), Projector(problem)
    theta = np.tile([values[name] for name in projector.names], (count, 1)).astype(float)
    if projector.names:
        coordinates = Reparametrisation(problem)
        centred, start = Projector(coordinates.applied(problem)), coordinates.to_search(theta)
        pool = levenberg_marquardt(centred, start, _DAMPED_STEPS, _TOLERANCE)
        theta = coordinates.from_search(pool.theta)
    at = projector.project(theta)
    found = dict(zip(projector.names + projector.split.linear, [*theta.T, *at.linear], strict=True))
    return {name: np.where(np.isfinite(at.sums), found[name], np.nan) for name in problem.free}


@quiet
def refit_samples(problem: Problem, values: Mapping[str, float], y: Array) -> tuple[Array, Array]:
    """Estimates and standard errors for each row of y, in an unweighted, unbounded problem.

    Most samples lie so near `values` that a few undamped steps settle them. The rest go to
    `refit_many`. An error is NaN where the points do not determine the parameters.
    """
    # Every sample has the same Jacobian at the start, so one factorisation gives each first step.
    start = np.array([[values[name] for name in problem.free]], dtype=float)
    first, gaps = stacked_step(problem, start), y - evaluate(problem.tree, {**problem.x, **values})
    # Not one large matrix product, which would wake BLAS's threads and leave them spinning.
    basis = first.factor[0].T @ first.jacobian[0].T
    theta = start + np.vecdot(basis, gaps[:, None]) @ first.factor[0].T
    sums, stderr = np.vecdot(gaps, gaps), np.full(theta.shape, np.nan)
    dof = len(problem) - len(problem.free)

    for live in np.array_split(np.arange(len(y)), math.ceil(y.size / _STACK)):
        for _ in range(_UNDAMPED_STEPS):
            if not len(live):
                break
            at = stacked_step(replace(problem, y=y[live]), theta[live])
            new_sums = at.explained_ss + at.residual_ss
            falling, variance = new_sums < sums[live], new_sums / dof
            settled = falling & (at.explained_ss <= _SHORT_STEP**2 * variance)
            theta[live], sums[live] = theta[live] + at.step, new_sums
            stderr[live[settled]] = (at.errors * np.sqrt(variance)[:, None])[settled]
            live = live[falling & ~settled]

    if (hard := np.isnan(stderr).any(axis=1)).any():
        rest = replace(problem, y=y[hard])
        theta[hard] = np.column_stack(list(refit_many(rest, values).values()))
        at = stacked_step(rest, theta[hard])
        stderr[hard] = at.errors * np.sqrt((at.explained_ss + at.residual_ss) / dof)[:, None]
    return theta, stderr
