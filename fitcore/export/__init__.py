"""An analysis as files: CSV tables, equations, an HTML report and a Python script."""

from fitcore.export.equations import (
    equation_latex,
    equation_text,
    spreadsheet_cells,
    spreadsheet_formula,
)
from fitcore.export.markup import explain_dashes
from fitcore.export.report import html_report
from fitcore.export.script import POINTS_FILE, needs_points_file, python_script
from fitcore.export.tables import (
    comparisons,
    group_contrasts,
    group_test,
    parameters,
    points,
    to_csv,
)
from fitcore.text.tables import html_table

__all__ = [
    "POINTS_FILE",
    "comparisons",
    "equation_latex",
    "equation_text",
    "explain_dashes",
    "group_contrasts",
    "group_test",
    "html_report",
    "html_table",
    "needs_points_file",
    "parameters",
    "points",
    "python_script",
    "spreadsheet_cells",
    "spreadsheet_formula",
    "to_csv",
]
