"""From a file or array-likes to checked points. `fitcore.data.reading` reads the files."""

from fitcore.data.columns import MAX_ROWS, Column, Data, columns_of, look_up, to_numbers
from fitcore.data.points import Points, date_text, make_points, pool
from fitcore.data.reading import (
    ENCODINGS,
    SEPARATORS,
    Table,
    changes_values,
    default_columns,
    error_column,
    group_column,
    numbered_like,
    read_as,
    read_cell,
    read_number,
    read_numbers,
)
from fitcore.data.reading.limits import MAX_COLUMNS

__all__ = [
    "ENCODINGS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SEPARATORS",
    "Column",
    "Data",
    "Points",
    "Table",
    "changes_values",
    "columns_of",
    "date_text",
    "default_columns",
    "error_column",
    "group_column",
    "look_up",
    "make_points",
    "numbered_like",
    "pool",
    "read_as",
    "read_cell",
    "read_number",
    "read_numbers",
    "to_numbers",
]
