"""Bytes or pasted text in, a Table out."""

from fitcore.data.reading.dialect import SEPARATORS
from fitcore.data.reading.limits import MAX_COLUMNS
from fitcore.data.reading.read import ENCODINGS, parse_table, read_cell, read_table
from fitcore.data.reading.retyping import read_as
from fitcore.data.reading.roles import default_columns, error_column, group_column, numbered_like
from fitcore.data.reading.table import Table, changes_values
from fitcore.data.reading.typed import read_number, read_numbers
from fitcore.data.reading.units import unit_of

__all__ = [
    "ENCODINGS",
    "MAX_COLUMNS",
    "SEPARATORS",
    "Table",
    "changes_values",
    "default_columns",
    "error_column",
    "group_column",
    "numbered_like",
    "parse_table",
    "read_as",
    "read_cell",
    "read_number",
    "read_numbers",
    "read_table",
    "unit_of",
]
