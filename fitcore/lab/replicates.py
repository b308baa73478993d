"""Replicates that stand side by side, as one row for each measurement."""

from collections.abc import Mapping, Sequence

import pandas as pd

from fitcore.data import MAX_ROWS
from fitcore.data.units import unused_name
from fitcore.lab.naming import common_stem
from fitcore.lab.splitting import MAX_GROUPS
from fitcore.lab.units import header_unit
from fitcore.text import tr
from fitcore.text.errors import DataError


def usual_replicates(columns: Sequence[str]) -> int:
    """How many neighbours make a group, going by their names: 3 for A1, A2, A3, B1, B2, B3."""
    sizes = (size for size in range(len(columns), 1, -1) if len(columns) % size == 0)
    named = (size for size in sizes if all(map(common_stem, _runs(columns, size))))
    return next(named, len(columns))


def name_replicates(columns: Sequence[str], size: int) -> dict[str, list[str]]:
    """Each run of `size` columns, by what their names share or else by the first one's name."""
    if len(columns) < 2 or len(columns) % size or len(columns) > size * MAX_GROUPS:
        raise DataError(
            tr(
                "{count} columns do not make 1 to {max_groups} groups of {size} replicates. "
                "Change the columns or the number.",
                count=len(columns),
                max_groups=MAX_GROUPS,
                size=size,
            )
        )
    runs = _runs(columns, size)
    stems = [common_stem(run) for run in runs]
    pairs = zip(stems, runs, strict=True)
    return {stem if stem and stems.count(stem) == 1 else run[0]: run for stem, run in pairs}


def stack_replicates(frame: pd.DataFrame, groups: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """The other columns, then each measurement's group and its value. Blanks get no row.

    The index repeats that of `frame`, so it says which row each measurement came from.
    """
    stacked = [column for columns in groups.values() for column in columns]
    if len(stacked) * len(frame) > MAX_ROWS:
        raise DataError(
            tr(
                "That would make over {max_rows:,} rows, which is the limit. Use fewer.",
                max_rows=MAX_ROWS,
            )
        )
    if len(units := {header_unit(column) for column in stacked} - {None}) > 1:
        raise DataError(tr("The replicates have different units. Choose columns of one quantity."))
    rest = frame.drop(columns=stacked)
    group = unused_name(tr("Group"), rest.columns)
    value = unused_name(
        tr("Value ({unit})", unit=units.pop()) if units else tr("Value"), rest.columns
    )
    parts = (
        rest.assign(**{group: name}).assign(**{value: frame[column]})
        for name, columns in groups.items()
        for column in columns
    )
    return pd.concat(parts).dropna(subset=value)


def _runs(columns: Sequence[str], size: int) -> list[list[str]]:
    return [list(columns[start : start + size]) for start in range(0, len(columns), size)]
