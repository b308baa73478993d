"""An analysis as files: CSV tables, equations, an HTML report and a Python script."""

from fitcore.export.equations import equation_latex, equation_text, spreadsheet_formula
from fitcore.export.report import html_report
from fitcore.export.script import python_script
from fitcore.export.tables import parameters, points, to_csv
from fitcore.text.tables import html_table

__all__ = [
    "equation_latex",
    "equation_text",
    "html_report",
    "html_table",
    "parameters",
    "points",
    "python_script",
    "spreadsheet_formula",
    "to_csv",
]
