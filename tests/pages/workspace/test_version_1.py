"""Work saved in format 1 opens whole, and means what it meant."""

import json

import numpy as np
import pandas as pd
import pytest

from fitcore.lab import Uncertainty
from pages.ui.session import state
from pages.ui.session.fits import fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import current_series
from pages.ui.workspace import saved, version_1
from pages.ui.workspace.record import Axes, digest_of
from tests.pages.workspace.test_saved import LEAST, SAMPLE, SAMPLE_LINK, opened

# These now live elsewhere, and each has a test of its own below.
MOVED = {
    ".version", ".views.compare.all_scores",
    ".chosen", ".columns.uncertainty", ".columns.more_uncertainties",
    ".views.squares.model", ".views.diagnose.together", ".views.compare.log_x",
    ".views.compare.log_y",
    ".views.report.title", ".views.report.titled", ".views.report.x", ".views.report.y",
}  # fmt: skip
X = [1, 2, 3, 4, 5]
Y = [6, 5, 7, 10, 12]


def assert_holds(actual, expected, path=""):
    """Every field of `expected` has its value, or that value's id. Others may be there too."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            if f"{path}.{name}" not in MOVED:
                assert_holds(actual[name], value, f"{path}.{name}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), path
        for pair in zip(actual, expected, strict=True):
            assert_holds(*pair, f"{path}[]")
    else:
        ids = version_1.IDS.get(tuple(path.split(".")[2:]), {})
        assert actual == ids.get(expected, expected), path


def old_work(cells, **fields):
    table = {
        "columns": [{"name": name, "values": np.array(v).tolist()} for name, v in cells.items()]
    }
    state.restore(opened({**LEAST, "table": table | {"origin": "lab"}, **fields}))
    return fit_of(current_model(), current_series())


@pytest.mark.parametrize(
    "read",
    [lambda: saved.from_file(SAMPLE), lambda: saved.from_link(SAMPLE_LINK)],
    ids=["file", "link"],
)
def test_every_field_opens(read):
    workspace, page = read()
    assert_holds(json.loads(saved.to_file(workspace, page)), json.loads(SAMPLE))
    assert workspace.data.frame.loc[4, "day"] == pd.Timestamp("2024-03-04 12:30")
    assert (workspace.picked, workspace.axes) == ("a*L^b", Axes(log_x=True, log_y=True))
    assert workspace.views.report.title == "A simple pendulum"
    assert workspace.columns.uncertainty_of("T") == Uncertainty("sigma", "dT", 0.05, "T")


def test_a_chosen_model_joins_the_list(session):
    fit = old_work({"x": X, "y": Y}, chosen={"text": "a*x^2"})
    assert [model.text for model in state.get().models] == ["line", "a*x^2"]
    assert fit.params["a"] == pytest.approx(np.dot(np.square(X), Y) / np.sum(np.power(X, 4)))


@pytest.mark.parametrize(("page", "current"), [("squares", "cubic"), ("report", "line")])
def test_the_model_on_the_board_joins_the_list(session, page, current):
    old_work({"x": X, "y": Y}, page=page, views={"squares": {"model": "cubic", "tools": ["model"]}})
    assert [model.text for model in state.get().models] == ["line", "cubic"]
    assert current_model().text == current


def test_the_line_in_every_predictor_stays_the_fit_shown(session):
    z = [1, 0, 2, 5, 3]
    fit = old_work({"x": X, "z": z, "y": Y}, columns={"x": "x", "y": "y", "predictors": ["z"]})
    expected = np.linalg.lstsq(np.column_stack([np.ones(5), X, z]), Y)[0]
    assert list(fit.params.values()) == pytest.approx(expected)


def test_a_parameter_named_like_a_column_stays_a_parameter(session):
    fit = old_work(
        {"x": X, "y": Y, "b": X}, columns={"x": "x", "y": "y"}, chosen={"text": "a*x + b"}
    )
    assert list(fit.params.values()) == pytest.approx(np.polyfit(X, Y, 1))


def test_bounds_still_refer_to_origin_zero(session):
    years = np.add(X, 2000.0)
    model = {"text": "exponential", "bounds": {"a": [1000, 20000]}}
    fit = old_work(
        {"x": years, "y": 3000 * np.exp(0.2 * (years - 2000))}, models=[model], chosen=model
    )
    assert (fit.formula, fit.params["a"]) == ("a*exp(b*x)", 1000)


def test_one_uncertainty_goes_to_every_y_column_and_further_sources_keep_theirs(session):
    rule = {"kind": "constant", "amount": 0.5}
    old_work(
        {"x": X, "y": Y, "z": X}, columns={"x": "x", "y": "y", "more_y": ["z"], "uncertainty": rule}
    )
    assert state.get().columns.uncertainty_of("z") == Uncertainty("constant", None, 0.5, "z")
    columns = {"x": "x", "y": "R", "uncertainty": {"kind": "percent", "amount": 3, "of": "y"}}
    columns["more_uncertainties"] = [{"kind": "percent", "amount": 4, "of": "z"}]
    old_work({"x": X, "y": Y, "z": X}, columns=columns, computed=[{"name": "R", "formula": "y/z"}])
    assert current_series().sigma == pytest.approx(0.05 * np.divide(Y, X))


def test_trials_take_the_new_method_with_a_note(session):
    second = np.add(Y, [0.1, 0.5, -0.2, 0.3, 0.01])
    computed = [
        {"name": n, "kind": k, "trials": ["t1", "t2"]} for n, k in (("t", "mean"), ("dt", "stderr"))
    ]
    columns = {"x": "x", "y": "t", "uncertainty": {"kind": "sigma", "column": "dt"}}
    fit = old_work({"x": X, "t1": Y, "t2": second}, computed=computed, columns=columns)
    covariance = np.polyfit(X, (Y + second) / 2, 1, cov=True)[1]
    assert fit.stderr["a"] == pytest.approx(covariance[0, 0] ** 0.5)
    assert "number of trials" in state.get().data.notes[0].text


def test_counts_take_the_poisson_fit_with_a_note(session):
    columns = {"x": "x", "y": "y", "uncertainty": {"kind": "count"}}
    fit = old_work({"x": X, "y": Y}, columns=columns, chosen={"text": "mean"})
    assert fit.params["c"] == pytest.approx(np.mean(Y))
    assert "Poisson" in state.get().data.notes[0].text


@pytest.mark.parametrize(("origin", "kept"), [("lab", True), ("other", False)])
def test_a_title_and_an_axis_are_kept_only_for_their_own_data(session, origin, kept):
    axis = {"subject": digest_of(origin, "x")[:12], "label": "Load", "low": 1.0, "log": True}
    old_work({"x": X, "y": Y}, views={"report": {"title": "Spring", "titled": origin, "x": axis}})
    report = state.get().views.report
    found = report.title, report.x.label, report.x.low, state.get().axes.log_x
    assert found == (("Spring", "Load", 1, True) if kept else ("", "", None, False))
