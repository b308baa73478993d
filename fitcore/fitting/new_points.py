"""Checks on the new x, and its sigma or weight, at which a fit is asked to predict."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array
from fitcore.data.columns import as_array, columns_of, to_numbers
from fitcore.data.points import Points, make_points
from fitcore.fitting.model import Model
from fitcore.formula import Program, symbol_for
from fitcore.solvers.problem import Problem, Solution
from fitcore.solvers.qr import qr_r, solve_from_r
from fitcore.solvers.stiff import relaxed
from fitcore.text import DataError, tr


def _predictors(x: Any, model: Model) -> dict[str, Any]:
    """Each predictor's values by its column, which x may name in full or by its symbol."""
    given = columns_of(x)
    found = {}
    for name, column in model.predictors.items():
        keys = [key for key in (column, name, symbol_for(column)) if key in given]
        if not keys and len(given) == len(model.predictors) == 1:
            keys = list(given)
        if not keys:
            raise DataError(
                tr(
                    "The new x has no column '{column}'. Give each predictor by name.",
                    column=column,
                )
            )
        found[column] = given[keys[0]]
    return found or dict([*given.items()][:1])


def points_like(old: Points, model: Model, x: Any, y: Any, **given: Any) -> Points:
    """New points under the old ones' names and date origins, with their uncertainties.

    `given` has the new sigma, weights and sigma_x, each of which is None to keep the old.
    """
    columns = _predictors(x, model)
    shape = as_array(y, "y").shape
    count, trials = shape[0] if shape else 1, len(shape) == 2 and shape[1] > 1
    kept_y = old.weights is not None and not (trials and old.averaged)
    kept_y = kept_y and given["sigma"] is None and given["weights"] is None
    if kept_y and old.weights is not None:
        word, values = ("sigma", old.weights**-0.5) if old.known_sigma else ("weights", old.weights)
        given[word] = _kept(values, old, count, word)
    if old.sigma_x and given["sigma_x"] is None:
        spreads = old.sigma_x.items()
        given["sigma_x"] = {c: _kept(v, old, count, "sigma_x") for c, v in spreads if c in columns}
    points = make_points(columns, y, **given, date_origins=old.date_origins)
    for column in model.predictors.values():
        if column in points.date_origins and column not in old.date_origins:
            raise _not_dates(column)
    return replace(points, averaged=True) if kept_y and old.averaged else points


def _not_dates(column: str) -> DataError:
    return DataError(tr("{column} was fitted as numbers, not dates. Give numbers.", column=column))


def _kept(values: Array, old: Points, count: int, word: str) -> Array:
    """The old uncertainties for `count` new rows, where there is no doubt which is whose."""
    if not np.ptp(values):
        return values[:1]
    if count == len(old):
        return values
    if old.index is not None and count == len(old.index):
        spread = np.full(count, np.nan)
        spread[old.rows] = values
        return spread
    raise DataError(
        tr(
            "The fit has its own {word} for each of {old:,} rows, and the new y has "
            "{new:,}. Pass {word}= for the new rows.",
            word=word,
            old=len(old),
            new=count,
        )
    )


def read_new_x(x: Any, model: Model, points: Points) -> tuple[dict[str, Array], int]:
    """The predictors by symbol, with dates counted from the fit's origin, and the row count."""
    given = _predictors(x, model)
    values = {}
    for name, column in model.predictors.items():
        known = points.date_origins.get(column)
        values[name], origin = to_numbers(given[column], column, known)
        if origin is not None and known is None:
            raise _not_dates(column)
    lengths = {len(v) for v in values.values()} or {np.size(next(iter(given.values())))}
    if len(lengths - {1}) > 1:
        raise DataError(tr("The new predictors differ in length. Give one value of each a row."))
    return values, max(lengths - {1}, default=1)


def undetermined(
    problem: Problem, solution: Solution, x: Mapping[str, Array], count: int
) -> NDArray[np.bool_]:
    """The new points at which parameters that fit equally well draw different curves."""
    if not (solution.tangled and problem.linear):
        return np.zeros(count, dtype=bool)
    basis = Program(solution.basis)
    inverse = solve_from_r(qr_r(relaxed(problem), lambda block: [*basis(block.x), 0.0]))
    return inverse.tangled(np.column_stack([np.broadcast_to(v, count) for v in basis(x)]))
