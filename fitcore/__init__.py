"""Least-squares fitting with no starting values."""

from fitcore.errors import DataError, FitError, FormulaError, ReadError
from fitcore.notes import Note

__all__ = ["DataError", "FitError", "FormulaError", "Note", "ReadError"]
