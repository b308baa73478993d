"""Each form of the equation gives the fitted curve back."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import fitcore as fc
from fitcore import export
from fitcore.formula import evaluate, parse

X = np.linspace(0.2, 4, 20)
Y = 1 + 2 * np.exp(-((X - 2) ** 2)) + np.random.default_rng(0).normal(0, 0.02, 20)
FUNCTIONS = {name.upper(): getattr(math, name) for name in dir(math)} | {"LN": math.log, "ABS": abs}
LEVELS = (
    {"+": lambda a, b: a + b, "-": lambda a, b: a - b},
    {"*": lambda a, b: a * b, "/": lambda a, b: a / b},
    {"^": lambda a, b: a**b},
)


def calculate(formula, **cells):
    """By a spreadsheet's rules: a minus sign binds tighter than ^, which works left to right."""
    assert formula[0] == "="
    tokens = ["end", *re.findall(r"[\d.]+(?:e-?\d+)?|\w+|.", formula[1:])[::-1]]

    def chain(level):
        if level == len(LEVELS):
            return atom()
        value = chain(level + 1)
        while tokens[-1] in LEVELS[level]:
            value = LEVELS[level][tokens.pop()](value, chain(level + 1))
        return value

    def atom():
        token = tokens.pop()
        if token == "(":
            value = chain(0)
            assert tokens.pop() == ")"
            return value
        if token in FUNCTIONS:
            return FUNCTIONS[token](atom())
        return -atom() if token == "-" else cells[token] if token in cells else float(token)

    value = chain(0)
    assert tokens == ["end"]
    return value


@pytest.mark.parametrize(
    "model",
    [
        *("mean", "line", "cubic", "power", "gaussian", "sine", "logarithmic", "lorentzian"),
        *("-x^2*a + b", "a*exp(-x^2) - 2^-x", "a*x^0.5^2", "a*log2(x) + pi*erf(x)*b", "1e-30*a*x"),
    ],
)
def test_the_spreadsheet_formula_and_the_text_give_the_curve(model):
    fit = fc.fit(model, X, Y)
    formula = export.spreadsheet_formula(fit)
    assert_allclose([calculate(formula, A2=x) for x in X], fit.fitted, rtol=1e-12)
    assert_allclose(evaluate(parse(export.equation_text(fit)).tree, {"x": X}), fit.fitted, 1e-12)


def test_a_spreadsheet_gets_its_own_spelling_of_conditions():
    fit = fc.fit("a*IF(x != 1, max(x, 2), erfc(x)) + (x == 9)", X, Y)
    wanted = f"={fit.params['a']!r}*IF(A2<>1,MAX(A2,2),ERFC(A2))+(A2=9)"
    assert export.spreadsheet_formula(fit) == wanted


@pytest.mark.parametrize(
    ("model", "shown"),
    [
        ("line", "y = 2.4"),
        ("exponential", "y = 2.4"),
        ("a*(x - c)^2 + b", "y = -0.7143*x^2 + 3.829"),
    ],
)
def test_a_parameter_of_zero_takes_its_term_with_it(model, shown):
    y = [1, 3, 4, 3, 1]
    assert fc.fit(model, [-2, -1, 0, 1, 2], y).equation == shown


def test_a_polynomial_in_years_survives_fifteen_digits():
    fit = fc.fit("polynomial 6", X + 2000, Y)
    cut = re.sub(r"\d+\.\d+", lambda m: f"{float(m[0]):.15g}", export.spreadsheet_formula(fit))
    assert_allclose([calculate(cut, A2=x + 2000) for x in X], fit.fitted, rtol=1e-10)


def test_dates_and_further_predictors_come_from_their_cells():
    dates = pd.date_range("2024-01-01 12:00", periods=20)
    fit = fc.fit("a*Date + b*u^2 + c", {"Date": dates, "u": X}, Y)
    # 1 January 2024 is day 45292 in a spreadsheet.
    found = calculate(export.spreadsheet_formula(fit), A2=45292.5 + 3, B2=X[3])
    assert found == pytest.approx(fit.fitted[3])


def test_latex_keeps_every_digit():
    fit = fc.fit("T = 2*pi*sqrt(L/g)", {"L": X}, Y)
    assert export.equation_latex(fit).endswith(rf"\sqrt{{\frac{{L}}{{{fit.params['g']!r}}}}}")
