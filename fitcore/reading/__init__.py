"""Bytes or pasted text in, a Table out."""

from fitcore.reading.read import ENCODINGS, SEPARATORS, parse_table, read_cell, read_table
from fitcore.reading.roles import default_columns, unit_of
from fitcore.reading.table import Table

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "Table",
    "default_columns",
    "parse_table",
    "read_cell",
    "read_table",
    "unit_of",
]
