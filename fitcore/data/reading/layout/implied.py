"""Columns that a file implies, but does not list."""

import math
import re

import numpy as np
import pandas as pd

from fitcore.arrays import Index
from fitcore.data.reading.layout.block import Block
from fitcore.data.reading.strings import Strings, trim
from fitcore.data.reading.values.cells import Cells, Kind
from fitcore.data.reading.values.dates import clock_values
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.data.roles import TIME_NAME
from fitcore.data.units import unused_name
from fitcore.text import Note, tr

_START_OR_STEP = re.compile(r"(?i)(?:(?P<start>start|t0)|(?P<step>increment|dt|delta t)):?")


def titles_column(titles: dict[int, str], rows: Index, taken: set[str]) -> ParsedColumn:
    """For each row, the title of the table that it came from."""
    name = unused_name(tr("Group"), taken)
    which = np.maximum(np.searchsorted(list(titles), rows) - 1, 0)
    said = tr(
        "Joined {count} like tables, and put their titles in the column '{name}'.",
        count=len(titles),
        name=name,
    )
    labels = pd.array(list(titles.values()), dtype="str")[which]
    return ParsedColumn(name, labels, [Note("groups", said)])


def time_axis(cells: Cells, block: Block, count: int, taken: set[str]) -> list[ParsedColumn]:
    """The axis of a file that gives only its start and its step, under or beside those words."""
    given = {}
    for row in range(min(block.top, 60)):
        for column, word in enumerate(cells.grid.row(row)):
            if found := _START_OR_STEP.fullmatch(word):
                near = [cells.values[column, row + 1], *cells.values[column + 1 : column + 2, row]]
                if cells.kinds[column, row + 1] < Kind.NUMBER or row + 1 == block.top:
                    near.pop(0)
                given[found.lastgroup] = float(near[0]) if near else math.nan
    start, step = given.get("start", math.nan), given.get("step", math.nan)
    if not (abs(start) < 1e100 and 1e-100 < step < 1e100) or any(map(TIME_NAME.fullmatch, taken)):
        return []
    values = np.round(start + step * np.arange(count), 9 - math.floor(math.log10(step)))
    if np.allclose(cells.values[block.core[0], block.rows[:2]], values[:2], atol=0):
        return []  # The file lists the axis as well.
    name = tr("Time")
    said = tr(
        "Added '{name}' from the file's start, {start:g}, and its step, {step:g}.",
        name=name,
        start=start,
        step=step,
    )
    return [ParsedColumn(name, values, [Note("joined", said)])]


def joined_date_and_time(day: ParsedColumn, times: Strings, name: str) -> ParsedColumn:
    clock, seconds = clock_values(trim(times))
    both = day.values + pd.to_timedelta(clock, "s" if seconds else "m").to_numpy("m8[us]")
    said = tr("Added '{name}', which joins the date and the time.", name=name)
    return ParsedColumn(name, both, [Note("joined", said)])
