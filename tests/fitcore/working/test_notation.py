import numpy as np
import pytest

import fitcore as fc
from fitcore.working import by_calculus, by_hand, by_likelihood, by_matrices
from tests.fitcore.working.reader import calculate, cells

X, Y = [1, 2, 3, 4], [6, 5, 7, 10]
FOUR = fc.fit("line", X, Y)
NOTATIONS = pytest.mark.parametrize(
    ("code", "slope", "intercept", "y"),
    [("en", "a", "b", "y"), ("zh_Hans", r"\hat b", r"\hat a", r"\hat y")],
)


@NOTATIONS
def test_every_method_writes_the_line_as_the_languages_textbooks_do(code, slope, intercept, y):
    with fc.language(code):
        hand, calculus, matrices = by_hand(FOUR), by_calculus(FOUR), by_matrices(FOUR)
        likeliest = by_likelihood(FOUR).equation(0)
    equations = {hand.equation, calculus.equation, matrices.equation, likeliest}
    assert equations == {rf"{y} = 1.4\,x + 3.5"}
    assert hand.slope.latex == slope + r" = \frac{S_{xy}}{S_{xx}} = \frac{7}{5} = 1.4"
    assert hand.intercept.rule == rf"{intercept} = \bar y - {slope}\,\bar x"
    assert hand.sse.rule == rf"S = S_{{yy}} - {slope}\,S_{{xy}}"
    assert (calculus.slope.rule, calculus.intercept.rule) == (slope, intercept)
    assert cells(matrices.unknowns) == [[slope], [intercept]]
    assert float(hand.r.value) == pytest.approx(np.corrcoef(X, Y)[0, 1])


@pytest.mark.parametrize(("code", "slope", "intercept"), [("en", "a", "b"), ("zh_Hans", "b", "a")])
def test_the_unknowns_of_the_calculus_have_the_same_letters(code, slope, intercept):
    with fc.language(code):
        work = by_calculus(FOUR)
    line = {slope: 3, intercept: -2}
    total = sum((y - 3 * x + 2) ** 2 for x, y in zip(X, Y, strict=True))
    assert calculate(work.squares, **line) == calculate(work.expanded, **line) == total
    assert work.equations[0] == rf"30\,{slope} + 10\,{intercept} = 77"


def test_another_model_keeps_its_own_letters():
    with fc.language("zh_Hans"):
        work = by_matrices(fc.fit("a*x^2 + b", X, Y))
    assert cells(work.unknowns) == [["a"], ["b"]]
