"""The Gauss-Newton step: the linear fit of a curve's derivatives to its residuals (Björck, 1996).

`polish.py` takes such steps on one problem of any size. `stacked_step` takes one on each of many
small problems at once.
"""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Node, Program, derivative
from fitcore.solvers.problem import Problem

# Past this condition number, the points do not determine the parameters.
_SINGULAR = 1e13


@functools.lru_cache(maxsize=256)
def slopes_and_curve(tree: Node, names: tuple[str, ...]) -> Program:
    """The program for the tree's derivative in each name, and then the tree itself."""
    return Program([*(derivative(tree, name) for name in names), tree])


def linearise(problem: Problem, values: Mapping[str, Any]) -> list[Any]:
    """The unweighted columns of the Jacobian, and then the residuals."""
    *slopes, curve = slopes_and_curve(problem.tree, problem.free)({**problem.x, **values})
    return [*map(_finite, slopes), problem.y - curve]


def _finite(slope: Any) -> Any:
    """0*inf arises where the curve has gone flat, as x^b does at 0: the true slope is 0."""
    return slope if np.isfinite(slope).all() else np.where(np.isfinite(slope), slope, 0)


class StackedStep(NamedTuple):
    """An entry for each problem of a stack. Its step and errors are NaN if it is singular.

    `explained_ss` is what the step should take off the sum, and `residual_ss` what should stay.
    `factor @ factor.T` is the unscaled covariance, and `errors` the roots of its diagonal.
    `condition` estimates the condition number of the weighted `jacobian`, with unit columns.
    """

    step: Array
    explained_ss: Array
    residual_ss: Array
    jacobian: Array
    factor: Array
    errors: Array
    condition: Array


def stacked_step(stack: Problem, values: Array) -> StackedStep:
    """The step from each row of `values`, for the same row of the stack's y, by QR."""
    named = dict(zip(stack.free, values.T[..., None], strict=True))
    matrix = stack.weigh(np.array(np.broadcast_arrays(*linearise(stack, named)))).transpose(1, 2, 0)
    upper = np.asarray(np.linalg.qr(matrix, mode="r"))
    triangle, along = upper[:, :-1, :-1], upper[:, :-1, -1]
    sizes = np.hypot.reduce(triangle, axis=1)
    regular = (np.abs(triangle.diagonal(0, 1, 2)) * _SINGULAR > sizes).all(axis=1)
    factor = np.linalg.inv(np.where(regular[:, None, None], triangle, np.eye(len(stack.free))))
    factor[~regular] = np.nan
    errors = np.hypot.reduce(factor, axis=2)
    return StackedStep(
        step=np.matvec(factor, along),
        explained_ss=np.vecdot(along, along),
        residual_ss=upper[:, -1, -1] ** 2,
        jacobian=matrix[..., :-1],
        factor=factor,
        errors=errors,
        condition=(errors * sizes).max(axis=1),
    )
