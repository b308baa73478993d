"""The caller's array-likes, or the names of a table's columns, to columns of floats."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from fitcore.arrays import Array
from fitcore.data.reading.limits import MAX_ROWS
from fitcore.text import DataError, listed, tr

_DAY = pd.Timedelta(days=1)

# One value a row: numbers, dates or text that holds numbers. With `data=`, a column's name.
Column: TypeAlias = ArrayLike | Iterable[Any]
Data: TypeAlias = pd.DataFrame | Mapping[str, Column]


def look_up(data: Data | None, x: Any, y: Any, /, **others: Any) -> tuple[Any, Any, dict[str, Any]]:
    """x, y and the other arguments, with the columns of `data` in the place of their names.

    A list of names gives several predictors for x, and trials for y.
    """
    if data is None:
        if named := [value for value in (x, y) if isinstance(value, str)]:
            raise DataError(
                tr("'{text}' is text. To name a column, pass data= too.", text=named[0][:40])
            )
        return x, y, others
    if not isinstance(data, Mapping | pd.DataFrame):
        raise DataError(tr("data must be a DataFrame, or a dict of columns."))
    if names := column_names(x):
        x = {name: _column(data, name) for name in names}
    if names := column_names(y):
        trials = [_column(data, name) for name in names]
        if len({np.shape(trial) for trial in trials}) > 1:
            raise DataError(tr("The columns of trials differ in length. Fill the gaps with NaN."))
        y = pd.DataFrame(dict(enumerate(trials)))
        y = y[0].rename(names[0]) if len(names) == 1 else y
    return x, y, {k: _column(data, v) if isinstance(v, str) else v for k, v in others.items()}


def column_names(given: Any) -> list[str]:
    """The names that an argument gives, or none if it holds values."""
    names = given if isinstance(given, list | tuple) else [given]
    return list(names) if all(isinstance(name, str) for name in names) else []


def _column(data: Mapping[Any, Any] | pd.DataFrame, name: Hashable) -> Any:
    if name not in data:
        known = listed(f"'{column}'" for column in itertools.islice(data, 20))
        raise DataError(
            tr("data has no column '{name}'. Choose from {known}.", name=name, known=known)
        )
    if isinstance(data[name], pd.DataFrame):
        raise DataError(
            tr("data has several columns named '{name}'. Give each its own name.", name=name)
        )
    return data[name]


def columns_of(x: Any) -> dict[str, Any]:
    """The predictors by name: a lone array is `x`, and a matrix's columns are `x1`, `x2`..."""
    if isinstance(x, Mapping | pd.DataFrame):
        columns = {str(name): values for name, values in x.items()}
        if not columns or len(columns) < len(x.keys()):
            raise DataError(tr("x needs at least one column, and a different name for each."))
        return columns
    if isinstance(x, pd.Series):
        return {x.name if isinstance(x.name, str) and x.name else "x": x}
    if isinstance(x, pd.Index):
        return {"x": x}
    array = as_array(x, "x")
    if array.ndim == 2 and array.shape[1] > 1:
        return {f"x{i + 1}": column for i, column in enumerate(array.T)}
    return {"x": array}


def as_array(values: Any, label: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values):
        return np.asarray(pd.DataFrame(np.ma.atleast_1d(values)) if values.ndim < 3 else values)
    if isinstance(values, Iterator | KeysView | ValuesView):
        values = list(itertools.islice(values, MAX_ROWS + 1))
    try:
        return np.asarray(values)
    except ValueError:
        raise DataError(
            tr("The rows of {label} differ in length. Give one value a row.", label=label)
        ) from None


def to_numbers(
    values: Any, label: str, origin: pd.Timestamp | None = None
) -> tuple[Array, pd.Timestamp | None]:
    """A fresh column of floats. Dates become days since `origin`, or since the earliest."""
    array = as_array(values, label)
    if array.ndim > 2 or (array.ndim == 2 and array.shape[1] != 1):
        raise DataError(
            tr(
                "{label} has the shape {shape}. Give one value a row.",
                label=label,
                shape=array.shape,
            )
        )
    array = array.reshape(-1)
    if len(array) > MAX_ROWS:
        raise DataError(
            tr(
                "{label} has {count:,} rows; the limit is {limit:,}. Use fewer.",
                label=label,
                count=len(array),
                limit=MAX_ROWS,
            )
        )
    if array.dtype.kind in "fiub":
        return array.astype(float), None
    kind = pd.api.types.infer_dtype(array[~pd.isna(array)])
    if kind in ("timedelta", "timedelta64"):
        return np.array(pd.to_timedelta(array) / _DAY), None
    if kind in ("date", "datetime", "datetime64", "period"):
        stamps = pd.PeriodIndex(array).to_timestamp() if kind == "period" else array
        dates = pd.to_datetime(stamps, utc=True).tz_localize(None)
        origin = dates.min() if origin is None else origin
        return np.array((dates - origin) / _DAY), origin
    return _read_objects(array.astype(object), label), None


def _read_objects(array: NDArray[Any], label: str) -> Array:
    numbers = np.full(len(array), np.nan)
    for row in np.flatnonzero(~pd.isna(array)):
        cell = array[row]
        try:
            numbers[row] = float(cell.strip() or "nan" if isinstance(cell, str) else cell)
        except (TypeError, ValueError, OverflowError):
            raise DataError(
                tr(
                    "{label} in row {row:,} is {cell!r}, which is not a number. Correct it "
                    "or leave the row out.",
                    label=label,
                    row=row + 1,
                    cell=str(cell)[:40],
                ),
                (int(row),),
            ) from None
    return numbers
