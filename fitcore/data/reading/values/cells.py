"""What each cell is: empty, a word for 'missing', text, a number, a date or a clock time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fitcore.arrays import Array, Mask
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.strings import Strings, batches, commas_to_points, matches, trim
from fitcore.data.reading.values.dates import CLOCK_TIME, DATE_FORMATS, MAYBE_TIME, iso_datetimes
from fitcore.data.reading.values.numerals import MAYBE_NUMBER, PLAIN, split_numerals, values_of

Kinds = NDArray[np.int8]

MISSING_WORDS = (
    r"(?i)[-+]?(?:nan|inf|infinity|∞)|n\.?/?a\.?|n\.?/?d\.?|<na>|nat|null|none|nil|missing|unknown"
    r"|no data|not available|undefined|k\.a\.|[-–—−－.?*/_…]{1,3}|#{3,}|缺失|无|空|未测"
    r"|#(?:n/?a|nv|div/0!|value!|wert!|ref!|num!|name\?|null!|error!?)"
)


class Kind:
    """Plain integers, which NumPy compares faster than an enum's. From NUMBER on, all are values.

    FORMATTED is a number with grouping, currency or unusual characters; QUANTITY one with a unit.
    """

    EMPTY, MISSING, TEXT, NUMBER, FORMATTED, QUANTITY, DATE, CLOCK = range(8)


_TIME_FORMATS = {CLOCK_TIME: Kind.CLOCK} | dict.fromkeys(DATE_FORMATS, Kind.DATE)


@dataclass(frozen=True, eq=False)
class Cells:
    """A grid with each cell's kind and, for a number, its value; both indexed [column, row]."""

    grid: Grid
    kinds: Kinds
    values: Array

    @cached_property
    def is_value(self) -> Mask:
        return self.kinds >= Kind.NUMBER

    @cached_property
    def is_text(self) -> Mask:
        return np.equal(self.kinds, Kind.TEXT)


def classify(grid: Grid) -> Cells:
    kinds, values = classify_texts(grid.text)
    shape = (grid.width, grid.height)
    return Cells(grid, kinds.reshape(shape), values.reshape(shape))


def classify_texts(text: Strings) -> tuple[Kinds, Array]:
    kinds, values = np.empty(len(text), np.int8), np.empty(len(text))
    for start, batch in batches(text):
        at = slice(start, start + len(batch))
        kinds[at], values[at] = _classify_batch(batch)
    return kinds, values


def _classify_batch(text: Strings) -> tuple[Kinds, Array]:
    """Plain numerals are converted at once; each distinct other cell is examined once."""
    kinds = np.full(len(text), Kind.NUMBER, np.int8)
    pointed = commas_to_points(text)
    try:
        pc.cast(pointed.slice(0, 8), pa.float64())  # a failure costs by the cell, so fail early
        values = pc.cast(pointed, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
        odd = ~np.isfinite(values)
    except pa.ArrowInvalid:
        if (datetimes := iso_datetimes(text)) is not None:
            kinds[:] = np.where(np.isnat(datetimes), Kind.EMPTY, Kind.DATE)
            return kinds, np.full(len(text), np.nan)
        text = trim(text)
        plain = matches(text, PLAIN)
        values = np.full(len(text), np.nan)
        values[plain] = pc.cast(commas_to_points(text.filter(plain)), pa.float64())
        odd = ~np.isfinite(values)
    if odd.any():
        distinct = text.filter(odd).fill_null("").dictionary_encode()
        their_kinds, their_values = _examine(distinct.dictionary)
        which = np.asarray(distinct.indices)
        kinds[odd], values[odd] = their_kinds[which], their_values[which]
    return kinds, values


def _examine(text: Strings) -> tuple[Kinds, Array]:
    kinds, values = np.full(len(text), Kind.TEXT, np.int8), np.full(len(text), np.nan)
    kinds[matches(text, MISSING_WORDS)] = Kind.MISSING
    kinds[matches(text, "")] = Kind.EMPTY
    left = np.flatnonzero(matches(text, r".*[0-9０-９].*") & (kinds == Kind.TEXT))
    times = left[matches(text.take(left), MAYBE_TIME)]
    for pattern, kind in _TIME_FORMATS.items():
        if len(times):
            found = matches(text.take(times), pattern)
            kinds[times[found]], times = kind, times[~found]
    left = left[(kinds[left] == Kind.TEXT) & matches(text.take(left), MAYBE_NUMBER)]
    if len(left):
        numerals = split_numerals(text.take(left))
        values[left] = values_of(numerals.digits)
        kinds[left] = np.where(matches(numerals.unit, ".+"), Kind.QUANTITY, Kind.FORMATTED)
        beyond = left[~np.isfinite(values[left])]
        kinds[beyond], values[beyond] = Kind.TEXT, np.nan
    return kinds, values
