"""What each cell is: empty, a word for 'missing', text, a number, a date or a clock time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fitcore.arrays import Array, Mask
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.strings import Strings, commas_to_points, matches, pieces, trim
from fitcore.data.reading.values.dates import CLOCK_TIME, DATE_SHAPES, TIMELY, iso_moments
from fitcore.data.reading.values.numerals import NUMERAL_START, PLAIN, undress, values_of

# DRESSED is a number with grouping, currency or unusual characters; MEASURE one with a unit.
EMPTY, MISSING, TEXT, NUMBER, DRESSED, MEASURE, DATE, CLOCK = range(8)
Kinds = NDArray[np.int8]

MISSING_WORDS = (
    r"(?i)[-+]?(?:nan|inf|infinity|∞)|n\.?/?a\.?|n\.?/?d\.?|<na>|nat|null|none|nil|missing|unknown"
    r"|no data|not available|undefined|k\.a\.|[-–—−－.?*/_…]{1,3}|#{3,}|缺失|无|空|未测"
    r"|#(?:n/?a|nv|div/0!|value!|wert!|ref!|num!|name\?|null!|error!?)"
)


@dataclass(frozen=True, eq=False)
class Cells:
    """A grid with each cell's kind and, for a number, its value; both indexed [column, row]."""

    grid: Grid
    kinds: Kinds
    values: Array

    @cached_property
    def is_value(self) -> Mask:
        return self.kinds >= NUMBER

    @cached_property
    def is_text(self) -> Mask:
        return np.equal(self.kinds, TEXT)


def classify(grid: Grid) -> Cells:
    kinds, values = read_cells(grid.text)
    shape = (grid.width, grid.height)
    return Cells(grid, kinds.reshape(shape), values.reshape(shape))


def read_cells(text: Strings) -> tuple[Kinds, Array]:
    kinds, values = np.empty(len(text), np.int8), np.empty(len(text))
    for start, piece in pieces(text):
        at = slice(start, start + len(piece))
        kinds[at], values[at] = _read_piece(piece)
    return kinds, values


def _read_piece(text: Strings) -> tuple[Kinds, Array]:
    """Plain numerals are converted at once; each distinct other cell is examined once."""
    kinds = np.full(len(text), NUMBER, np.int8)
    pointed = commas_to_points(text)
    try:
        pc.cast(pointed.slice(0, 8), pa.float64())  # a failure costs by the cell, so fail early
        values = pc.cast(pointed, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
        odd = ~np.isfinite(values)
    except pa.ArrowInvalid:
        if (moments := iso_moments(text)) is not None:
            return np.where(np.isnat(moments), EMPTY, DATE).astype(np.int8), np.full(
                len(text), np.nan
            )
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
    kinds, values = np.full(len(text), TEXT, np.int8), np.full(len(text), np.nan)
    kinds[matches(text, MISSING_WORDS)] = MISSING
    kinds[matches(text, "")] = EMPTY
    left = np.flatnonzero(matches(text, r".*[0-9０-９].*") & (kinds == TEXT))
    timely = left[matches(text.take(left), TIMELY)]
    for kind, pattern in ((CLOCK, CLOCK_TIME), *((DATE, shape) for shape in DATE_SHAPES)):
        if len(timely):
            found = matches(text.take(timely), pattern)
            kinds[timely[found]], timely = kind, timely[~found]
    left = left[(kinds[left] == TEXT) & matches(text.take(left), NUMERAL_START)]
    if len(left):
        numerals = undress(text.take(left))
        values[left] = values_of(numerals.bare)
        kinds[left] = np.where(matches(numerals.unit, ".+"), MEASURE, DRESSED)
        beyond = left[~np.isfinite(values[left])]
        kinds[beyond], values[beyond] = TEXT, np.nan
    return kinds, values
