"""Text -> expression tree -> values, derivatives, text, LaTeX, HTML and JSON."""

from fitcore.formula.calculus import derivative, simplify
from fitcore.formula.parser import Formula, parse, symbol_for
from fitcore.formula.render import quote, shortest, to_json, to_text
from fitcore.formula.tree import (
    COMPARISONS,
    FUNCTIONS,
    Node,
    apply,
    fold,
    names,
    number,
    substitute,
    symbol,
    walk,
)
from fitcore.formula.typeset import html_name, latex_name, latex_number, to_html, to_latex
from fitcore.formula.values import Program, evaluate

__all__ = [
    "COMPARISONS",
    "FUNCTIONS",
    "Formula",
    "Node",
    "Program",
    "apply",
    "derivative",
    "evaluate",
    "fold",
    "html_name",
    "latex_name",
    "latex_number",
    "names",
    "number",
    "parse",
    "quote",
    "shortest",
    "simplify",
    "substitute",
    "symbol",
    "symbol_for",
    "to_html",
    "to_json",
    "to_latex",
    "to_text",
    "walk",
]
