"""A rectangle of cell texts: what every source becomes before anything is interpreted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from fitcore.arrays import Index, Mask
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.strings import Strings, trim
from fitcore.text import ReadError, name_rows, tr
from fitcore.text.notes import Noun


@dataclass(frozen=True, eq=False)
class Grid:
    """`text` holds the cells column after column.

    `lengths` is how many cells each row was written with, where rows can differ. `decimal_points`
    says that a point is surely a decimal mark, as in code. `stored` marks, by column and row, the
    cells that a workbook stores as numbers. `noun` is what the source calls a row, for notes.
    """

    text: Strings
    width: int
    height: int
    separator: str | None = None
    lengths: Index | None = None
    decimal_points: bool = False
    noun: Noun = "line"
    stored: Mask | None = None

    def column(self, column: int, rows: Index) -> Strings:
        """One column's cells in the given rows, which ascend."""
        whole = self.text.slice(column * self.height, self.height)
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return whole.slice(rows[0], len(rows))
        return whole.take(rows)

    def row(self, row: int) -> list[str]:
        cells = [self.text[column * self.height + row].as_py() for column in range(self.width)]
        return [cell or "" for cell in trim(pa.array(cells, pa.string())).to_pylist()]

    def line(self, row: int) -> str:
        """The row's cells as one text, with single spaces."""
        return " ".join(" ".join(self.row(row)).split())

    def name(self, rows: Sequence[int] | Index) -> str:
        """These rows as the source counts them, such as 'lines 3 and 8'."""
        return name_rows(np.asarray(rows).tolist(), self.noun)


def from_columns(
    columns: Sequence[Sequence[str]], noun: Noun, *, decimal_points: bool = True
) -> Grid:
    """A grid of these columns, the shorter ones padded."""
    height = max(map(len, columns), default=0)
    check_shape(height, len(columns))
    cells: list[str | None] = []
    for column in columns:
        cells += [cell or None for cell in column] + [None] * (height - len(column))
    try:
        text = pa.chunked_array([pa.array(cells, pa.string())])
    except UnicodeError as error:
        raise ReadError(tr("The text holds a broken character. Copy it again.")) from error
    return Grid(text, len(columns), height, decimal_points=decimal_points, noun=noun)
