"""Array-likes to validated points: complete rows of finite floats."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from fitcore.arrays import Array, Index, Mask, quiet
from fitcore.data.columns import Column, Data, as_array, columns_of, to_numbers
from fitcore.data.frozen import FrozenDict, read_only
from fitcore.text import DataError, Note, name_rows, tr, tr_later

# Past this range, squares and their sums do not fit in a float.
LARGEST, SMALLEST = 1e145, 1e-145


@dataclass(frozen=True, eq=False)
class Points:
    """The rows to be fitted, which cannot be changed.

    `x` holds an array a column, and `sigma_x` one for each column that is uncertain. `weights` are
    1/variance; if `averaged`, y holds means and the weights are their numbers of trials. `rows`
    are positions in the input, whose labels are `index`.
    """

    x: Mapping[str, Array]
    y: Array
    weights: Array | None
    known_sigma: bool
    rows: Index
    date_origins: Mapping[str, pd.Timestamp] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    sigma_x: Mapping[str, Array] = field(default_factory=dict)
    averaged: bool = False
    index: "pd.Index[Any] | None" = None
    y_name: str = "y"

    def __post_init__(self) -> None:
        vars(self).update(
            x=FrozenDict({name: read_only(values) for name, values in self.x.items()}),
            y=read_only(self.y),
            weights=None if self.weights is None else read_only(self.weights),
            rows=read_only(self.rows),
            date_origins=FrozenDict(self.date_origins),
            sigma_x=FrozenDict({name: read_only(values) for name, values in self.sigma_x.items()}),
        )

    def __len__(self) -> int:
        return len(self.y)

    @property
    def labels(self) -> "pd.Index[Any]":
        """Each point's label in the caller's index, or its position if there was none."""
        return pd.Index(self.rows) if self.index is None else self.index[self.rows]

    def take(self, which: Index | Mask | slice) -> "Points":
        """Some of the points, by position or by mask."""
        return replace(
            self,
            x={name: values[which] for name, values in self.x.items()},
            y=self.y[which],
            weights=None if self.weights is None else self.weights[which],
            rows=self.rows[which],
            sigma_x={name: values[which] for name, values in self.sigma_x.items()},
        )

    def renamed(self, columns: Mapping[str, str]) -> "Points":
        """The points with only these columns of x. `columns` maps each new name to the old."""

        def chosen(by_column: Mapping[str, Any]) -> dict[str, Any]:
            return {new: by_column[old] for new, old in columns.items() if old in by_column}

        x = {new: self.x[old] for new, old in columns.items()}
        origins = chosen(self.date_origins)
        return replace(self, x=x, date_origins=origins, sigma_x=chosen(self.sigma_x))


def pool(groups: Sequence[Points]) -> Points:
    """Several groups' points as one set."""
    first = groups[0]
    if len({(*g.x, g.known_sigma, g.weights is None) for g in groups}) > 1:
        raise DataError(
            tr("The groups differ in their columns or uncertainties. Give all the same.")
        )
    if any(group.date_origins != first.date_origins for group in groups):
        raise DataError(tr("The groups count days from different dates. Give x as numbers."))
    weights = [group.weights for group in groups if group.weights is not None]
    return replace(
        first,
        x={name: np.concatenate([group.x[name] for group in groups]) for name in first.x},
        y=np.concatenate([group.y for group in groups]),
        weights=np.concatenate(weights) if weights else None,
        rows=np.concatenate([group.rows for group in groups]),
        notes=(),
        sigma_x={
            name: np.concatenate(
                [group.sigma_x.get(name, np.zeros(len(group))) for group in groups]
            )
            for name in first.x
            if any(name in group.sigma_x for group in groups)
        },
        index=first.index if all(group.index is first.index for group in groups) else None,
    )


def refuse_rows(rows: Index, fact: str, advice: str) -> None:
    """Raise for these input positions, if there are any."""
    if at := tuple(rows.tolist()):
        said = tr("{fact} in {rows}. {advice}", fact=fact, rows=name_rows(at), advice=advice)
        raise DataError(said, at)


