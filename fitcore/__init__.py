"""Least-squares fitting with no starting values."""

from fitcore.catalogue import CATALOGUE
from fitcore.comparison import Comparison, compare
from fitcore.errors import DataError, FitError, FormulaError, ReadError
from fitcore.fitting import fit
from fitcore.notes import Note
from fitcore.reading import Table, parse_table, read_table
from fitcore.result import Fit

__all__ = [
    "CATALOGUE",
    "Comparison",
    "DataError",
    "Fit",
    "FitError",
    "FormulaError",
    "Note",
    "ReadError",
    "Table",
    "compare",
    "fit",
    "parse_table",
    "read_table",
]
