"""The Report page and its controls, without a browser."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from streamlit.testing.v1 import AppTest

from fitcore.lab import Uncertainty
from pages.ui.session import state
from pages.ui.workspace.record import Axes, Columns, Data, ModelSpec, Workspace
from pages.ui.workspace.views.report import Axis, Derived
from tests.pages.shown import figures, tables

PAGE = Path(__file__).parents[3] / "pages/report.py"
X = np.arange(1.0, 9)
Y = 2 * X + np.random.default_rng(0).normal(0, 0.2, 8)
XY = Columns("x", "y")
BARRED = replace(XY, uncertainties=(Uncertainty("constant", amount=0.25, of="y"),))
EDIT = "figure"


def page(table, columns=XY, model="line", tab="results", **more):
    at = AppTest.from_file(PAGE, default_timeout=60)
    data = Data(pd.DataFrame(table), "test", "origin")
    at.session_state["session"] = state.Session(
        Workspace(data, columns, **{"models": (ModelSpec(model),), "picked": model} | more)
    )
    return set_view(at, tab=tab)


def run(at):
    at.run()
    assert not at.exception, at.exception
    return at


def work(at):
    return at.session_state["session"].workspace


def set_view(at, **changes):
    views = replace(work(at).views, report=replace(work(at).views.report, **changes))
    at.session_state["session"].workspace = replace(work(at), views=views)
    return run(at)


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def figure(at):
    return figures(at)[0]


def messages(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def results(at):
    return (table := tables(at)[0]).set_index(table.columns[0])


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X[:2], Y[:2]),
        (X, np.full(8, 3.0)),
        (X * 1e-9, Y * 1e-9),
        (X + 1e15, Y * 1e15),
        (pd.date_range("2024-01-01", periods=8), Y),
    ],
)
@pytest.mark.parametrize("model", ["line", "mean", "exponential"])
def test_awkward_data_gets_a_figure_that_holds_it(x, y, model):
    at = page({"x": x, "y": y}, model=model)
    low, high = figure(at)["layout"]["yaxis"]["range"]
    assert low < y.min() <= y.max() < high
    assert not at.error


def test_groups_may_differ_only_in_their_spaces():
    at = page({"x": X, "y": Y, "g": ["a b", "a  b"] * 4}, replace(XY, split="g"))
    assert len(results(at).columns) == 2


def test_a_group_that_cannot_be_fitted_is_named_and_the_rest_are_tested():
    at = page({"x": X, "y": Y, "g": list("aaaabbbc")}, replace(XY, split="g"))
    assert list(results(at).columns.str.strip()) == ["a", "b"]
    assert "c cannot be fitted" in messages(at.warning)
    assert "F(2, 3)" in messages(at.markdown)


def test_a_derived_result_belongs_to_its_model():
    at = set_view(page({"x": X, "y": Y}), derived=(Derived("line", "2*a"), Derived("cubic", "3*a")))
    labels = list(results(at).index)
    assert "2*a" in labels
    assert "3*a" not in labels


def test_settings_reach_the_figure():
    at = page({"x": X, "y": Y}, BARRED, tab=EDIT)
    assert any("error_y" in trace for trace in figure(at)["data"])
    named(at.text_input, "Title").set_value("<b>Mine</b>")
    named(run(at).text_input, "y label").set_value("T^2")
    named(run(at).text_input, "x from").set_value("0,5")
    named(run(at).checkbox, "Error bars").uncheck()
    named(run(at).text_input, "x to").set_value("-1")
    assert "lower value to a higher" in messages(run(at).markdown)
    layout = figure(at)["layout"]
    assert layout["title"]["text"] == "&lt;b&gt;Mine&lt;/b&gt;"
    assert layout["yaxis"]["title"]["text"] == "T<sup>2</sup>"
    assert layout["xaxis"]["range"][0] == 0.5
    assert not any("error_y" in trace for trace in figure(at)["data"])


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("ends", [(5, 5), (9, -9), (1e308, None), (None, -1e308), (-1e308, 1e308)])
@pytest.mark.parametrize("x", [X - 2, pd.date_range("2024-01-01", periods=8)])
def test_any_limits_from_a_link_give_a_rising_axis(x, ends, log):
    at = page({"x": x, "y": Y}, axes=Axes(log_x=log), tab=EDIT)
    low, high = figure(set_view(at, x=Axis("", *ends)))["layout"]["xaxis"]["range"]
    assert low < high


def test_the_legend_keeps_off_the_points():
    for sign, corner in ((1, "left"), (-1, "right")):
        legend = figure(page({"x": X, "y": sign * Y}))["layout"]["legend"]
        assert (legend["xanchor"], legend["yanchor"]) == (corner, "top")


def test_many_groups_share_one_budget_of_markers():
    random = np.random.default_rng(0)
    table = {"x": random.random(30_000), "y": random.random(30_000), "g": list("abcdef") * 5000}
    (note,) = figure(page(table, replace(XY, split="g")))["layout"]["annotations"]
    drawn = note["text"].split(" of 30,000 points drawn")[0]
    assert 1000 < int(drawn.replace(",", "")) <= 2000


def test_a_slip_in_the_data_is_pointed_out_before_the_report_is_handed_in():
    assert not page({"x": X, "y": Y}).warning
    slipped = Y + 9 * (X == 3)
    assert "row 3" in messages(page({"x": X, "y": slipped}).warning).lower()
    both = page({"x": X, "y": Y, "z": slipped}, Columns("x", "y", more_y=("z",)))
    assert "z: " in messages(both.warning)
    assert "y: " not in messages(both.warning)


def test_a_lone_curve_is_solid_whatever_its_place_among_the_models():
    at = page({"x": X, "y": Y})
    at.session_state["session"].workspace = replace(work(at), models=(ModelSpec("cubic", 11),))
    lines = [trace for trace in figure(run(at))["data"] if trace["mode"] == "lines"]
    assert {trace["line"].get("dash", "solid") for trace in lines} == {"solid"}


def test_what_is_undefined_is_neither_drawn_nor_explained():
    at = page({"x": X, "y": np.full(8, 3.0)})
    assert not any("<i>R</i>" in trace.get("name", "") for trace in figure(at)["data"])
    assert "Each ±" not in messages(at.caption)
    assert "Each ±" in messages(page({"x": X, "y": Y}).caption)


def test_the_typeset_formula_has_the_origin_that_the_parameters_refer_to():
    at = page({"x": X + 1999, "y": np.exp(Y / 10)}, model="exponential")
    (formula,) = (text.value for text in at.markdown if "displaystyle" in text.value)
    assert "x - 2000" in formula


def test_each_result_has_its_95_percent_interval_beside_it():
    line = stats.linregress(X, Y)
    low, high = stats.t.interval(0.95, 6, line.slope, line.stderr)
    row = results(page({"x": X, "y": Y})).loc["slope (a)"]
    assert list(row) == [f"{line.slope:.3f} ± {line.stderr:.3f}", f"{low:.3f} to {high:.3f}"]


def test_the_figure_can_show_parameters_chi_square_a_band_and_residuals():
    at = page({"x": X, "y": Y}, BARRED, tab=EDIT)
    for label in "Parameters", "χ²/dof", "Residuals":
        run(named(at.checkbox, label).check() and at)
    named(at.selectbox, "Band").set_value("confidence")
    names = [trace.get("name", "") for trace in figure(run(at))["data"]]
    (a, b), covariance = np.polyfit(X, Y, 1, w=np.full(8, 4), cov="unscaled")
    chi2 = np.sum(((Y - a * X - b) / 0.25) ** 2)
    assert f"a = {a:.3f} ± {covariance[0, 0] ** 0.5:.3f}<br>" in names[-1]
    assert names[-1].endswith(f"/dof = {chi2:.3g}/6 = {chi2 / 6:.3g}")
    assert {"95% confidence band", "Residuals"} <= set(names)


def test_the_figure_has_the_size_type_and_colours_that_were_set():
    at = set_view(page({"x": X, "y": Y}), width=12.7, height=10.16, font_size=9, colours="black")
    layout, traces = figure(at)["layout"], figure(at)["data"]
    assert (layout["width"], layout["height"], layout["font"]["size"]) == (5 * 96, 4 * 96, 12)
    assert {trace["line"]["color"] for trace in traces if "line" in trace} == {"#111111"}


def test_a_size_that_is_out_of_range_is_refused():
    at = page({"x": X, "y": Y}, tab=EDIT)
    named(at.text_input, "Width (cm)").set_value("170")
    assert "from 6 to 40" in messages(run(at).markdown)
    assert work(at).views.report.width == 17


def test_an_axis_of_dates_takes_its_limits_as_dates():
    at = page({"x": pd.date_range("2024-01-01", periods=8), "y": Y}, tab=EDIT)
    named(at.date_input, "x from").set_value(date(2023, 12, 25))
    assert figure(run(at))["layout"]["xaxis"]["range"][0].startswith("2023-12-25T00:00")


def test_several_peaks_lead_with_a_table_of_their_measures():
    x = np.linspace(0, 10, 101)
    y = 1 + 3 * stats.norm.pdf(x, 4, 0.5) + 2 * stats.norm.pdf(x, 7, 0.5) + 1e-3 * np.sin(x**3)
    peaks = results(page({"x": x, "y": y}, model="2 gaussians"))
    values = peaks.map(lambda cell: float(cell.split()[0]))
    assert list(values.columns) == ["Centre", "Height", "FWHM", "Area"]
    assert values.iloc[1].tolist() == pytest.approx([7, 1.596, 1.177, 2], abs=0.01)


def test_a_tick_shares_a_parameter_and_the_groups_can_then_be_compared():
    second = X > 4
    at = page(
        {"x": X, "y": Y + 3 * second, "g": np.where(second, "B", "A")}, replace(XY, split="g")
    )
    named(at.checkbox, "a").check()
    named(run(at).selectbox, "Compare the parameters").set_value("difference")
    design = np.column_stack([X, second, np.ones(8)])
    slope, step, _ = np.linalg.lstsq(design, Y + 3 * second)[0]
    slopes = results(run(at)).loc["slope (a)"]
    assert [float(cell.split()[0]) for cell in slopes] == pytest.approx([slope] * 2, abs=1e-3)
    ((pair, cell),) = tables(at)[1].to_numpy()
    assert (pair, float(cell.split()[0])) == ("B − A", pytest.approx(step, abs=0.01))
    named(at.selectbox, "Reference group").set_value("B")
    assert tables(run(at))[1].iloc[0, 0] == "A − B"


def test_a_lone_series_has_no_ticks_for_sharing():
    assert not page({"x": X, "y": Y}).checkbox


def test_a_legend_below_the_plot_takes_the_whole_width():
    at = page({"x": X, "y": Y}, model="polynomial 4")
    inside, below = (
        figure(set_view(at, place=place))["data"][-1]["name"] for place in ("top-left", "below")
    )
    assert below.count("<br>") < inside.count("<br>")


def legend_of(at):
    texts = [trace["name"] for trace in figure(at)["data"] if trace.get("legendrank") == 1]
    return [re.sub("<[^>]*>", "", text.replace("<br>", "\n")) for text in texts]


def test_groups_say_a_long_formula_and_their_shared_values_once():
    doses = np.tile(2.0 ** np.arange(8), 2)
    y = 10.5 + 80 * doses**1.25 / (doses**1.25 + np.repeat([8, 20], 8) ** 1.25)
    table = {"x": doses, "y": y, "g": np.repeat(["A", "B"], 8)}
    formula = "bottom + (top - bottom)*x^n/(k^n + x^n)"
    models = (ModelSpec(formula, shared=("bottom", "top")),)
    at = page(table, replace(XY, split="g"), formula, models=models)
    assert legend_of(set_view(at, place="below")) == [
        "y = 10.5 + (90.5 − 10.5)·xn/(kn + xn)",
        "A,  n = 1.25,  k = 8,  R2 = 1",
        "B,  n = 1.25,  k = 20,  R2 = 1",
    ]
    common, *groups = legend_of(set_view(at, parameters=True))
    assert re.findall(r"^(\w+) =", common, re.MULTILINE) == ["y", "bottom", "top"]
    assert [re.findall(r"^(\w+) =", own, re.MULTILINE) for own in groups] == [["n", "k"]] * 2


def test_each_group_keeps_an_equation_that_is_short():
    at = page(
        {"x": X, "y": X * np.tile([2, 3], 4) + 1, "g": ["A", "B"] * 4}, replace(XY, split="g")
    )
    assert [text.split("\n")[1] for text in legend_of(at)] == ["y = 2·x + 1", "y = 3·x + 1"]