@quiet
def make_points(
    x: Column | Data,
    y: Column,
    *,
    sigma: Column | None = None,
    weights: Column | None = None,
    sigma_x: Column | Data | None = None,
    date_origins: Mapping[str, pd.Timestamp] | None = None,
) -> Points:
    """Check the input, and leave out (with a note) each row that has a missing value.

    The arguments are those of `fitcore.fit`. Dates are counted from their column's entry in
    `date_origins`, or else from the earliest.
    """
    if sigma is not None and weights is not None:
        raise DataError(tr("Both sigma and weights were given. Give one of them."))
    given = columns_of(x)
    read = {n: to_numbers(values, n, (date_origins or {}).get(n)) for n, values in given.items()}
    columns = {name: values for name, (values, _) in read.items()}
    origins = {name: origin for name, (_, origin) in read.items() if origin is not None}
    response, trials, y_origin = _read_y(y)
    if trials is not None and not (sigma is None and weights is None):
        raise DataError(
            tr(
                "y holds trials, which cannot be combined with sigma or weights: the means "
                "are weighted by their numbers of trials. To weight them otherwise, pass the "
                "means as y."
            )
        )
    notes = [days_since(name, origin) for name, origin in origins.items()]
    if y_origin is not None:
        notes.append(days_since("y", y_origin))
    if any(_reordered(values, y) for values in (*given.values(), sigma, weights, sigma_x)):
        text = tr("The columns' indexes are in different orders. Rows were paired by position.")
        notes.append(Note("index", text))
    labelled = [*columns.items(), ("y", response)]
    weighting: Any = trials
    if sigma is not None or weights is not None:
        label = tr("The weight") if sigma is None else "sigma"
        weighting = _for_each_row(weights if sigma is None else sigma, label, len(response))
        labelled.append((label, weighting))
    errors_x = {
        name: _for_each_row(values, "sigma_x", len(response))
        for name, values in by_predictor(sigma_x, list(columns)).items()
    }
    labelled += [("sigma_x", values) for values in errors_x.values()]

    missing = _missing(labelled, len(response))
    if missing.any():
        said = tr_later("Left out {rows}, where a value is missing.")
        notes.append(left_out("missing", np.flatnonzero(missing), said))

    def refuse(wrong: Mask, fact: str, advice: str) -> None:
        refuse_rows(np.flatnonzero(wrong & ~missing), fact, advice)

    for values in errors_x.values():
        advice = tr("Give a positive uncertainty, or zero for an exact x.")
        refuse(values < 0, tr("sigma_x is negative"), advice)
    if sigma is not None:
        advice = tr("Uncertainties must be positive: correct it or leave the row out.")
        refuse(weighting <= 0, tr("sigma is zero or negative"), advice)
        weighting = 1 / weighting**2
        refuse(np.isinf(weighting), tr("sigma is too small"), advice)
    elif weights is not None:
        advice = tr("Weights are 1/variance: correct it or leave the row out.")
        refuse(weighting < 0, tr("The weight is negative"), advice)
        if (weightless := (weighting == 0) & ~missing).any():
            said = tr_later("Left out {rows}, where the weight is zero.")
            notes.append(left_out("zero weight", np.flatnonzero(weightless), said))
            missing |= weightless
            if missing.all():
                raise DataError(tr("Every weight is zero. Give some points a positive weight."))
    if missing.all():
        raise DataError(tr("There are no points with both an x and a y. Enter some."))
    indexed = (v.index for v in (y, *given.values()) if isinstance(v, pd.Series | pd.DataFrame))
    points = Points(
        columns,
        response,
        weighting,
        sigma is not None,
        _positions(len(response)),
        origins,
        tuple(notes),
        errors_x,
        trials is not None,
        next(indexed, pd.RangeIndex(len(response))),
        y.name if isinstance(y, pd.Series) and isinstance(y.name, str) and y.name else "y",
    )
    return points.take(~missing) if missing.any() else points


