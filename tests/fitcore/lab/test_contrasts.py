"""Differences and ratios between groups, against a regression with a term for each group."""

import numpy as np
import pytest
from scipy import stats

import fitcore as fc
from fitcore import export, lab

X, BY = np.tile(np.arange(1.0, 7), 3), np.repeat(list("ABC"), 6)
Y = np.random.default_rng(0).normal(2 * X + np.repeat([1, 3, 7], 6), 0.3)


def analysis(**options):
    return lab.analyse(fc.fit_groups("line", X, Y, by=BY, **options), x="t (s)", y="d (m)")


def test_parallel_lines_differ_as_the_terms_of_a_regression_do():
    design = np.column_stack([BY == "A", BY == "C", X, np.ones(18)])
    terms, (sse,), *_ = np.linalg.lstsq(design, Y)
    errors = np.sqrt(sse / 14 * np.diag(np.linalg.inv(design.T @ design)))
    found = lab.contrast_groups(analysis(shared=["a"]), "difference", "B")
    table = export.group_contrasts(found)
    expected = [terms[:2], errors[:2], *stats.t.interval(0.95, 14, terms[:2], errors[:2])]
    assert (
        pytest.approx(np.array(expected))
        == table[["difference", "stderr", "lower", "upper"]].to_numpy().T
    )
    assert table[["group", "parameter", "unit"]].to_numpy().tolist() == [
        ["A", "b", "m"],
        ["C", "b", "m"],
    ]
    assert list(found.table().index) == ["A − B", "C − B"]
    assert "pooled" not in found.method


def test_a_ratio_has_no_unit_and_separate_fits_pool_their_scatter():
    found = lab.contrast_groups(analysis(), "ratio", "A")
    slope = found.found["B"][0].quantity
    own, reference = (np.polyfit(X[:6], Y[group == BY], 1)[0] for group in "BA")
    assert (slope.value, slope.unit) == (pytest.approx(own / reference), "")
    assert "pooled" in found.method


@pytest.mark.parametrize(
    ("options", "kind", "reference", "message"),
    [
        ({}, "sum", "A", "Use 'difference' or 'ratio'"),
        ({}, "ratio", "D", "no group D. Use A, B, C"),
        ({"shared": ["a"], "fixed": {"b": 1}}, "ratio", "A", "Every parameter is shared or fixed"),
    ],
)
def test_what_cannot_be_compared_is_refused_by_name(options, kind, reference, message):
    with pytest.raises(fc.FitError, match=message):
        lab.contrast_groups(analysis(**options), kind, reference)


def test_a_difference_with_no_interval_stands_alone():
    groups = fc.fit_groups("line", [1, 2, 1, 2], [1, 2, 4, 7], by=list("AABB"))
    found = lab.contrast_groups(lab.analyse(groups), "difference", "A")
    assert str(found) == "B − A: slope = 2\nB − A: intercept = 1"
    assert found.table().loc["B − A"].tolist() == ["2", "1"]
