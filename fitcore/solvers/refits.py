"""Many refits of one nonlinear model at once, each starting from a fit already made."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.formula import Program, derivative
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.origin import Centring
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.variable_projection import Projector

_GAUSS_NEWTON_STEPS = 12
# The values of y that take those steps together: few enough to stay in the processor's cache.
_STACK = 20_000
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
    names = Projector(problem).names
    theta = np.tile([values[name] for name in names], (count, 1)).astype(float)
    if names:
        centring = Centring(problem, names, read_roles(problem.tree, problem.free, names))
        projector = Projector(replace(problem, tree=centring.tree))
        theta = centring.outward(
            levenberg_marquardt(projector, centring.inward(theta), steps, 1e-12).theta
        )
    projector = Projector(problem)
    at = projector.project(theta)
    found = dict(zip(names + projector.split.linear, [*theta.T, *at.linear], strict=True))
    return {name: np.where(np.isfinite(at.sums), found[name], np.nan) for name in problem.free}


class SampleRefits:
    """Refits of one unweighted, unbounded problem to other samples of y, all from `values`.

    Most samples lie so near `values` that a few Gauss-Newton steps settle them. The rest go to
    `refit_many`. The curve and its slopes at the start are found once, for every sample.
    """

    @quiet
    def __init__(self, problem: Problem, values: Mapping[str, float]) -> None:
        tree = problem.tree
        self._problem, self._values = problem, values
        self._dof = len(problem) - len(problem.free)
        self._program = Program([tree, *(derivative(tree, name) for name in problem.free)])
        self._start = np.array([[values[name] for name in problem.free]], dtype=float)
        self._first_curve, slopes = self._linearised(self._start)
        (self._whitener,) = _whiteners(slopes)
        self._first_basis = self._whitener @ slopes

    @quiet
    def __call__(self, y: Array) -> tuple[Array, Array]:
        """Estimates and standard errors, a row for each row of y.

        An error is NaN where the points do not determine the parameters.
        """
        parts = np.array_split(y, min(len(y), math.ceil(y.size / _STACK)))
        theta, stderr = map(np.concatenate, zip(*map(self._gauss_newton, parts), strict=True))
        if (hard := np.isnan(stderr).any(axis=1)).any():
            found = refit_many(replace(self._problem, y=y[hard]), self._values)
            theta[hard] = np.column_stack(list(found.values()))
            curves, slopes = self._linearised(theta[hard])
            scale = np.linalg.norm(y[hard] - curves, axis=1, keepdims=True) / np.sqrt(self._dof)
            stderr[hard] = np.linalg.norm(_whiteners(slopes), axis=1) * scale
        return theta, stderr

    def _linearised(self, theta: Array) -> tuple[Array, Array]:
        """The curves, and their slopes by sample, parameter and point."""
        at = dict(zip(self._problem.free, theta.T[..., None], strict=True))
        curves, *columns = self._program({**self._problem.x, **at})
        slopes = np.empty((len(theta), len(columns), len(self._problem)))
        for i, column in enumerate(columns):
            slopes[:, i] = column
        if not np.isfinite(slopes.sum()):  # x^b has the slope 0*ln(0) at x = 0.
            slopes[~np.isfinite(slopes)] = 0
        return curves, slopes

    def _gauss_newton(self, y: Array) -> tuple[Array, Array]:
        """Full steps, in the coordinates that are orthonormal at the start.

        Errors are NaN for a sample whose sum of squares rose, or that did not settle.
        """
        gaps = y - self._first_curve
        theta = self._start + np.vecdot(self._first_basis, gaps[:, None]) @ self._whitener
        stderr = np.full(theta.shape, np.nan)
        live, before = np.arange(len(y)), np.vecdot(gaps, gaps)
        for _ in range(_GAUSS_NEWTON_STEPS):
            curves, slopes = self._linearised(theta[live])
            gaps, basis = y[live] - curves, self._whitener @ slopes
            sums, gram = np.vecdot(gaps, gaps), np.vecdot(basis[:, None], basis[:, :, None])
            sizes, axes = np.linalg.eigh(np.where(np.isfinite(gram), gram, 0))
            root = axes / np.sqrt(sizes)[:, None]
            along = np.vecdot(basis, gaps[:, None])[:, None] @ root
            factor = root.mT @ self._whitener
            theta[live] += (along @ factor)[:, 0]
            sound = (sums < before) & (sizes[:, 0] > _WELL_CONDITIONED**2 * sizes[:, -1])
            settled = sound & (np.vecdot(along, along)[:, 0] <= _SHORT_STEP**2 * sums / self._dof)
            errors = np.linalg.norm(factor, axis=1) * np.sqrt(sums / self._dof)[:, None]
            stderr[live[settled]] = errors[settled]
            live, before = live[sound & ~settled], sums[sound & ~settled]
            if not len(live):
                break
        return theta, stderr


def _whiteners(slopes: Array) -> Array:
    """For each sample, the matrix that makes its slopes orthonormal; NaN if none does."""
    sizes = np.abs(slopes).max(axis=2, keepdims=True)
    _, singular, right = np.linalg.svd(np.linalg.qr((slopes / np.where(sizes, sizes, 1)).mT, "r"))
    singular[singular[:, -1] <= _SINGULAR * singular[:, 0]] = np.nan
    return np.asarray(right / singular[..., None] / sizes.mT)
