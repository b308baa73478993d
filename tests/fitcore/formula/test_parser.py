import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fitcore as fc
from fitcore.fitting.model import make_model
from fitcore.formula import parse, symbol_for, to_text


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("y = 2x + b", "2*x + b"),
        ("y ~ a x^2", "a*x^2"),
        ("f(x) = a x²", "a*x^2"),
        ("a x⁻¹", "a*x^(-1)"),
        ("1/2x", "1/2*x"),
        ("a*x**b**c", "a*x^(b^c)"),
        ("-x^2", "-x^2"),
        ("(-x)^2", "(-x)^2"),
        ("a - (b - x)", "a - (b - x)"),
        ("a - -x", "a + x"),
        ("a/(b*x)", "a/(b*x)"),
        ("(x + 1)(x − 2)", "(x + 1)*(x - 2)"),
        ("2e3x + 2e^x + e*x", "2000*x + 2*exp(x) + e*x"),
        ("a e^(-x/τ)", "a*exp(-x/τ)"),
        ("log(x) + LN(x) + log10(x) + arctan(x)", "ln(x) + ln(x) + log10(x) + atan(x)"),
        ("2π√(L/g)", "2*pi*sqrt(L/g)"),
        ("lambda × x ÷ [1 + x]", "lambda*x/(1 + x)"),
        ("IF(x = 2, b, where(x <> 3, c, 0))", "if(x == 2, b, if(x != 3, c, 0))"),
        ("ifelse(x>=1, a, b)", "if(x >= 1, a, b)"),
        ("MAX(x, 0, a) - min(x, 1)", "max(max(x, 0), a) - min(x, 1)"),
        ("min + (max - min)*lg(x) + lg*erfc", "min + (max - min)*log10(x) + lg*erfc"),
        ("a*(0 < x ≤ 5)", "a*(0 < x)*(x <= 5)"),
        ("ａ＊ｘ＋１", "a*x + 1"),
        ("a*`Body mass (kg)` + `it``s`", "a*`Body mass (kg)` + `it``s`"),
    ],
)
def test_formulas_are_read_as_people_write_them(typed, understood):
    assert to_text(parse(typed).tree) == understood


@pytest.mark.parametrize(
    ("typed", "position", "words"),
    [
        ("a*sinn(x)", 2, "Did you mean sin"),
        ("a*(x + 1", 2, "Nothing closes"),
        ("a*x)", 3, "no ("),
        ("a*x +", 5, "ends"),
        ("a*/x", 2, "There is a /"),
        ("a*x 2", 4, "No sign"),
        ("1,5*x", 1, "point"),
        ("max(x)", 0, "two values"),
        ("IF(x < 1, a)", 0, "three values"),
        ("exp(1,5*x)", 0, "point"),
        ("e^2 x", 4, "e^(2x)"),
        ("gamma(x + 1)", 0, "gamma*(...)"),
        ("a*J0(x)", 2, "no function J0"),
        ("sin + 1", 0, "brackets"),
        ("sin^-1(x)", 0, "arcsin"),
        ("log(x + 1,5)", 0, "point"),
        ("a*|x", 2, "Nothing closes"),
        ("a*np.gamma(x)", 2, "no function gamma"),
        (r"a\int x", 1, r"cannot hold \int"),
        (r"a x\left\{x>0\right\}", 8, "leave out"),
        ("{x < 0: a}", 6, "other cases"),
        ("u = a*x; y = b*x", 4, "not used"),
        ("u=x;" + "u=u*u;" * 40 + "y=u", 0, "too long"),
        ("ln(y) = a*x", 0, "left side"),
        ("y = a = x", 6, "second ="),
        ("1e999*x", 0, "too large"),
        ("__import__(os)", 0, "no function"),
        ("x.real", 1, "cannot hold"),
        ("(" * 41 + "x" + ")" * 41, 40, "40 levels"),
        ("x^" * 41 + "x", 81, "40 levels"),
    ],
)
def test_an_error_points_at_the_character(typed, position, words):
    with pytest.raises(fc.FormulaError) as caught:
        parse(typed)
    assert caught.value.position == position
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("a*e^-k*x", "e^(-k*x)"),
        ("y ~ x", "'line'"),
        ("a*x < 2", "IF("),
        ("linear", "'line'"),
        ("a*t + b", "does not use x"),
        ("a*x + y", "right side"),
        ("polynomial 16", "at most 15"),
        ("", "empty"),
        ("a*x" + " " * 1000, "limit is 1,000"),
        ("+".join(f"p{i}*x" for i in range(31)), "limit is 30"),
    ],
)
def test_a_slip_gets_a_hint_and_no_fit(typed, hint):
    with pytest.raises(fc.FormulaError) as caught:
        make_model(typed)
    assert hint in str(caught.value)


@pytest.mark.parametrize(
    ("text", "columns", "predictors", "params"),
    [
        ("Vmax*x/(Km + x)", ["S"], {"x": "S"}, ("Vmax", "Km")),
        ("a*Time + b", ["Time (s)"], {"Time": "Time (s)"}, ("a", "b")),
        ("logistic", ["L"], {"x": "L"}, ("L", "k", "x0")),
        ("Michaelis Menten", ["m"], {"x": "m"}, ("Vmax", "Km")),
        ("a*u + b*`v w`", ["u", "v w", "z"], {"u": "u", "v w": "v w"}, ("a", "b")),
        ("mean", ["u", "v"], {}, ("c",)),
    ],
)
def test_columns_name_the_predictors(text, columns, predictors, params):
    model = make_model(text, columns)
    assert (model.predictors, model.params) == (predictors, params)


def test_a_condition_guards_its_branches():
    fit = fc.fit("a*IF(x > 0, ln(x), 0) + b", [-1, 0, math.e, math.e**2], [1, 1, 4, 7])
    assert fit.params == pytest.approx({"a": 3, "b": 1})


def test_a_columns_symbol_drops_its_unit():
    columns = ["T [K]", "v / m s-1", "电压（V）", "Body mass (kg)", "1/T"]
    assert list(map(symbol_for, columns)) == ["T", "v", "电压", "Body mass (kg)", "1/T"]


PIECES = [*"abxe12.+-*/^()=`² <,|{};?:", "exp(", "ln(", "9^9", "IF(", r"\frac", "sin"]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_text_gives_a_fit_or_a_fit_error(pieces):
    try:
        fit = fc.fit("".join(pieces), [1, 2, 3, 4, 5], [2, 3, 7, 8, 12])
    except fc.FitError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert fit.sse >= 0
