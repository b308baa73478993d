"""One fit examined: its tables, its summary, checks of its residuals, and predictions from it."""

from fitcore.diagnostics.checks import Check, checklist, flagged
from fitcore.diagnostics.error_bars import error_bar_check
from fitcore.diagnostics.inverse import predict_x
from fitcore.diagnostics.labels import describe_score, format_score
from fitcore.diagnostics.plotting import histogram, most_influential, normal_quantiles
from fitcore.diagnostics.prediction import predict_y, typical_spread
from fitcore.diagnostics.predictors import linear_formula, predictor_table
from fitcore.diagnostics.residuals import influence, weighted_residuals, why_no_scatter
from fitcore.diagnostics.results import Quantity, lab_results, limits
from fitcore.diagnostics.tables import (
    anova_table,
    headings,
    parameter_table,
    point_table,
    score_table,
)
from fitcore.diagnostics.text import readable_anova, readable_parameters, summary

__all__ = [
    "Check",
    "Quantity",
    "anova_table",
    "checklist",
    "describe_score",
    "error_bar_check",
    "flagged",
    "format_score",
    "headings",
    "histogram",
    "influence",
    "lab_results",
    "limits",
    "linear_formula",
    "most_influential",
    "normal_quantiles",
    "parameter_table",
    "point_table",
    "predict_x",
    "predict_y",
    "predictor_table",
    "readable_anova",
    "readable_parameters",
    "score_table",
    "summary",
    "typical_spread",
    "weighted_residuals",
    "why_no_scatter",
]
