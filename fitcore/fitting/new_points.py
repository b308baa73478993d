"""Checks on the new x, and its sigma or weight, at which a fit is asked to predict."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array
from fitcore.data.points import Points, columns_of, to_numbers
from fitcore.fitting.model import Model
from fitcore.formula import Program, symbol_for
from fitcore.solvers.problem import Problem, Solution
from fitcore.solvers.qr import invert, qr_r
from fitcore.solvers.stiff import tempered
from fitcore.text.errors import DataError, FitError


def read_new_x(x: Any, model: Model, points: Points) -> tuple[dict[str, Array], int]:
    """The predictors by symbol, with dates counted from the fit's origin, and the row count."""
    given = columns_of(x)
    values = {}
    for name, column in model.predictors.items():
        keys = [key for key in (column, name, symbol_for(column)) if key in given]
        if not keys and len(given) == len(model.predictors) == 1:
            keys = list(given)
        if not keys:
            raise DataError(f"The new x has no column '{column}'. Give each predictor by name.")
        known = points.date_origins.get(column)
        values[name], origin = to_numbers(given[keys[0]], column, known)
        if origin is not None and known is None:
            raise DataError(f"{column} was fitted as numbers, not dates. Give numbers.")
    lengths = {len(v) for v in values.values()} or {np.size(next(iter(given.values())))}
    if len(lengths - {1}) > 1:
        raise DataError("The new predictors differ in length. Give one value of each a row.")
    return values, max(lengths - {1}, default=1)


def undetermined(
    problem: Problem, solution: Solution, x: Mapping[str, Array], count: int
) -> NDArray[np.bool_]:
    """The new points at which parameters that fit equally well draw different curves."""
    if not (solution.tangled and problem.linear):
        return np.zeros(count, dtype=bool)
    basis = Program(solution.basis)
    inverse = invert(qr_r(tempered(problem), lambda block: [*basis(block.x), 0.0]))
    return inverse.tangled(np.column_stack([np.broadcast_to(v, count) for v in basis(x)]))


def new_variance(points: Points, scale: float, count: int, sigma: Any, weights: Any) -> Array:
    """The scatter of each new point. Where all the fitted points weigh alike, so does a new one."""
    if sigma is None and weights is None:
        if points.weights is not None and np.ptp(points.weights):
            word = "sigma" if points.known_sigma else "weights"
            raise FitError(f"The fit is weighted, so a prediction interval needs {word}=.")
        weights = 1 if points.weights is None else points.weights[0]
    given = to_numbers(weights if sigma is None else sigma, "sigma or weights")[0]
    if len(given) not in (1, count) or (given <= 0).any():
        raise DataError("Give one positive sigma or weight, or one for each new point.")
    return scale**2 / given if sigma is None else given**2
