"""Least-squares fitting with no starting values."""

from fitcore.comparison import Comparison, compare
from fitcore.data import Table, parse_table, read_table
from fitcore.fitting.catalogue import CATALOGUE, MENU, Entry, Family, find_models, lookup
from fitcore.fitting.estimation import fit
from fitcore.fitting.groups import Groups, fit_groups
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.text import LANGUAGES, language
from fitcore.text.errors import DataError, FitError, FormulaError, ReadError
from fitcore.text.notes import Note

__version__ = "0.1.0"

__all__ = [
    "CATALOGUE",
    "LANGUAGES",
    "MENU",
    "Comparison",
    "DataError",
    "Entry",
    "Family",
    "Fit",
    "FitError",
    "FitOptions",
    "FormulaError",
    "Groups",
    "Note",
    "ReadError",
    "Table",
    "compare",
    "find_models",
    "fit",
    "fit_groups",
    "language",
    "lookup",
    "parse_table",
    "read_table",
]
