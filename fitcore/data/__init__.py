"""From a file or array-likes to checked points. `fitcore.data.reading` reads the files."""

from fitcore.data.columns import Column, Data, columns_of, look_up, to_numbers
from fitcore.data.points import Points, date_text, make_points, pool
from fitcore.data.reading.formats.dialect import SEPARATORS
from fitcore.data.reading.limits import MAX_COLUMNS, MAX_ROWS
from fitcore.data.reading.read import ENCODINGS, parse_table, read_cell, read_table
from fitcore.data.reading.retyping import read_as
from fitcore.data.reading.table import Table, changes_values
from fitcore.data.reading.typed import read_number, read_numbers
from fitcore.data.roles import default_columns, error_column, group_column, numbered_like
from fitcore.data.units import unit_of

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
    "parse_table",
    "pool",
    "read_as",
    "read_cell",
    "read_number",
    "read_numbers",
    "read_table",
    "to_numbers",
    "unit_of",
]
