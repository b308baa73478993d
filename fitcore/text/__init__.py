"""Notes, errors and rounding: what the library says, and how it writes numbers."""

from fitcore.text.errors import DataError, FitError, FormulaError, ReadError
from fitcore.text.notes import Alternative, Note, listed, name_rows
from fitcore.text.rounding import (
    DASH,
    format_number,
    format_p,
    round_to,
    round_within,
    state_p,
    with_uncertainty,
)

__all__ = [
    "DASH",
    "Alternative",
    "DataError",
    "FitError",
    "FormulaError",
    "Note",
    "ReadError",
    "format_number",
    "format_p",
    "listed",
    "name_rows",
    "round_to",
    "round_within",
    "state_p",
    "with_uncertainty",
]
