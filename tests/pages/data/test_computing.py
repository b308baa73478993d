"""The Data page's controls for computed columns and groups."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from fitcore.lab import Computed, Uncertainty
from pages.ui.session import state
from pages.ui.workspace.record import Columns, Data, Views, Workspace, row_ids
from pages.ui.workspace.views.data import DataView
from tests.pages.shown import figures

PAGE = Path(__file__).parents[3] / "pages/data.py"
X = np.arange(1.0, 9)
Y = 2 * X + np.random.default_rng(0).normal(0, 0.2, 8)
XY = Columns("x", "y")


def page(table, tool, columns=XY, **more):
    at = AppTest.from_file(PAGE, default_timeout=60)
    views = Views(data=DataView(tab=tool))
    workspace = Workspace(Data(pd.DataFrame(table), "test"), columns, views=views, **more)
    at.session_state["session"] = state.Session(workspace)
    return run(at)


def run(at):
    assert not at.run().exception
    return at


def work(at):
    return at.session_state["session"].workspace


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def said(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def add_column(at, formula):
    named(at.text_input, "Column formula").set_value(formula)
    named(at.button, "Add column").click()
    return run(at)


def markers(at):
    return next(trace for trace in figures(at)[0]["data"] if "customdata" in trace)


def test_a_mistyped_column_changes_nothing():
    at = add_column(page({"x": X, "y": Y}, "compute"), "z^2")
    assert "There is no column z" in said(at.error)
    assert work(at).computed == ()
    assert named(at.text_input, "Column formula").value == "z^2"


def test_a_new_y_has_the_uncertainty_of_its_own_source_alone():
    columns = replace(XY, uncertainties=(Uncertainty("constant", amount=0.5, of="y"),))
    at = add_column(page({"x": X, "z": X, "y": Y}, "compute", columns), "z*y")
    assert markers(at)["error_y"]["array"] == pytest.approx(0.5 * X)
    assert "error_y" not in markers(add_column(at, "z^2"))


def test_a_new_column_takes_the_place_of_its_source_and_follows_its_edits():
    at = page({"T": X, "k": np.exp(3 / X)}, "compute", Columns("T", "k"))
    at = add_column(add_column(at, "1/T"), "ln(k)")
    assert work(at).columns == Columns("1/T", "ln(k)")
    assert markers(at)["y"] == pytest.approx(3 / X)
    edited = work(at).data.edited(pd.DataFrame({"T": X, "k": np.append(np.exp(5 / X[:-1]), 0)}))
    at.session_state["session"].workspace = replace(work(at), data=edited)
    assert markers(run(at))["y"] == pytest.approx(5 / X[:-1])
    assert "cannot be computed in row 8" in said(at.caption)


def test_equal_trials_make_a_mean_whose_bar_is_zero():
    at = page({"x": X, "y": Y, "y2": np.append(Y[:-1] + 1, Y[-1])}, "compute")
    named(at.radio, "New column from").set_value("trials")
    named(run(at).multiselect, "Trial columns").set_value(["y", "y2"])
    named(at.button, "Add column").click()
    assert markers(run(at))["error_y"]["array"] == pytest.approx([0.5] * 7 + [0])
    assert work(at).columns == Columns("x", "Mean_y")


@pytest.mark.parametrize("trials", [("Trial 1 (s)", "Trial 2 (s)"), ("第一次", "第二次")])
def test_columns_numbered_like_y_start_as_the_trials(trials):
    table = {"x": X, trials[0]: Y, trials[1]: Y + 1, "Mass 1 (g)": X}
    at = page(table, "compute", Columns("x", trials[0]))
    named(at.radio, "New column from").set_value("trials")
    named(run(at).button, "Add column").click()
    assert markers(run(at))["y"] == pytest.approx(Y + 0.5)
    assert named(at.multiselect, "Trial columns").value == []


def test_a_column_in_use_stays_and_an_axis_goes_back_to_the_source():
    computed = (Computed("u", formula="y^2"), Computed("v", formula="ln(u)"))
    at = page({"x": X, "y": Y}, "compute", Columns("x", "v"), computed=computed)
    at.button(key="data.computed.remove.0").click()
    assert "v is computed from u" in said(run(at).error)
    at.button(key="data.computed.remove.1").click()
    assert work(run(at)).columns.y == "u"


def test_splitting_by_a_measurement_is_refused():
    many = np.arange(30.0)
    at = page({"x": many, "y": many, "z": many}, "groups")
    named(at.selectbox, "Split by").set_value("z")
    assert "30 different values" in said(run(at).error)
    assert work(at).columns.split is None


def test_three_compounds_in_triplicate_make_three_groups_in_one_step():
    names = [f"{compound} {count} (%)" for compound in "ABC" for count in (1, 2, 3)]
    wide = pd.DataFrame({"x": X} | {name: Y + place for place, name in enumerate(names)})
    wide.loc[7, "B 2 (%)"] = np.nan
    at = page(wide, "groups", Columns("x", names[0]), excluded=row_ids([1]))
    named(at.radio, "How does the table give the groups?").set_value("replicates")
    named(run(at).button, "Make the groups").click()
    made = work(run(at))
    assert (made.columns.y, made.columns.split, made.axes.means) == ("Value (%)", "Group", "sem")
    groups = made.data.frame.groupby("Group")["Value (%)"]
    assert groups.size().to_dict() == {"A": 24, "B": 23, "C": 24}
    assert groups.get_group("C").tolist() == wide[names[6:]].to_numpy().T.ravel().tolist()
    assert made.data.frame.loc[made.excluded, "x"].tolist() == [2] * 9
    assert len(at.session_state["session"].history) == 1
