"""Columns computed from other columns: by a formula, or from repeated trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from fitcore.arrays import Array, Mask, quiet
from fitcore.data import date_text, to_numbers
from fitcore.formula import Node, derivative, evaluate, names, quote, symbol_for, walk
from fitcore.lab.references import bind_columns, respelled
from fitcore.lab.units import header_unit
from fitcore.text import DataError, FitError, FormulaError, Note, joined, name_rows, tr, tr_later

MAX_COMPUTED = 40
# With no example to give, for one row, and for several.
_NO_VALUE = (
    tr_later("{name} cannot be computed in {rows}, where the formula has no value."),
    tr_later("{name} cannot be computed in {rows}, where the formula has no value ({example})."),
    tr_later(
        "{name} cannot be computed in {rows}, where the formula has no value "
        "(in the first, {example})."
    ),
)
_MISSING = tr_later("{name} cannot be computed in {rows}, where a value that it needs is missing.")
_NO_TRIAL = tr_later("{name} cannot be computed in {rows}, where there is no trial.")
_ONE_TRIAL = tr_later("{name} cannot be computed in {rows}, where there are fewer than two trials.")


@dataclass(frozen=True)
class Computed:
    """A column for `compute` to add.

    Parameters
    ----------
    name
        Its header, with any unit: `"T^2 (s²)"`.
    kind
        `"formula"`, or the `"mean"` or the `"stderr"` (standard error of the mean) of trials.
    formula
        A formula of other columns, in which `T` finds the column `T (s)`.
    trials
        The headers of the columns that hold the trials.
    """

    name: str
    kind: Literal["formula", "mean", "stderr"] = "formula"
    formula: str = ""
    trials: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table with its computed columns.

    Each dict goes by the name of a computed column. `trees` has the formulas, over whole column
    names. `trials` has the sources of each mean, and `errors` those of each standard error.
    A column that cannot be made is blank, and `broken` has the reason.
    """

    frame: pd.DataFrame
    trees: dict[str, Node] = field(default_factory=dict)
    trials: dict[str, tuple[str, ...]] = field(default_factory=dict)
    errors: dict[str, tuple[str, ...]] = field(default_factory=dict)
    broken: dict[str, str] = field(default_factory=dict)
    remarks: dict[str, list[Note]] = field(default_factory=dict)

    def chain(self, *columns: str | None) -> list[str]:
        """These columns and all that their formulas use, sources first."""
        needed = set(columns)
        for name, tree in reversed(self.trees.items()):
            if name in needed:
                needed |= tree.names
        return [name for name in self.frame.columns if name in needed]

    def notes(self, *columns: str | None) -> tuple[Note, ...]:
        """What could not be computed on the way to these columns, or to any."""
        wanted = self.chain(*columns) if columns else self.remarks
        return tuple(note for name in wanted for note in self.remarks.get(name, ()))

    def inputs(self, column: str) -> dict[str, Array]:
        """What a column's formula reads."""
        return _read(self.frame, names(self.trees[column]))[0]

    @quiet
    def slope(self, column: str, source: str) -> Array:
        """How fast a column changes with one of its sources, along every path between them."""
        slopes = {source: np.ones(len(self.frame))}
        for name in self.chain(column):
            if name != source and name in self.trees:
                tree, inputs = self.trees[name], self.inputs(name)
                paths = [own for own in names(tree) if own in slopes]
                if paths:
                    parts = [evaluate(derivative(tree, own), inputs) * slopes[own] for own in paths]
                    slopes[name] = np.sum(parts, axis=0)
        return slopes.get(column, np.zeros(len(self.frame)))


def compute(frame: pd.DataFrame, computed: Sequence[Computed] = ()) -> Sheet:
    """Add computed columns to a table.

    Parameters
    ----------
    frame
        The table, which is not changed.
    computed
        The columns to add, in order. Each may use those before it.

    Returns
    -------
    Sheet
        Its `frame` has all the columns, and `notes()` says which cells were left blank and why.

    Examples
    --------
    >>> sheet = compute(pd.DataFrame({"T (s)": [1.5, 2]}), [Computed("square", formula="T^2")])
    >>> sheet.frame["square"].tolist()
    [2.25, 4.0]
    """
    if len(computed) > MAX_COMPUTED:
        raise DataError(
            tr("At most {most} columns can be computed. Remove one first.", most=MAX_COMPUTED)
        )
    sheet = Sheet(frame.copy(deep=False))
    for column in computed:
        name = column.name
        try:
            if name in sheet.frame.columns:
                raise DataError(tr("Another column has that name. Choose a new one."))
            add = _by_formula if column.kind == "formula" else _from_trials
            sheet.frame[name], sheet.remarks[name] = add(sheet, column)
        except FitError as error:
            sheet.broken[name] = str(error)
            sheet.remarks[name] = [
                Note("computed", tr("{name} cannot be computed. {error}", name=name, error=error))
            ]
            if name not in sheet.frame.columns:
                sheet.frame[name] = np.nan
    return sheet


