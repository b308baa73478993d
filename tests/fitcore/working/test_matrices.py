from fractions import Fraction

import mpmath
import numpy as np
import pytest

import fitcore as fc
from fitcore.working import by_matrices
from tests.fitcore.working.reader import (
    AWKWARD,
    SIGMA,
    K,
    Y,
    cells,
    exact_matrix,
    float_matrix,
    rounds_to,
)


@pytest.fixture(autouse=True)
def long_numbers():
    with mpmath.workdps(300):
        yield


def close(latex, expected):
    return float_matrix(latex).ravel() == pytest.approx(np.ravel(expected), rel=2e-5, abs=1e-12)


@pytest.mark.parametrize("sigma", [None, SIGMA[:6]])
def test_every_matrix_equals_numpys(sigma):
    x, y = K[:6] + 1, Y[:6]
    work = by_matrices(fc.fit("a*ln(x) + b*x^2 + c + 2*x", x, y, sigma=sigma))
    root = np.ones(6) if sigma is None else 1 / sigma
    design = np.column_stack([np.log(x), x**2, np.ones(6)]) * root[:, None]
    target = (y - 2 * x) * root
    q, r = np.linalg.qr(design)
    signs = np.sign(r.diagonal())
    assert close(work.x, design)
    assert close(work.y, target)
    assert close(work.normal.matrix, design.T @ design)
    assert close(work.normal.right, design.T @ target)
    assert close(work.normal.answer, np.linalg.lstsq(design, target)[0])
    assert close(work.pseudo_inverse, np.linalg.pinv(design))
    assert close(work.q, q * signs)
    assert close(work.triangular.matrix, r * signs[:, None])
    assert close(work.triangular.right, target @ q * signs)
    assert float(work.condition) == pytest.approx(np.linalg.cond(design))
    assert work.offset == r"2\,x"


@pytest.mark.parametrize(
    ("name", "model"),
    [
        (n, m)
        for n in AWKWARD
        for m in ("line", "quadratic")
        if m == "line" or len(AWKWARD[n][0]) > 2
    ],
)
def test_both_systems_give_the_answer_when_solved_as_shown(name, model):
    x, y, sigma = AWKWARD[name]
    fit = fc.fit(model, x, y, sigma=sigma)
    work = by_matrices(fit)
    if name != "huge y":  # There the decimals typed and their floats differ in the fifth digit.
        assert work.values == pytest.approx(fit.params, rel=1e-9, abs=1e-15 * max(abs(y)))
    assert work.triangular.checks
    assert work.normal.checks or (name, model) == ("1e15 and up", "quadratic")
    for system in work.normal, work.triangular:
        if system.checks:
            left, right = exact_matrix(system.matrix), exact_matrix(system.right)
            for value, (shown,) in zip(left**-1 * right, cells(system.answer), strict=True):
                assert rounds_to(Fraction(mpmath.nstr(value, 80)), shown)


def test_a_cubic_on_years_shows_why_qr_is_preferred():
    work = by_matrices(fc.fit("cubic", 2001 + K, Y))
    design = mpmath.matrix([[int(x) ** p for p in (3, 2, 1, 0)] for x in 2001 + K])
    singular = mpmath.svd_r(design, compute_uv=False)
    assert float(work.condition) == pytest.approx(float(max(singular) / min(singular)))
    normal, qr = work.kept
    assert normal <= 1
    assert qr >= 4


@pytest.mark.parametrize("offset", [0, 2000])
def test_many_points_match_long_arithmetic(offset):
    x = offset + np.arange(3000.0) / 64
    y = np.sin(x / 9) + np.random.default_rng(2).normal(size=len(x))
    work = by_matrices(fc.fit("cubic", x, y))
    powers = [[mpmath.mpf(v) ** p for v in x] for p in (3, 2, 1, 0)]
    gram = mpmath.matrix([[mpmath.fdot(u, v) for v in powers] for u in powers])
    answer = gram**-1 * mpmath.matrix([mpmath.fdot(u, y.tolist()) for u in powers])
    assert list(work.values.values()) == pytest.approx([float(v) for v in answer], rel=1e-9)
    assert close(work.normal.matrix, np.array(gram.tolist(), dtype=float))
    assert len(cells(work.x)) == 6
    assert cells(work.x)[4] == [r"\vdots"] * 4
    assert cells(work.pseudo_inverse)[0][4] == r"\cdots"


def test_high_powers_of_a_skewed_x_keep_their_true_condition_number():
    x = np.random.default_rng(3).lognormal(size=200, sigma=0.5).round(3)
    fit = fc.fit("polynomial 15", x, np.sin(x) + np.cos(99 * x))
    work = by_matrices(fit)
    design = mpmath.matrix([[mpmath.mpf(v) ** p for p in range(16)] for v in x])
    gram = design.T * design
    squares = mpmath.eigsy(gram, eigvals_only=True)
    condition = mpmath.sqrt(max(squares) / min(squares))
    assert float(work.condition) == pytest.approx(float(condition), rel=1e-4)
    answer = gram**-1 * (design.T * mpmath.matrix(fit.points.y.tolist()))
    assert list(work.values.values()) == pytest.approx([float(v) for v in answer], rel=1e-8)


def test_several_predictors_and_a_fixed_parameter():
    fit = fc.fit("b0 + b1*u + b2*v^p", {"u": K, "v": SIGMA}, Y, fixed={"p": 2})
    expected = np.linalg.lstsq(np.column_stack([K**0, K, SIGMA**2]), Y)[0]
    assert list(by_matrices(fit).values.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model", "options", "words"),
    [
        ("exponential", {}, "not linear"),
        ("a*x + b*x + c", {}, "cannot tell a and b apart"),
        ("a*x", {"fixed": {"a": 1}}, "nothing to work out"),
    ],
)
def test_refusals(model, options, words):
    with pytest.raises(fc.FitError, match=words):
        by_matrices(fc.fit(model, K, Y, **options))
