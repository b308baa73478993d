"""One fit examined: its tables, its summary, checks of its residuals, and predictions from it."""

from fitcore.diagnostics.results import LabResult, lab_results
from fitcore.diagnostics.scores import format_score
from fitcore.diagnostics.tables import (
    HEADINGS,
    anova_table,
    parameter_table,
    point_table,
    score_table,
)
from fitcore.diagnostics.text import readable_anova, readable_parameters, summary

__all__ = [
    "HEADINGS",
    "LabResult",
    "anova_table",
    "format_score",
    "lab_results",
    "parameter_table",
    "point_table",
    "readable_anova",
    "readable_parameters",
    "score_table",
    "summary",
]