def _read(frame: pd.DataFrame, columns: Sequence[str]) -> tuple[dict[str, Array], list[Note]]:
    """Columns as numbers. Dates share an origin, so that one can be taken from another."""
    if gone := [name for name in columns if name not in frame.columns]:
        raise DataError(tr("There is no column '{name}'. Choose the columns again.", name=gone[0]))
    dated = [name for name in columns if frame[name].dtype.kind == "M"]
    origins = [to_numbers(frame[name], name)[1] for name in dated]
    origin = min((date for date in origins if pd.notna(date)), default=None)
    texts = (
        tr("{name} is counted in days.", name=name)
        if origin is None
        else tr("{name} is counted in days since {date}.", name=name, date=date_text(origin))
        for name in dated
    )
    notes = [Note("dates", text) for text in texts]
    return {name: to_numbers(frame[name], name, origin)[0] for name in columns}, notes


def _by_formula(sheet: Sheet, column: Computed) -> tuple[Array, list[Note]]:
    formula = bind_columns(column.formula, list(sheet.frame.columns))
    tree = formula.tree
    _refuse_degrees(tree)
    inputs, notes = _read(sheet.frame, names(tree))
    values = np.array(np.broadcast_to(evaluate(tree, inputs), len(sheet.frame)))
    gaps = np.zeros(len(values), dtype=bool)
    for source in inputs.values():
        gaps |= np.isnan(source)
    undefined = ~np.isfinite(values) & ~gaps
    values[undefined | gaps] = np.nan
    sheet.trees[column.name] = tree
    example = joined(
        tr("{name} is {value:g}", name=name, value=source[undefined.argmax()])
        for name, source in inputs.items()
        if len(source)
    )
    notes += [
        replace(note, text=tr("In {name}: {text}", name=column.name, text=note.text))
        for note in formula.notes
    ]
    why = _NO_VALUE[min(undefined.sum(), 2) if example else 0]
    notes += _blank(column, undefined, why, example=example)
    notes += _blank(column, gaps, _MISSING)
    return values, notes


def _refuse_degrees(tree: Node) -> None:
    for node in walk(tree):
        angle = node.args[0].name if node.op in ("sin", "cos", "tan") else ""
        if (header_unit(angle) or "").lower() in ("°", "º", "deg", "degree", "degrees"):
            raise FormulaError(
                tr(
                    "{op} takes radians, and {angle} is in degrees. Write {op}({symbol}*pi/180).",
                    op=node.op,
                    angle=angle,
                    symbol=quote(symbol_for(angle)),
                )
            )


def _from_trials(sheet: Sheet, column: Computed) -> tuple[Array, list[Note]]:
    trials = tuple(dict.fromkeys(column.trials))
    if len(trials) < 2:
        raise DataError(tr("It takes at least two trial columns. Choose more."))
    mean, error, _, _ = summarise_trials(sheet.frame, trials)
    if column.kind == "mean":
        sheet.trials[column.name] = trials
        return mean, _blank(column, np.isnan(mean), _NO_TRIAL)
    sheet.errors[column.name] = trials
    return error, _blank(column, np.isnan(error), _ONE_TRIAL)


class Trials(NamedTuple):
    """For each row, over the trials that it has; and one trial's deviation, from all the rows."""

    mean: Array
    error: Array
    number: Array
    pooled_deviation: float


@quiet
def summarise_trials(frame: pd.DataFrame, trials: Sequence[str]) -> Trials:
    values = np.array(list(_read(frame, trials)[0].values()))
    count = np.sum(~np.isnan(values), axis=0)
    # Measured from one of them, equal trials have an error of exactly zero.
    least = np.fmin.reduce(values, axis=0)
    offset = np.nansum(values - least, axis=0) / count
    squares = np.nansum((values - least - offset) ** 2, axis=0)
    pooled = float(np.sqrt(squares.sum() / max(np.maximum(count - 1, 0).sum(), 1)))
    return Trials(least + offset, np.sqrt(squares / (count * (count - 1))), count, pooled)


def _blank(column: Computed, mask: Mask, message: str, **values: str) -> list[Note]:
    """A note on the rows that were left blank, if any were."""
    rows = tuple(np.flatnonzero(mask).tolist())
    if not rows:
        return []
    text = tr(message, name=column.name, rows=name_rows(rows), **values)
    return [Note("computed", text, rows)]


def follow_renaming(
    computed: Sequence[Computed], columns: Sequence[str], renamed: Mapping[str, str]
) -> tuple[Computed, ...]:
    """The same columns after a renaming. `columns` are the table's own, as they were before it."""
    before, result = list(columns), []
    for column in computed:
        trials = tuple(renamed.get(name, name) for name in column.trials)
        after = [renamed.get(name, name) for name in before]
        formula = respelled(column.formula, before, after) if column.formula else ""
        name = renamed.get(column.name, column.name)
        result.append(replace(column, name=name, formula=formula, trials=trials))
        before.append(column.name)
    return tuple(result)
