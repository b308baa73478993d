"""The fitted equation as text, LaTeX and a spreadsheet formula."""

import math

import pandas as pd

from fitcore.fitting.result import Fit
from fitcore.formula import (
    Node,
    apply,
    fold,
    latex_name,
    number,
    quote,
    substitute,
    symbol,
    to_latex,
    to_text,
)

_SPREADSHEET_EPOCH = pd.Timestamp("1899-12-30")


def _in_full(fit: Fit) -> Node:
    return substitute(fit.curve.tree, fit.curve.params)


def equation_text(fit: Fit) -> str:
    """Formula syntax, with every digit."""
    return f"{quote(fit.model.response)} = {to_text(_in_full(fit))}"


def equation_latex(fit: Fit) -> str:
    """LaTeX, with every digit."""
    return f"{latex_name(fit.model.response)} = {to_latex(_in_full(fit))}"


def spreadsheet_cells(fit: Fit) -> dict[str, str]:
    """The cell in which the formula expects each of the model's variables: A2, B2 and so on."""
    letters = (
        (chr(64 + place // 26) if place > 25 else "") + chr(65 + place % 26)
        for place in range(len(fit.model.predictors))
    )
    return {name: f"{letter}2" for name, letter in zip(fit.model.predictors, letters, strict=True)}


def spreadsheet_formula(fit: Fit) -> str:
    """For Excel, Sheets or LibreOffice, with every digit. A date is read from a date cell."""
    cells = {name: symbol(cell) for name, cell in spreadsheet_cells(fit).items()}
    for name, column in fit.model.predictors.items():
        if (origin := fit.points.date_origins.get(column)) is not None:
            days = (origin.as_unit("us") - _SPREADSHEET_EPOCH) / pd.Timedelta(days=1)
            cells[name] = apply("-", cells[name], number(days))

    def step(node: Node, args: list[Node]) -> Node:
        if not args:
            return number(math.pi) if node.op == "pi" else node
        if node.op == "^":  # A spreadsheet reads -x^2 as (-x)^2, so each power gets brackets.
            return apply("", apply("^", *args))
        if node.op == "log2":
            return apply("/", apply("LN", *args), apply("LN", number(2)))
        return apply(node.op if node.op == "neg" else node.op.upper(), *args)

    text = to_text(fold(substitute(_in_full(fit), cells), step))
    return "=" + text.replace(" ", "").replace("==", "=").replace("!=", "<>")