def _read_y(y: Any) -> tuple[Array, Array | None, pd.Timestamp | None]:
    """y, or the means of its trials; the number of trials in each row; and any date origin."""
    array = as_array(y, "y")
    if array.ndim != 2 or array.shape[1] < 2:
        values, origin = to_numbers(array, "y")
        return values, None, origin
    if array.dtype.kind in "fiub":
        trials = array.T.astype(float)
    else:
        read = [
            to_numbers(trial, tr("Trial {number} of y", number=i + 1))
            for i, trial in enumerate(array.T)
        ]
        if any(origin is not None for _, origin in read):
            raise DataError(tr("The trials in y are dates. Give numbers."))
        trials = np.array([values for values, _ in read])
    _refuse_infinite(np.isinf(trials).any(axis=0), "y")
    counts = np.sum(~np.isnan(trials), axis=0, dtype=float)
    return np.nansum(trials, axis=0) / counts, counts, None


def _for_each_row(given: Any, label: str, count: int) -> Array:
    values, origin = to_numbers(given, label)
    if origin is not None:
        raise DataError(tr("{label} is a date. Give numbers.", label=label))
    return np.full(count, values[0]) if len(values) == 1 else values


def by_predictor(sigma_x: Any, columns: Sequence[str]) -> dict[str, Any]:
    """sigma_x by column. A lone predictor's needs no name."""
    if sigma_x is None or not columns:
        return {}
    named = isinstance(sigma_x, Mapping | pd.DataFrame)
    if not named and len(columns) == 1:
        return {columns[0]: sigma_x}
    if not named or not set(sigma_x) <= set(columns):
        example = f"{{'{columns[0]}': ...}}"
        raise DataError(
            tr(
                "sigma_x must name the predictors that it belongs to, as in {example}.",
                example=example,
            )
        )
    return dict(sigma_x.items())


def _reordered(first: Any, second: Any) -> bool:
    """Whether two Series have the same labels in different orders, as after sorting one."""
    if not (isinstance(first, pd.Series) and isinstance(second, pd.Series)):
        return False
    return not first.index.equals(second.index) and bool(first.index.isin(second.index).all())


@functools.lru_cache(maxsize=2)
def _positions(count: int) -> Index:
    """Shared and read-only: with a million rows, making it is a tenth of a line's fit."""
    return read_only(np.arange(count))


def _missing(labelled: list[tuple[str, Array]], count: int) -> Mask:
    missing = np.zeros(count, dtype=bool)
    doubtful = []
    for label, values in labelled:
        if len(values) != count:
            raise DataError(
                tr(
                    "{label} has {count:,} values and y has {wanted:,}. Give one of each a row.",
                    label=label,
                    count=len(values),
                    wanted=count,
                )
            )
        # One fast pass clears a column of gaps, infinities and extreme sizes together.
        if not SMALLEST < math.sqrt(values @ values) < LARGEST:
            missing |= np.isnan(values)
            doubtful.append((label, np.abs(values)))
    for label, sizes in doubtful:
        sizes[missing] = 0
        _refuse_infinite(np.isinf(sizes), label)
        if count and (sizes.max() > LARGEST or 0 < sizes.max() < SMALLEST):
            fact = tr(
                "{label} reaches {size:.3g}, too extreme to square,", label=label, size=sizes.max()
            )
            refuse_rows(np.array([sizes.argmax()]), fact, tr("Change its unit."))
    return missing


def _refuse_infinite(infinite: Mask, label: str) -> None:
    fact = tr("{label} is infinite", label=label)
    refuse_rows(np.flatnonzero(infinite), fact, tr("Correct it or leave the row out."))


def left_out(kind: str, rows: Index, message: str) -> Note:
    """A note on these input positions, which take the place of `{rows}` in the message."""
    at = tuple(rows.tolist())
    return Note(kind, tr(message, rows=name_rows(at)), at)


def date_text(date: pd.Timestamp) -> str:
    return str(date).removesuffix(" 00:00:00")


def days_since(name: str, origin: pd.Timestamp) -> Note:
    """The note that a column of dates has become numbers."""
    return Note("dates", tr("{name} is in days since {date}.", name=name, date=date_text(origin)))
