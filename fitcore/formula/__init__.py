"""Text -> expression tree -> values, derivatives, text, LaTeX, HTML and JSON.

`parse` passes a text through `tokens.py`, `statements.py`, `words.py` and `parser.py` in turn.
"""

from fitcore.formula.calculus import derivative, simplify
from fitcore.formula.reading import (
    Formula,
    column_symbols,
    find_variable,
    parse,
    symbol_for,
    written_names,
)
from fitcore.formula.render import quote, shortest, to_json, to_text
from fitcore.formula.tokens import MAX_LENGTH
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
from fitcore.formula.typeset import (
    equation_html,
    html_name,
    latex_name,
    latex_number,
    to_html,
    to_latex,
)
from fitcore.formula.values import Program, evaluate
from fitcore.formula.words import run_together

__all__ = [
    "COMPARISONS",
    "FUNCTIONS",
    "MAX_LENGTH",
    "Formula",
    "Node",
    "Program",
    "apply",
    "column_symbols",
    "derivative",
    "equation_html",
    "evaluate",
    "find_variable",
    "fold",
    "html_name",
    "latex_name",
    "latex_number",
    "names",
    "number",
    "parse",
    "quote",
    "run_together",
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
    "written_names",
]
