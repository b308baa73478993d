"""What the library says, in which language, and how it writes numbers."""

from fitcore.text.errors import DataError, FitError, FormulaError, ReadError
from fitcore.text.notes import Alternative, Note, joined, listed, name_rows, sentences
from fitcore.text.rounding import (
    DASH,
    format_number,
    format_p,
    round_to,
    round_within,
    state_p,
    with_uncertainty,
)
from fitcore.text.translation import (
    ENGLISH,
    LANGUAGES,
    current_language,
    language,
    language_from,
    read_catalogue,
    tr,
    tr_in,
    tr_later,
    tr_n,
)

__all__ = [
    "DASH",
    "ENGLISH",
    "LANGUAGES",
    "Alternative",
    "DataError",
    "FitError",
    "FormulaError",
    "Note",
    "ReadError",
    "current_language",
    "format_number",
    "format_p",
    "joined",
    "language",
    "language_from",
    "listed",
    "name_rows",
    "read_catalogue",
    "round_to",
    "round_within",
    "sentences",
    "state_p",
    "tr",
    "tr_in",
    "tr_later",
    "tr_n",
    "with_uncertainty",
]
