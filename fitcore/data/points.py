"""Array-likes to validated points: complete rows of finite floats."""

import functools
import itertools
import math
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fitcore.arrays import Array, Index, quiet
from fitcore.text.errors import DataError
from fitcore.text.notes import Note, name_rows

MAX_ROWS = 2_000_000
# Past this range, squares and their sums do not fit in a float.
LARGEST, SMALLEST = 1e145, 1e-145
_DAY = pd.Timedelta(days=1)


@dataclass(frozen=True, eq=False)
class Points:
    """`x` holds an array a column, `weights` are 1/variance, and `rows` are input positions."""

    x: Mapping[str, Array]
    y: Array
    weights: Array | None
    known_sigma: bool
    rows: Index
    date_origins: Mapping[str, pd.Timestamp] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    def take(self, which: Index | NDArray[np.bool_]) -> "Points":
        """Some of the points, by position or by mask."""
        return replace(
            self,
            x={name: values[which] for name, values in self.x.items()},
            y=self.y[which],
            weights=None if self.weights is None else self.weights[which],
            rows=self.rows[which],
        )


def columns_of(x: Any) -> dict[str, Any]:
    """The predictors by name: a lone array is `x`, and a matrix's columns are `x1`, `x2`..."""
    if isinstance(x, Mapping | pd.DataFrame):
        columns = {str(name): values for name, values in x.items()}
        if not columns or len(columns) < len(x.keys()):
            raise DataError("x needs at least one column, and a different name for each.")
        return columns
    if isinstance(x, pd.Series):
        return {x.name if isinstance(x.name, str) and x.name else "x": x}
    if isinstance(x, pd.Index):
        return {"x": x}
    array = _as_array(x, "x")
    if array.ndim == 2 and array.shape[1] > 1:
        return {f"x{i + 1}": column for i, column in enumerate(array.T)}
    return {"x": array}


def _as_array(values: Any, label: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values):
        return np.asarray(pd.DataFrame(np.ma.atleast_1d(values)) if values.ndim < 3 else values)
    if isinstance(values, Iterator | KeysView | ValuesView):
        values = list(itertools.islice(values, MAX_ROWS + 1))
    try:
        return np.asarray(values)
    except ValueError:
        raise DataError(f"The rows of {label} differ in length. Give one value a row.") from None


def to_numbers(
    values: Any, label: str, origin: pd.Timestamp | None = None
) -> tuple[Array, pd.Timestamp | None]:
    """A fresh column of floats. Dates become days since `origin`, or since the earliest."""
    array = _as_array(values, label)
    if array.ndim > 2 or (array.ndim == 2 and array.shape[1] != 1):
        raise DataError(f"{label} has the shape {array.shape}. Give one value a row.")
    array = array.reshape(-1)
    if len(array) > MAX_ROWS:
        raise DataError(f"{label} has {len(array):,} rows; the limit is {MAX_ROWS:,}. Use fewer.")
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
                f"{label} in row {row + 1:,} is {str(cell)[:40]!r}, which is not a number. "
                "Correct it or leave the row out.",
                (int(row),),
            ) from None
    return numbers


def refuse_rows(rows: Index, fact: str, advice: str) -> None:
    """Raise for these input positions, if there are any."""
    if len(rows):
        listed = tuple(rows.tolist())
        raise DataError(f"{fact} in {name_rows(listed)}. {advice}", listed)


