"""Many refits of one nonlinear model at once, each starting from a fit already made."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.origin import Centring
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.variable_projection import Effort, Projector


@quiet
def refit_many(problem: Problem, values: Mapping[str, float], steps: int = 60) -> dict[str, Array]:
    """Each free parameter's estimates, where y or the weights have a row for each refit.

    A root of zero leaves a point out, so folds and repeated samples both fit this form. A refit
    that is undefined gives NaN. Memory goes as refits times points: pass long stacks in parts.
    """
    count = len(np.atleast_2d(problem.weigh(problem.y)))
    names = Projector(problem, Effort()).names
    theta = np.tile([values[name] for name in names], (count, 1)).astype(float)
    if names:
        centring = Centring(problem, names, read_roles(problem.tree, problem.free, names))
        projector = Projector(replace(problem, tree=centring.tree), Effort())
        theta = centring.outward(
            levenberg_marquardt(projector, centring.inward(theta), steps, 1e-12).theta
        )
    projector = Projector(problem, Effort())
    at = projector.project(theta)
    found = dict(zip(names + projector.split.linear, [*theta.T, *at.linear], strict=True))
    return {name: np.where(np.isfinite(at.sums), found[name], np.nan) for name in problem.free}
