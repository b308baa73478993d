"""Text and a separator -> Grid, by Arrow's CSV reader, whatever the size."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from fitcore.arrays import Index
from fitcore.data.reading.formats.spacing import spaces_to_tabs
from fitcore.data.reading.grid import Grid
from fitcore.data.reading.limits import check_shape
from fitcore.data.reading.strings import any_contains, matches
from fitcore.text import ReadError, tr

_REMARK = re.compile(r"(?m)^([ \t]*[-+.\d][^\n#\"]*?[\d.]) +# [^\n]*")
_QUOTED = re.compile(r'"[^"\n]*"')


def sample(text: str) -> str:
    """Whole lines from the start, the middle and the end: all of a short text."""
    lines, size = 200, 200_000  # from the start; the other two parts get a quarter of the size
    if len(text) <= size and text.count("\n") <= 3 * lines:
        return text
    middle = len(text) // 2
    head = text[:size].split("\n", lines)[:-1] or [text[:size]]
    centre = text[middle : middle + size // 4].split("\n", lines)[1:-1]
    tail = text[-size // 4 :].rsplit("\n", lines)[1:]
    return "\n".join(head + centre + tail)


def split(text: str, separator: str) -> Grid:
    """One row of the grid for each line, blank ones too, so that notes can name lines."""
    if "#" in text and " # " in text:
        text = _REMARK.sub(r"\1", text)
    mark = separator
    if separator == " ":
        text, mark = spaces_to_tabs(text, sample(text)), "\t"
    elif not separator.isascii() or len(separator) > 1:
        text, mark = text.replace(separator, "\x1f"), "\x1f"
    quoted = '"' in text
    if quoted and f'{mark} "' in text:
        text = re.sub(f'{re.escape(mark)} +"(?=[^"\n]*[^"\n{re.escape(mark)}]")', mark + '"', text)
    grid = _grid(text, mark, separator)
    if quoted and _swallows_rows(grid, mark):
        lines = (row.replace('"', "") if row.count('"') % 2 else row for row in text.split("\n"))
        grid = _grid("\n".join(lines), mark, separator)
    return grid


def _swallows_rows(grid: Grid, mark: str) -> bool:
    """Whether a quote that was left open has taken lines of numbers into its cell."""
    between = rf"\x{{{ord(mark):x}}}"
    row = rf"[-+.]?\d[\d.,:/-]*(?:{between}|\n)|[^\n]*{between} *[-+.]?\d"
    return any_contains(grid.text, "\n") and bool(matches(grid.text, rf"(?s).*\n(?:{row}).*").any())


def _grid(text: str, mark: str, separator: str) -> Grid:
    counts = Counter(_QUOTED.sub("", line).count(mark) + 1 for line in sample(text).split("\n"))
    usual = counts.most_common(1)[0][0]
    check_shape(1, max(counts))
    table, odd = _read(text, mark, usual)
    height = table.num_rows + len(odd)
    width = max([usual, *(row.actual_columns for row in odd)])
    check_shape(height, width)
    lengths: Index = np.full(height, usual, dtype=np.intp)
    if odd:
        # Rows of another length are padded to the longest and go through the same reader.
        at = np.array([row.number - 1 for row in odd])
        lengths[at] = [row.actual_columns for row in odd]
        padded = (_closed(row.text) + mark * (width - row.actual_columns) for row in odd)
        others, left = _read("\n".join(padded), mark, width)
        if left or others.num_rows != len(odd):
            raise ReadError(
                tr("A quotation mark near line {at:,} is not closed. Remove it.", at=at[-1] + 1)
            )
        table = _merged(table, others, at)
    cells = pa.chunked_array([part for column in table for part in column.chunks], pa.string())
    if len(cells) < 100_000:
        cells = pa.chunked_array([cells.combine_chunks()])
    return Grid(cells, width, height, separator, lengths)


def _closed(row: str) -> str:
    """The row with the quote that it lacks, if an open one has run on over several lines."""
    return row + '"' if "\n" in row and row.count('"') % 2 else row


def _merged(table: Any, others: Any, at: Index) -> Any:
    """Both tables' rows, with those of `others` at the given positions."""
    both = pa.concat_tables([others, table], promote_options="default")
    if at[-1] == len(at) - 1:
        return both
    usual = np.ones(both.num_rows, dtype=bool)
    usual[at] = False
    order = np.where(usual, np.cumsum(usual) + len(at), np.cumsum(~usual)) - 1
    breaks = np.flatnonzero(np.diff(order) != 1) + 1
    if len(breaks) > 50:
        return both.take(order)
    return pa.concat_tables(both.slice(run[0], len(run)) for run in np.split(order, breaks))


def _read(text: str, mark: str, width: int) -> tuple[Any, list[Any]]:
    """The rows that have `width` cells, and Arrow's record of each other row."""
    odd: list[Any] = []

    def keep(row: Any) -> str:
        odd.append(row)
        return "skip"

    names = [str(column) for column in range(width)]
    data = (text if text.endswith("\n") else text + "\n").encode("utf-8", "replace")
    table = csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(delimiter=mark, ignore_empty_lines=False, invalid_row_handler=keep),
        csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    return table, odd
