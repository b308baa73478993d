"""Formulas as pupils, textbooks and other programs write them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fitcore as fc
from fitcore import lab
from fitcore.fitting.model import VariableError, make_model
from fitcore.formula import apply, evaluate, number, parse, symbol, to_latex, to_text
from fitcore.text import language

PUPILS = {
    "y=mx+b": "m*x + b",
    "y=ax²+bx+c": "a*x^2 + b*x + c",
    "ax2 + b1x": "a*x^2 + b1*x",
    "ae^(bx)": "a*exp(b*x)",
    "y=N₀e^-λx": "N₀*exp(-λ*x)",
    "axe^(-bx)": "a*x*exp(-b*x)",
    "ax^be^(-cx)": "a*x^b*exp(-c*x)",
    "A(1-e^(-kx))": "A*(1 - exp(-k*x))",
    "a·10^-kx": "a*10^(-k*x)",
    "y=a(x-h)²+k": "a*(x - h)^2 + k",
    "rx(1-x)": "r*x*(1 - x)",
    "y=Asin(ωx+φ)+b": "A*sin(ω*x + φ) + b",
    "Ae^-kxcos(2πfx)": "A*exp(-k*x)*cos(2*pi*f*x)",
    "asin(x)*k + ASIN(x)": "asin(x)*k + asin(x)",
    "y=alnx+b": "a*ln(x) + b",
    "y=a+bln(x)": "a + b*ln(x)",
    "Asinωx + Bcos2x": "A*sin(ω*x) + B*cos(2*x)",
    "A sin ωx + Bcos²(x)": "A*sin(ω*x) + B*cos(x)^2",
    "abx/(1+bx)": "a*b*x/(1 + b*x)",
    "a/bx": "a/(b*x)",
    "½gx²+vx": "1/2*g*x^2 + v*x",
    "1/2ax²": "1/2*a*x^2",
    "a·exp(-(x-μ)²/2σ²)": "a*exp(-(x - μ)^2/(2*σ^2))",
    "a/2 x": "a/2*x",
    "a|x-h|+k": "a*abs(x - h) + k",
    "a*log₂(x)": "a*log2(x)",
    "𝑦=𝑚𝑥+𝑏": "m*x + b",
    "Vmax[x]/(Km+[x])": "Vmax*x/(Km + x)",
    "f(t) = at + b": "a*t + b",
}
DESMOS = {
    r"y=\frac{c}{1+a\cdot e^{-b\cdot x}}": "c/(1 + a*exp(-b*x))",
    r"y_{1}\sim mx_{1}+b": "m*x_1 + b",
    r"y_1\sim ab^{x_1}": "a*b^x_1",
    r"y_{1}~ae^{bx_{1}}+c": "a*exp(b*x_1) + c",
    r"y=a\sin\left(b\left(x-h\right)\right)+k": "a*sin(b*(x - h)) + k",
    r"f\left(x\right)=a\log x+b\ln\left(x\right)": "a*log10(x) + b*ln(x)",
    r"a\log_{2}\left(x\right)+\log_b x": "a*log2(x) + ln(x)/ln(b)",
    r"$v=\dfrac{V_{\max}x}{K_{\text{m}}+x}$": "V_max*x/(K_m + x)",
    r"a\sqrt{x}+\sqrt[3]{x}+\frac12x": "a*sqrt(x) + x^(1/3) + 1/2*x",
    r"A\,\mathrm{e}^{-x/\tau}\cos^{2}\omega_0 x": "A*exp(-x/tau)*cos(omega_0*x)^2",
    r"a\left|x-h\right|+\operatorname{erfc}\left(x\right)": "a*abs(x - h) + erfc(x)",
    r"y=\left\{x\le c:a,x<9:bx,0\right\}": "if(x <= c, a, if(x < 9, b*x, 0))",
    r"{\displaystyle v={\frac {1}{2\pi }}kx}": "1/(2*pi)*k*x",
    r"a_{}\log_{}x": "a*log10(x)",
    r"\hat{y}=\hat{b}x+\hat{a}": "b*x + a",
}
PROGRAMS = {
    "Y=Bottom+Top/(1+10^((LogEC50-X)*Hill))": "Bottom + Top/(1 + 10^((LogEC50 - X)*Hill))",
    "Y1=a+b*X\nY2=c\nY=IF(X<X0, Y1, Y2)": "if(X < X0, a + b*X, c)",
    "Span=Top-Bottom Y=Span*sqr(X)": "(Top - Bottom)*X^2",
    "y = A2 + (A1-A2)/(1+exp((x-x0)/dx));": "A2 + (A1 - A2)/(1 + exp((x - x0)/dx))",
    "y = x<xc ? a : w*sqrt(PI/2)": "if(x < xc, a, w*sqrt(pi/2))",
    "=a*LOG(x)+b*LOG(x,2)+POWER(x,c)*PI()": "a*log10(x) + b*log2(x) + x^c*pi",
    "=$E$1*EXP(-$E$2*A2)": "E1*exp(-E2*A2)",
    "=IF(AND(x>0,5;x<2);a;b)": "if(((x > 0.5) != 0)*((x < 2) != 0), a, b)",
    "y ~ a*I(x^2) + pmax(x - k, 0)": "a*x^2 + max(x - k, 0)",
    "f <- function(t, a) a*log(t, 10)": "a*log10(t)",
    "y <- a*x": "a*x",
    "y=a*x.^b.*exp(-c*x)./2;": "a*x^b*exp(-c*x)/2",
    "model = @(b,t) b(1)*t + b(2)": "b1*t + b2",
    "a*np.exp(-b*x) + np.pi*np.e**x + math.log(x)": "a*exp(-b*x) + pi*exp(x) + ln(x)",
    "lambda t, p: p[0]*t": "p0*t",
    "def f(t, a):\n    return np.where(t < a, 0, np.square(t))": "if(t < a, 0, t^2)",
    "a*Sin[Pi x] + Log[2, x]": "a*sin(pi*x) + log2(x)",
}


@pytest.mark.parametrize(("typed", "meant"), (PUPILS | DESMOS | PROGRAMS).items())
def test_each_spelling_is_read_as_it_was_meant(typed, meant):
    model = make_model(typed, ["Dose (mg)"])
    assert model.formula == meant
    assert list(model.predictors.values()) == ["Dose (mg)"]


@pytest.mark.parametrize(
    ("typed", "columns", "params"),
    [
        ("Vmax*x/(Km + x) + xc + x0 + max", ["m"], "Vmax Km xc x0 max"),
        ("Vmax*m/(Km + m)", ["m"], "Vmax Km"),
        ("Y=Vmax*X/(Km+X)", ["m"], "Vmax Km"),
        ("vx*t + Re^n", ["t"], "vx Re n"),
        ("a*0.5^(x/t½) + `bx`", ["x"], "a t½ bx"),
        ("a*PI + b", ["PI"], "a b"),
        ("y=mx+c", ["c"], "m c"),
        ("N0e^(-λt)", ["t (s)"], "N0 λ"),
        ("b0 + b1x1 + b2x2", ["x1", "x2"], "b0 b1 b2"),
    ],
)
def test_only_a_word_that_holds_the_variable_is_split(typed, columns, params):
    assert make_model(typed, columns).params == tuple(params.split())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("mx + b", "mx is read as m*x."),
        ("Asin(x)", "Asin is read as A*sin."),
        ("b*asin(x)", "arcsine"),
        ("a*log(x)", "natural"),
        ("a*LOG(x)", "base 10. For the natural"),
        (r"a\log(x)", "base 10. For the natural"),
        ("a/2x", "All of 2*x is read as the divisor."),
        ("a + 1/2x", "Only 2 is read as the divisor."),
        ("a*x + Pi", "Pi is read as π."),
        ("ab^x", "write a*b"),
        ("(x - c)/dx", "dx is read as one name."),
        ("a*e^-x/b", "The power of e is read as -x."),
        ("a(x + 1)", "a*(...)"),
    ],
)
def test_a_note_says_which_reading_was_taken(typed, words):
    (note,) = fc.fit(typed, [0.1, 0.2, 0.5, 0.9], [1, 2, 4, 7]).model.notes
    assert words in note.text


def test_the_notes_reach_the_fit_and_a_plain_formula_has_none():
    x, y = [1, 10, 100], [1, 3, 5]
    fit = fc.fit("=a*LOG(x)+b", x, y)
    assert fit.params == pytest.approx({"a": 2, "b": 1})
    assert [note.kind for note in fit.notes] == ["formula"]
    assert fc.fit("a*ln(x)/(2*pi) + b", x, y).notes == ()


def test_a_t_that_is_run_together_is_offered_as_the_variable():
    with pytest.raises(VariableError) as caught:
        make_model("Ae^(-kt)", ["Time"])
    assert "t" in caught.value.candidates


def test_computed_columns_and_derived_results_read_the_same_spellings():
    frame = pd.DataFrame({"m (kg)": [2.0], "v (m/s)": [3.0], "mv": [100.0]})
    formulas = ["½vvm", "LOG(mv)", "v/2m", r"\frac{v}{m}", "IF(v = 3, m, 0)"]
    sheet = lab.compute(frame, [lab.Computed(f"c{i}", formula=f) for i, f in enumerate(formulas)])
    assert sheet.frame.iloc[0, 3:].tolist() == [9, 2, 0.75, 1.5, 2]
    assert "base 10" in sheet.notes("c1")[0].text
    assert lab.formula_column("max(v, 0)*m", list(frame)).name.endswith("[m·kg/s]")

    x = np.arange(5.0)
    vertex = lab.derive(fc.fit("ax²+bx+c", x, (x - 3) ** 2), "h = -b/2a")
    assert (vertex.name, vertex.value) == ("h", pytest.approx(3))
    assert "2*a" in vertex.note


TREES = st.recursive(
    st.sampled_from([*map(symbol, ["x", "a", "Km", "omega"]), number(2), number(0.5)]),
    lambda trees: st.one_of(
        st.builds(apply, st.sampled_from([*"+-*/^", "min", "max"]), trees, trees),
        st.builds(apply, st.sampled_from(["neg", "abs", "sqrt", "log10", "atan", "erfc"]), trees),
    ),
    max_leaves=6,
)


@given(TREES)
def test_latex_matlab_and_numpy_give_the_value_of_the_plain_text(tree):
    values, text = {"x": 0.7, "a": 1.9, "Km": 2.3, "omega": 0.4}, to_text(tree)
    matlab = text.replace("*", " .* ").replace("/", "./").replace("^", ".^") + ";"
    python = text.replace("^", "**").replace("sqrt", "np.sqrt").replace("max", "np.maximum")
    for spelled in to_latex(tree), matlab, python:
        found = evaluate(parse(spelled, ["x"]).tree, values)
        np.testing.assert_allclose(found, evaluate(tree, values), rtol=1e-9, err_msg=spelled)


@given(st.lists(st.tuples(st.sampled_from("abcmkAB"), st.integers(1, 4)), min_size=1, max_size=4))
def test_a_polynomial_needs_no_signs_of_multiplication(terms):
    typed = "+".join(f"{letter}x{'¹²³⁴'[power - 1]}" for letter, power in terms)
    assert make_model(typed).formula == " + ".join(f"{a}*x^{power}" for a, power in terms)


def test_a_cached_reading_keeps_its_notes_in_each_language():
    english = parse("mx + b", ["x"]).notes
    with language("zh_Hans"):
        assert str(*parse("mx + b", ["x"]).notes).startswith("mx 读作 m*x。")
    assert parse("mx + b", ["x"]).notes == english
