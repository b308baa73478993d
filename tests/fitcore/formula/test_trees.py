import html
import re

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fitcore import formula
from fitcore.formula import apply, derivative, evaluate, parse, to_latex, to_text

ORACLES = {"log2": lambda u: mpmath.log(u, 2), "abs": abs}
LEAVES = st.one_of(
    st.sampled_from([-2.5, 1e-7, 3, 4e12]).map(formula.number),
    st.sampled_from(["x", "e", "a b", "pi"]).map(formula.symbol),
)
TREES = st.recursive(
    LEAVES,
    lambda trees: st.one_of(
        st.builds(apply, st.sampled_from("+-*/^"), trees, trees),
        st.builds(apply, st.sampled_from(["min", "max", *formula.COMPARISONS]), trees, trees),
        st.builds(apply, st.just("if"), trees, trees, trees),
        st.builds(apply, st.sampled_from(["neg", "abs", "atan"]), trees),
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("name", formula.FUNCTIONS)
def test_values_and_derivatives_match_mpmath(name):
    function = ORACLES.get(name) or getattr(mpmath, name)
    at = 1.3 if name == "acosh" else 0.6
    tree = parse(f"{name}(x^2)/x^x").tree

    def oracle(x):
        return function(x**2) / x**x

    assert evaluate(tree, {"x": at}) == pytest.approx(float(oracle(at)), rel=1e-13)
    slope = evaluate(derivative(tree, "x"), {"x": at})
    assert slope == pytest.approx(float(mpmath.diff(oracle, at)), rel=1e-12)


@pytest.mark.parametrize(
    ("typed", "values", "slopes"),
    [
        ("min(x^2, 2)", [1, 1, 2, np.nan], [-2, 2, 0]),
        ("max(x^2, 2)", [2, 2, 9, np.nan], [0, 0, 6]),
        ("IF(x > 0, sqrt(x + 1)^2, 5x)", [-5, 2, 4, np.nan], [5, 1, 1]),
        ("IF(x > 2, 7, 8) + x*(x >= 1)", [8, 9, 10, np.nan], [0, 1, 1]),
    ],
)
def test_a_branch_gives_its_own_value_and_slope_and_a_gap_stays_a_gap(typed, values, slopes):
    tree = parse(typed).tree
    np.testing.assert_allclose(evaluate(tree, {"x": [-1, 1, 3, np.nan]}), values)
    np.testing.assert_allclose(evaluate(derivative(tree, "x"), {"x": [-1, 1, 3]}), slopes)


@given(TREES)
def test_text_parses_back_to_the_same_value(tree):
    values = {"x": 0.7, "e": 1.9, "a b": 2.3, "pi": 0.4}
    again = evaluate(parse(to_text(tree)).tree, values)
    np.testing.assert_allclose(again, evaluate(tree, values), rtol=1e-9)


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("a*x^2", r"a\,{x}^{2}"),
        ("-x/tau", r"-\frac{x}{{\tau}}"),
        ("max(x, 0)*(x < 1)", r"\max\left(x, 0\right)\,\left(x \lt 1\right)"),
        (
            "IF(x <= 1, a, b)",
            r"\begin{cases} a & \text{if } x \le 1 \\ b & \text{otherwise} \end{cases}",
        ),
        ("2*3^2", r"2 \cdot {3}^{2}"),
        ("2*3e-7", r"2 \cdot 3 \times 10^{-7}"),
        ("Km - (x0 + 1)", r"\text{Km} - \left(x_{0} + 1\right)"),
    ],
)
def test_latex(typed, latex):
    assert to_latex(parse(typed).tree) == latex


@pytest.mark.parametrize(
    ("typed", "markup"),
    [
        ("a*x^(b - 1)", "<i>a</i>\u202f<i>x</i><sup><i>b</i> − 1</sup>"),
        ("-x0/tau", '−<span class="fraction"><span><i>x</i><sub>0</sub></span><span><i>τ</i>'),
        ("IF(x < 1, 2, 3)", "{2 if <i>x</i> < 1; otherwise 3}"),
        ("exp(1/x)", 'exp<span class="tall">(</span><span class="fraction">'),
        ("2*3e-7", "2 · 3\xa0×\xa010<sup>−7</sup>"),
        ("1 - (sqrt(x) + `a-b`)", '1 − (√<span class="root"><i>x</i></span> + <span>a-b</span>)'),
    ],
)
def test_html(typed, markup):
    assert html.unescape(formula.to_html(parse(typed).tree)).startswith(markup)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1.5e-7*`<b>`^2 - pi*`a-b`^-1", "1.5 × 10^{−7}·<b>^{2} − π·a-b^{−1}"),
        ("x/(2.376e-8^1.005 + x)", "x/((2.376 × 10^{−8})^{1.005} + x)"),
        ("x/2e-8 + (-2)^x^1e-9", "x/(2 × 10^{−8}) + (−2)^{x^{1 × 10^{−9}}}"),
        ("sqrt(x + 1)/(2*x)*(x < 1)", "√(x + 1)/(2·x)·(x < 1)"),
    ],
)
def test_a_line_of_html_brackets_a_power_of_ten_that_is_raised_or_divides(typed, shown):
    markup = formula.equation_html("y", parse(typed).tree)
    plain = re.sub("</?i>", "", markup).replace("<sup>", "^{").replace("</sup>", "}")
    assert html.unescape(plain).replace("\xa0", " ") == f"y = {shown}"
    assert "<b>" not in markup


def test_every_notation_brackets_a_power_of_ten_that_is_raised():
    tree = parse("2.376e-8^1.005").tree
    assert to_text(tree) == "(2.376e-8)^1.005"
    assert to_latex(tree) == r"{\left(2.376 \times 10^{-8}\right)}^{1.005}"
    assert formula.to_html(tree) == "(2.376&nbsp;×&nbsp;10<sup>−8</sup>)<sup>1.005</sup>"


def test_a_long_line_of_html_breaks_outside_its_exponents():
    lines = formula.equation_html("y", parse("a*x^(b + c + d) + 2*x").tree, width=10).split("<br>")
    assert [line.count("<sup>") - line.count("</sup>") for line in lines] == [0, 0]


@given(st.text(min_size=1).map("<b>-&{}".format))
def test_a_name_stays_text_in_html(name):
    inside = formula.to_html(formula.symbol(name)).removeprefix("<span>").removesuffix("</span>")
    assert inside.replace("&#45;", "-") == html.escape(name)


@given(st.text(min_size=1))
def test_a_name_cannot_break_out_of_latex(name):
    latex = formula.latex_name(name)
    bare = re.sub(r"\\char\d+\{\}|\\[{}_%&#]", "", latex)
    assert re.fullmatch(r"\\text\{[^\\${}^_%\n]*\}|[\w\\{}]+", bare)
    assert bare.count("{") == bare.count("}")


def test_the_longest_sum_needs_no_recursion():
    tree = parse("x" + "*x" * 499).tree
    assert evaluate(derivative(tree, "x"), {"x": 1}) == 500
    assert len(to_text(tree)) == 999
