"""From a file or array-likes to checked points. `reading/` reads files and pastes."""

from fitcore.data.columns import Column, Data, columns_of, look_up, to_numbers
from fitcore.data.points import Points, date_text, days_since, make_points
from fitcore.data.reading.formats.dialect import SEPARATORS
from fitcore.data.reading.limits import MAX_COLUMNS, MAX_ROWS
from fitcore.data.reading.read import ENCODINGS, parse_table, read_table
from fitcore.data.reading.table import Table, changes_values
from fitcore.data.reading.values.retyping import read_as
from fitcore.data.reading.values.typed import read_cell, read_number, read_numbers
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
    "days_since",
    "default_columns",
    "error_column",
    "group_column",
    "look_up",
    "make_points",
    "numbered_like",
    "parse_table",
    "read_as",
    "read_cell",
    "read_number",
    "read_numbers",
    "read_table",
    "to_numbers",
    "unit_of",
]