@quiet
def make_points(x: Any, y: Any, *, sigma: Any = None, weights: Any = None) -> Points:
    """Check the input, and leave out (with a note) each row that has a missing value."""
    if sigma is not None and weights is not None:
        raise DataError("Both sigma and weights were given. Give one of them.")
    given = columns_of(x)
    read = {name: to_numbers(values, name) for name, values in given.items()}
    columns = {name: values for name, (values, _) in read.items()}
    origins = {name: origin for name, (_, origin) in read.items() if origin is not None}
    response, y_origin = to_numbers(y, "y")
    dated = [*origins.items(), *([] if y_origin is None else [("y", y_origin)])]
    notes = [Note("dates", f"{name} is in days since {date_text(d)}.") for name, d in dated]
    if any(_reordered(values, y) for values in (*given.values(), sigma, weights)):
        text = "The columns' indexes are in different orders. Rows were paired by position."
        notes.append(Note("index", text))
    labelled = [*columns.items(), ("y", response)]
    spread, label = (weights, "The weight") if sigma is None else (sigma, "sigma")
    if spread is not None:
        spread, origin = to_numbers(spread, label)
        if origin is not None:
            raise DataError(f"{label} is a date. Give numbers.")
        spread = np.full(len(response), spread[0]) if len(spread) == 1 else spread
        labelled.append((label, spread))

    missing = _missing(labelled, len(response))
    if missing.any():
        notes.append(_left_out("missing", missing, "a value is missing"))
    if sigma is not None:
        advice = "Uncertainties must be positive: correct it or leave the row out."
        refuse_rows(np.flatnonzero((spread <= 0) & ~missing), "sigma is zero or negative", advice)
        spread = 1 / spread**2
        refuse_rows(np.flatnonzero(np.isinf(spread) & ~missing), "sigma is too small", advice)
    elif weights is not None:
        advice = "Weights are 1/variance: correct it or leave the row out."
        refuse_rows(np.flatnonzero((spread < 0) & ~missing), "The weight is negative", advice)
        if (weightless := (spread == 0) & ~missing).any():
            notes.append(_left_out("zero weight", weightless, "the weight is zero"))
            missing |= weightless
    if missing.all() and any(note.kind == "zero weight" for note in notes):
        raise DataError("Every weight is zero. Give some points a positive weight.")
    if missing.all():
        raise DataError("There are no points with both an x and a y. Enter some.")
    rows = _positions(len(response))
    points = Points(columns, response, spread, sigma is not None, rows, origins, tuple(notes))
    return points.take(~missing) if missing.any() else points


def _reordered(first: Any, second: Any) -> bool:
    """Whether two Series have the same labels in different orders, as after sorting one."""
    if not (isinstance(first, pd.Series) and isinstance(second, pd.Series)):
        return False
    return not first.index.equals(second.index) and bool(first.index.isin(second.index).all())


@functools.lru_cache(maxsize=2)
def _positions(count: int) -> Index:
    """Shared and read-only: with a million rows, making it is a tenth of a line's fit."""
    rows = np.arange(count)
    rows.flags.writeable = False
    return rows


def _missing(labelled: list[tuple[str, Array]], count: int) -> NDArray[np.bool_]:
    missing = np.zeros(count, dtype=bool)
    suspects = []
    for label, values in labelled:
        if len(values) != count:
            raise DataError(
                f"{label} has {len(values):,} values and y has {count:,}. Give one of each a row."
            )
        # One fast pass clears a column of gaps, infinities and extreme sizes together.
        if not SMALLEST < math.sqrt(values @ values) < LARGEST:
            missing |= np.isnan(values)
            suspects.append((label, np.abs(values)))
    for label, sizes in suspects:
        sizes[missing] = 0
        advice = "Correct it or leave the row out."
        refuse_rows(np.flatnonzero(np.isinf(sizes)), f"{label} is infinite", advice)
        if count and (sizes.max() > LARGEST or 0 < sizes.max() < SMALLEST):
            fact = f"{label} reaches {sizes.max():.3g}, too extreme to square,"
            refuse_rows(np.array([sizes.argmax()]), fact, "Change its unit.")
    return missing


def _left_out(kind: str, mask: NDArray[np.bool_], reason: str) -> Note:
    rows = tuple(np.flatnonzero(mask).tolist())
    return Note(kind, f"Left out {name_rows(rows)}, where {reason}.", rows)


def date_text(date: pd.Timestamp) -> str:
    return str(date).removesuffix(" 00:00:00")
