"""Many refits of one nonlinear model at once, each starting from a fit already made."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Program, derivative
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.origin import Centring
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.variable_projection import Effort, Projector

_GAUSS_NEWTON_STEPS = 12
# A step this many standard errors long is the last that is needed.
_SHORT_STEP = 1e-4
# Past this ratio of singular values, normal equations lose too many digits.
_WELL_CONDITIONED = 1e-4
_SINGULAR = 1e-13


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


@quiet
def refit_samples(problem: Problem, values: Mapping[str, float]) -> tuple[Array, Array]:
    """Estimates and standard errors, a row for each row of y, with no weights and no bounds.

    Most samples lie so near `values` that a few Gauss-Newton steps settle them. The rest go to
    `refit_many`. An error is NaN where the points do not determine the parameters.
    """
    tree, dof = problem.tree, problem.y.shape[1] - len(problem.free)
    program = Program([tree, *(derivative(tree, name) for name in problem.free)])

    def linearised(theta: Array) -> tuple[Array, Array]:
        """The curves, and their slopes by sample, parameter and point."""
        at = dict(zip(problem.free, theta.T[..., None], strict=True))
        curves, *columns = program({**problem.x, **at})
        slopes = np.empty((len(theta), len(columns), problem.y.shape[1]))
        for i, column in enumerate(columns):
            slopes[:, i] = column
        if not np.isfinite(slopes.sum()):  # x^b has the slope 0*ln(0) at x = 0.
            slopes[~np.isfinite(slopes)] = 0
        return curves, slopes

    start = np.array([[values[name] for name in problem.free]], dtype=float)
    theta, stderr = _gauss_newton(linearised, start, problem.y, dof)
    if (hard := np.isnan(stderr).any(axis=1)).any():
        y = problem.y[hard]
        theta[hard] = np.column_stack(list(refit_many(replace(problem, y=y), values).values()))
        curves, slopes = linearised(theta[hard])
        scale = np.linalg.norm(y - curves, axis=1, keepdims=True) / np.sqrt(dof)
        stderr[hard] = np.linalg.norm(_whiteners(slopes), axis=1) * scale
    return theta, stderr


def _whiteners(slopes: Array) -> Array:
    """For each sample, the matrix that makes its slopes orthonormal; NaN if none does."""
    sizes = np.abs(slopes).max(axis=2, keepdims=True)
    _, singular, right = np.linalg.svd(np.linalg.qr((slopes / np.where(sizes, sizes, 1)).mT, "r"))
    singular[singular[:, -1] <= _SINGULAR * singular[:, 0]] = np.nan
    return np.asarray(right / singular[..., None] / sizes.mT)


def _gauss_newton(
    linearised: Callable[[Array], tuple[Array, Array]], start: Array, y: Array, dof: int
) -> tuple[Array, Array]:
    """Full steps, in the coordinates that are orthonormal at the start. Errors are NaN for a sample
    whose sum of squares rose, or that did not settle."""
    theta, stderr = np.tile(start, (len(y), 1)), np.full((len(y), start.size), np.nan)
    curves, slopes = linearised(start)
    (whitener,) = _whiteners(slopes)
    live, before = np.arange(len(y)), np.full(len(y), np.inf)
    for _ in range(_GAUSS_NEWTON_STEPS):
        gaps, basis = y[live] - curves, whitener @ slopes
        sums, gram = np.vecdot(gaps, gaps), np.vecdot(basis[:, None], basis[:, :, None])
        sizes, axes = np.linalg.eigh(np.nan_to_num(gram, posinf=0, neginf=0))
        root = axes / np.sqrt(sizes)[:, None]
        along = np.vecdot(basis, gaps[:, None])[:, None] @ root
        factor = root.mT @ whitener
        theta[live] += (along @ factor)[:, 0]
        sound = (sums < before) & (sizes[:, 0] > _WELL_CONDITIONED**2 * sizes[:, -1])
        settled = sound & (np.vecdot(along, along)[:, 0] <= _SHORT_STEP**2 * sums / dof)
        errors = np.linalg.norm(factor, axis=1) * np.sqrt(sums / dof)[:, None]
        stderr[live[settled]] = errors[settled]
        live, before = live[sound & ~settled], sums[sound & ~settled]
        if not len(live):
            break
        curves, slopes = linearised(theta[live])
    return theta, stderr
