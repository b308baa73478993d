"""Formulas saved in format 1 keep their meaning."""

import numpy as np
import pytest

from pages.ui.session import state
from pages.ui.session.series import current_series
from pages.ui.workspace.formulas_1 import upgrade_formula
from pages.ui.workspace.views.report import Derived
from tests.pages.workspace.test_version_1 import X, Y, old_work


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("y = a/2x", "y = a/2*x"),
        ("a/(1 + x)(2 + x)", "a/(1 + x)*(2 + x)"),
        ("b*Asin(x) + LOG(x)", "b*asin(x) + ln(x)"),
        ("a*x + PI", "a*x + `PI`"),
        ("ab^{x}", "ab^(x)"),
        ("k_1x*x + Km", "`k_1x`*x + Km"),
    ],
)
def test_a_formula_that_would_read_differently_is_rewritten(old, new):
    assert upgrade_formula(old, ["x"]) == new


@pytest.mark.parametrize(
    "text",
    ["1/2x + a", "a x² + b", "a*log(x)", "a/2 x", "a e^(-x/τ)", "Vmax*x/(Km+x)", "mx+b", "a(", ""],
)
def test_any_other_is_left_alone(text):
    assert upgrade_formula(text, ["x"]) == text


def test_every_saved_formula_is_rewritten(session):
    model = {"text": "a/2x + b*LOG(x)"}
    views = {
        "squares": {"model": "c/4x", "tools": ["model"]},
        "simulate": {"formula": "a/2x"},
        "report": {"derived": [{"model": model["text"], "formula": "q = -b/2a"}]},
    }
    fit = old_work(
        {"x": X, "y": Y},
        page="report",
        computed=[{"name": "z", "formula": "y/2x"}],
        columns={"x": "x", "y": "z"},
        models=[model],
        chosen=model,
        views=views,
    )
    z = np.multiply(X, Y) / 2
    assert current_series().y == pytest.approx(z)
    expected = np.linalg.lstsq(np.column_stack([np.divide(X, 2), np.log(X)]), z)[0]
    assert list(fit.params.values()) == pytest.approx(expected)
    work = state.get()
    assert [spec.text for spec in work.models] == ["a/2*x + b*ln(x)", "c/4*x"]
    assert work.views.report.derived == (Derived("a/2*x + b*ln(x)", "q = -b/2*a"),)
    assert work.views.simulate.formula == "a/2*x"
