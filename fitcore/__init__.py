"""Least-squares fitting with no starting values."""

from fitcore.comparison import Comparison, compare
from fitcore.data.reading import Table, parse_table, read_table
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.fitting.estimation import fit
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.text.errors import DataError, FitError, FormulaError, ReadError
from fitcore.text.notes import Note

__all__ = [
    "CATALOGUE",
    "Comparison",
    "DataError",
    "Fit",
    "FitError",
    "FitOptions",
    "FormulaError",
    "Note",
    "ReadError",
    "Table",
    "compare",
    "fit",
    "parse_table",
    "read_table",
]
