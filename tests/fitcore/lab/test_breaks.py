"""Breaks and slopes, against a SciPy fit that has them as its parameters."""

import numpy as np
import pytest
from scipy import optimize

import fitcore as fc
from fitcore import lab

X = np.linspace(400, 500, 240)
NOISE = np.random.default_rng(5).normal(size=len(X))


@pytest.mark.parametrize(
    "model", ["broken line", "IF(x < k, a + b*x, a + b*k + c*(x - k))", "a + b*x + c*abs(x - k)"]
)
def test_a_broken_line_gives_its_break_and_both_slopes(model):
    def curve(x, place, before, after, level):
        return level + np.where(x < place, before, after) * (x - place)

    y = curve(X, 437, 2, -0.5, 10) + NOISE
    values, covariance = optimize.curve_fit(curve, X, y, [437, 2, -0.5, 10])
    found = {q.name: q for q in lab.derive_usual(fc.fit(model, X, y), "t (s)", "d (m)")}
    assert {n: q.unit for n, q in found.items()} == {
        "break": "s",
        "slope before": "m/s",
        "slope after": "m/s",
    }
    assert [q.value for q in found.values()] == pytest.approx(values[:3], rel=1e-6)
    assert [q.error for q in found.values()] == pytest.approx(np.diag(covariance)[:3] ** 0.5, 1e-4)
