"""Textbook examples with R's answers, and hard cases with answers from 100-digit arithmetic."""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fitcore as fc

CASES = [
    {**case, "path": listing.parent / case["file"]}
    for folder in ("worked", "fits")
    for listing in [Path(__file__).parents[2] / "cases" / folder / "cases.json"]
    for case in json.loads(listing.read_text(encoding="utf-8"))
]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def fit_of(case):
    frame = pd.read_csv(case["path"])
    x = frame["x"] if pd.api.types.is_numeric_dtype(frame["x"]) else pd.to_datetime(frame["x"])
    return fc.fit(case["formula"], x, frame["y"], sigma=frame.get("sigma"))


@each([case for case in CASES if "refusal" not in case])
def test_the_reference_answer_is_found(case):
    fit = fit_of(case)
    x, y = fit.points.x["x"], fit.points.y
    best = pytest.approx(case["sse"], rel=1e-8, abs=1e-24 * (y @ y))
    assert fit.sse == best
    assert np.sum((y - fit.predict(x)) ** 2) == best
    for field in ("params", "stderr"):
        for name, value in case.get(field, {}).items():
            assert getattr(fit, field)[name] == pytest.approx(value, rel=1e-5, abs=0)
    for score in {"r2", "aic", "chi2"} & set(case):
        expected = math.nan if case[score] is None else case[score]
        assert getattr(fit, score) == pytest.approx(expected, rel=1e-8, nan_ok=True)
    for name, (low, high) in case.get("ranges", {}).items():
        assert low < fit.params[name] <= high
    assert not fit.findings


@each([case for case in CASES if "refusal" not in case])
def test_the_equation_typed_back_draws_the_curve(case):
    fit = fit_of(case)
    x, y = fit.points.x["x"], fit.points.y
    source = fit.equation.split("=")[1].replace("^", "**")
    typed = eval(source, {"exp": np.exp, "sin": np.sin, "x": x})
    assert np.abs(typed - fit.predict(x)).max() <= 1e-3 * np.ptp(y) + 1e-12 * np.abs(y).max()


@pytest.mark.parametrize(
    ("name", "words"),
    [("zero_sigma", "sigma is zero.* row 9"), ("all_x_equal", "All x values are equal")],
)
def test_refusals_name_the_cause(name, words):
    with pytest.raises(fc.FitError, match=words):
        fit_of(next(case for case in CASES if case["name"] == name))


def test_an_ordinary_equation_has_four_digits():
    assert fit_of(CASES[0]).equation == "y = 0.9005*x + 0.8311"
