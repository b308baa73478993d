import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from streamlit.testing.v1 import AppTest

from fitcore.diagnostics.labels import SCORES
from fitcore.lab import Uncertainty
from fitcore.text import DASH
from pages.ui.session import fits, state
from pages.ui.workspace.record import Axes, Columns, Data, ModelSpec, Views, Workspace
from pages.ui.workspace.views.diagnose import DiagnoseView
from tests.pages.shown import figures, tables

PAGE = str(Path(__file__).parents[3] / "pages/diagnose.py")
TABS = ("overview", "residuals", "predict", "statistics", "predictors")
PEOPLE = {"kg": [48, 57, 50, 54, 64, 61, 43, 59], "cm": [165, 165, 157, 170, 175, 165, 155, 170]}
X = np.arange(1.0, 21)
NOISE = np.random.default_rng(0).normal(size=20)


def page(columns, model="line", view=None, **roles):
    """The page, with the first column as x and the second as y."""
    frame = pd.DataFrame(columns)
    frame = frame.astype({name: float for name in frame if frame[name].dtype.kind == "i"})
    workspace = Workspace(
        Data(frame, "test"),
        Columns(*frame.columns[:2], **roles),
        models=(ModelSpec(model) if isinstance(model, str) else model,),
        views=Views(diagnose=view or DiagnoseView()),
    )
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.Session(workspace)
    return run(app)


def run(target):
    app = target.run()
    assert not app.exception
    return app


def text(app):
    parts = [
        each.value
        for kind in ("markdown", "caption", "warning", "info", "error")
        for each in app.get(kind)
    ]
    parts += [" ".join(row) for table in tables(app) for row in table.to_numpy()]
    return re.sub(r"\\(\W)|\u2060", r"\1", "\n".join(parts))


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_predictions_both_ways():
    app = page(PEOPLE, view=DiagnoseView("predict"))
    run(labelled(app.text_input, "New kg").input("60; 100"))
    assert "60 169.38 157.67 to 181.10 164.50 to 174.27" in text(app)
    assert re.search(r"100 199\.4\d* \(extrapolated\)", text(app))
    run(labelled(app.text_input, "Measured cm").input("169.3828; 161.8688"))
    assert re.search(r"\n169.3828 60\.00? 4.*\n161.8688 50\.00? 19", text(app))


def test_the_figure_of_predictions_has_room_for_its_band():
    low, high = figures(page(PEOPLE, view=DiagnoseView("predict")))[0]["layout"]["yaxis"]["range"]
    assert low < 157.67 and high > 181.10  # The limits at 60 kg. The points span 155 to 175.


@pytest.mark.parametrize(
    ("typed", "read"), [("1 000", ["1000"]), ("60,5", ["60.5"]), ("60 70", ["60", "70"])]
)
def test_a_typed_x_is_read_as_its_writer_meant(typed, read):
    app = page(PEOPLE, view=DiagnoseView("predict", typed={"x:kg": typed}))
    assert list(tables(app)[0]["At kg"]) == read


@pytest.mark.parametrize("typed", ["1,250", ";", "sixty", "nan", "1e999", "1 " * 60, "**b**"])
def test_a_mistyped_x_is_refused_and_the_rest_stays(typed):
    app = page(PEOPLE, view=DiagnoseView("predict", typed={"x:kg": typed}))
    assert len(app.error) == 1
    assert [list(table)[1] for table in tables(app)] == ["Estimated kg"]


def test_dates_are_typed_and_answered_as_dates():
    days = pd.date_range("2024-01-01", periods=20)
    view = DiagnoseView("predict", typed={"x:day": "2024-01-11", "y:y": "31"})
    shown = text(page({"day": days, "y": 1 + 2 * (X - 1)}, view=view))
    assert "2024-01-11 21 " in shown
    assert "\n31 2024-01-16 " in shown


def test_a_weighted_prediction_takes_the_new_points_uncertainty():
    view = DiagnoseView("predict", typed={"x:x": "10", "sigma:y": "1000"})
    app = page(
        {"x": X, "y": X, "s": X / 1000},
        view=view,
        uncertainties=(Uncertainty("sigma", "s", of="y"),),
    )
    assert "-1950 to 1970" in text(app)


def test_the_first_view_has_the_curve_the_residuals_and_each_interval():
    app = page(PEOPLE)
    (chart,) = figures(app)
    assert {"Residuals", "95% confidence band"} <= {trace.get("name") for trace in chart["data"]}
    assert "slope (a) 0.75 ± 0.23 0.19 to 1.32" in text(app)


def test_error_bars_that_disagree_with_the_scatter_are_a_doubt():
    bars = (Uncertainty("sigma", "s", of="y"),)
    app = page({"x": X, "y": X, "s": X / 1000}, uncertainties=bars)
    assert "**Size of the scatter.** Reduced chi-square is 0" in text(app)


def test_one_outlier_is_reported_as_that_alone():
    shown = text(page({"x": X, "y": np.where(X == 18, -999, 2 * X + NOISE)}))
    assert shown.count("material/warning") == 1
    assert "**Outliers.** Row 18 lies far from the rest" in shown


def excluded(app):
    return list(app.session_state["session"].workspace.excluded)


def test_leaving_out_and_bringing_back_one_by_one():
    app = page({"x": X, "y": np.where((X == 18) | (X == 3), -40, 2 * X + NOISE)})
    run(labelled(app.button, "See the fit without them").click())
    assert tables(app)[0].to_numpy().tolist()[-1] == ["Points", "20", "18"]
    assert excluded(app) == []
    run(labelled(app.button, "Leave out rows 3 and 18").click())
    assert excluded(app) == [2, 17]
    run(labelled(app.button, "Bring back row 18").click())
    assert excluded(app) == [2]


def test_the_fits_with_and_without_a_point_have_their_units():
    y = 2 * X + NOISE
    app = page({"Time (s)": X, "Length (cm)": y}, view=DiagnoseView("residuals"))
    run(labelled(app.multiselect, "See the fit without").select(0))
    table = tables(app)[0].set_index("Result")
    for heading, first in ("With", 0), ("Without", 1):
        value, _, _, unit = table[heading]["slope"].split()
        assert float(value) == pytest.approx(np.polyfit(X[first:], y[first:], 1)[0], abs=1e-3)
        assert (unit, table[heading]["intercept"].split()[-1]) == ("cm/s", "cm")


def test_one_of_many_rows_comes_back_from_a_list():
    app = page({"x": X, "y": X + NOISE}, view=DiagnoseView("residuals"))
    run(labelled(app.multiselect, "See the fit without").set_value(list(range(8))))
    run(labelled(app.button, "Leave out rows 1, 2, 3 and 5 more").click())
    run(labelled(app.selectbox, "Bring back a row").select(4))
    assert excluded(app) == [0, 1, 2, 3, 5, 6, 7]
    run(labelled(app.button, "Bring back all").click())
    assert excluded(app) == []


def test_a_point_that_the_fit_needs_cannot_be_left_out():
    app = page({"x": [1, 2], "y": [3, 5]}, view=DiagnoseView("residuals"))
    run(labelled(app.multiselect, "See the fit without").select(0))
    assert "no second fit" in text(app)
    assert labelled(app.button, "Leave out row 1").disabled


def test_several_predictors_are_ranked():
    columns = {"u": X, "y": 1 + 2 * X - 30 * NOISE, "v": NOISE}
    app = page(columns, "b0 + b1*u + b2*v", DiagnoseView("predictors"), predictors=("v",))
    assert [row[1] for row in tables(app)[0].to_numpy()] == ["v", "u"]


def test_display_options_refit_nothing(monkeypatch):
    app = page(PEOPLE, view=DiagnoseView("statistics"))
    monkeypatch.setattr(fits, "fit_points", None)
    run(app.radio[0].set_value(99))
    assert "a 0.7514 0.2313 3.249 0.017 -0.1061 1.609" in text(app)


def test_a_fit_on_log_y_is_checked_on_log_y():
    x = np.linspace(0, 5, 100)
    columns = {"x": x, "y": np.exp(x + np.random.default_rng(0).normal(size=100) / 5)}
    assert "The scatter grows in proportion to y" in text(page(columns, "exponential"))
    assert text(page(columns, ModelSpec("exponential", log_y=True))).count("check_circle") == 4
    logged = text(page(columns, ModelSpec("exponential", log_y=True), DiagnoseView("statistics")))
    assert "F is undefined. The fit was made on log y" in logged


AWKWARD = {
    "log y": ({"x": X, "y": np.exp(X / 5 + NOISE / 5)}, ModelSpec("power", log_y=True)),
    "one point": ({"x": [1], "y": [3]}, "mean"),
    "two points": ({"x": [1, 2], "y": [3, 5]}, "line"),
    "three points": ({"x": [1, 2, 4], "y": [3, 5, 6]}, "line"),
    "constant y": ({"x": X, "y": X * 0 + 4}, "line"),
    "constant x": ({"x": X * 0, "y": NOISE}, "mean"),
    "a lone x": ({"x": X == 20, "y": NOISE}, "line"),
    "tiny and huge": ({"x": X * 1e-9, "y": 1e15 + 1e12 * (X + NOISE)}, "quadratic"),
    "dates": ({"x": pd.date_range("2024", periods=20, freq="h"), "y": X + NOISE}, "line"),
    "a pole": ({"x": X, "y": 9 / (X - 7.5) + NOISE / 9}, "a/(x - b)"),
    "a domain": ({"x": X / 99, "y": np.log(X) + NOISE}, "logarithmic"),
    "tangled": ({"x": X, "y": X + NOISE}, "a*x + b*x + c"),
    "all fixed": ({"x": X, "y": X + NOISE}, ModelSpec("line", fixed={"a": 1, "b": 0})),
    "runs off": ({"x": X, "y": X + NOISE}, "double exponential"),
    "like headings": ({"Prediction interval": X, "Interval": X + NOISE}, "line"),
    "odd names": ({"<img src=x onerror=alert(1)>": X, "**a** $b$": X + NOISE}, "line"),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_every_tab_copes_with_awkward_data(case):
    columns, model = AWKWARD[case]
    columns = {
        name: np.asarray(v, float) if np.asarray(v).dtype == bool else v
        for name, v in columns.items()
    }
    for tab in TABS[:4]:
        app = page(columns, model, DiagnoseView(tab))
        assert tables(app) or tab == "residuals"
        assert not re.search(r"\b(nan|inf|NaT)\b", text(app))


# What each tab says when it has done its work.
SIGNS = {
    "overview": "Points 20",
    "residuals": "Histogram of residuals|The fit is exact",
    "predict": "The prediction interval is for one new point",
    "statistics": "Sum of squares",
    "predictors": "Standardised coefficients|none to rank|Points 20",
}


@pytest.mark.parametrize("model", ["line", "a*v + b", "a*u*exp(b*v)", "u^a + v^2*b^2"])
def test_every_tab_copes_with_several_predictors(model):
    columns = {"u": X, "y": X + NOISE**2, "v": NOISE, "w": 2 * X}
    for tab in TABS:
        app = page(columns, model, DiagnoseView(tab), predictors=("v", "w"))
        assert not app.error
        assert re.search(SIGNS[tab], text(app))
        assert not re.search(r"\b(nan|inf)\b", text(app))


def test_scatter_that_grows_with_y_is_mended_by_one_click():
    x = np.repeat([1.0, 2, 5, 10, 20, 50, 100], 3)
    y = (0.5 + 2 * x) * (1 + 0.05 * np.random.default_rng(1).normal(size=21))
    app = page({"x": x, "y": y})
    assert "The scatter grows in proportion to y" in text(app)
    run(labelled(app.button, "Fit with proportional scatter").click())
    session = app.session_state["session"]
    assert session.workspace.columns.uncertainties == (Uncertainty("proportional", of="y"),)
    assert [step.label for step in session.history] == ["fit with proportional scatter"]
    assert "material/warning" not in text(app)


def test_the_profile_is_the_rise_in_the_sum_with_the_other_parameter_refitted():
    x, y = np.array([1.0, 2, 4, 8, 16, 32]), np.array([1.9, 2.6, 5.2, 5.7, 8.3, 8.1])
    app = page({"x": x, "y": y}, "michaelis-menten", DiagnoseView("statistics"))
    run(labelled(app.selectbox, "Profile likelihood of").select("Km"))
    (chart,) = figures(app)
    drawn = next(trace for trace in chart["data"] if trace["name"] == "Profile")

    def least(km):
        return np.linalg.lstsq((x / (km + x))[:, None], y)[1][0]

    best = optimize.minimize_scalar(least, bounds=(1, 20)).fun
    rises = [(least(km) - best) / (best / 4) for km in drawn["x"]]
    assert drawn["y"] == pytest.approx(rises, abs=1e-4)
    assert chart["layout"]["shapes"][0]["y0"] == pytest.approx(stats.f.ppf(0.95, 1, 4))


def test_a_line_needs_no_profile():
    assert not figures(page(PEOPLE, view=DiagnoseView("statistics")))


DECAY = {"x": X, "y": np.round(200 * np.exp(-X / 8) + 10 + 3 * NOISE), "s": X * 0 + 3}
SLIPPED = DECAY | {"y": np.where(X == 12, 150, DECAY["y"])}
GROUPED = DECAY | {"z": 1.5 * DECAY["y"] + NOISE[::-1]}
BOTH_BARS = (Uncertainty("sigma", "s", of="y"), Uncertainty("constant", amount=0.1, of="x"))
METHODS = {
    "errors in x": (DECAY, {}, {"uncertainties": BOTH_BARS}),
    "proportional": (DECAY, {}, {"uncertainties": (Uncertainty("proportional", of="y"),)}),
    "counts": (DECAY, {}, {"uncertainties": (Uncertainty("count", of="y"),)}),
    "bisquare": (SLIPPED, {}, {"robust": True}),
    "absolute": (SLIPPED, {"loss": "absolute"}, {}),
    "log y": (DECAY, {"log_y": True}, {}),
    "joint": (GROUPED, {"shared": ("b",)}, {"more_y": ("z",)}),
}


def under(method, tab):
    columns, options, roles = METHODS[method]
    return page(columns, ModelSpec("exponential", **options), DiagnoseView(tab), **roles)


@pytest.mark.parametrize("tab", TABS[:4])
@pytest.mark.parametrize("method", METHODS)
def test_every_tab_works_under_every_method(method, tab):
    app = under(method, tab)
    assert not app.error
    assert len(figures(app)) == (4 if tab == "residuals" else 1)
    assert not re.search(r"\b(nan|inf)\b", text(app))


@pytest.mark.parametrize("method", METHODS)
def test_a_statistic_that_does_not_apply_is_a_dash_with_its_reason(method):
    scores = pd.concat(each for each in tables(under(method, "statistics")) if "Statistic" in each)
    dashed = scores[scores["Value"] == DASH]
    assert "F" in list(dashed["Statistic"])
    usual = {score.meaning for score in SCORES.values()}
    assert [said for said in dashed["Meaning"] if said.startswith(tuple(usual))] == []


@pytest.mark.parametrize("method", METHODS)
def test_the_fit_without_a_point_keeps_the_method(method):
    app = under(method, "residuals")
    run(labelled(app.multiselect, "See the fit without").select(3))
    without = tables(app)[0].set_index("Result")["Without"]
    run(labelled(app.button, "Leave out row 4").click())
    after = tables(app)[0].set_index("Quantity")["Value"]
    assert (after["a"], after["Points"]) == (without["a"], "19")


def test_a_point_that_a_robust_fit_discounts_is_crossed_and_named():
    app = under("bisquare", "overview")
    crosses = [t for t in figures(app)[0]["data"] if t.get("marker", {}).get("symbol") == "x-thin"]
    assert [(trace["x"], trace["y"]) for trace in crosses] == [([12], [150])]
    assert text(app).count("Row 12 lies far from the rest, and the robust fit discounts it.") == 1


@pytest.mark.parametrize(("slip", "markers", "rings"), [(0, 20, []), (15, 60, [[" 8"]])])
def test_means_give_way_to_the_replicates_while_one_is_ringed(slip, markers, rings):
    x = np.tile(X, 3)
    y = 2 * x + np.concatenate([NOISE, -NOISE, NOISE[::-1]]) + slip * (np.arange(60) == 7)
    app = page({"x": x, "y": y})
    session = app.session_state["session"]
    app.session_state["session"] = state.Session(replace(session.workspace, axes=Axes(means="sem")))
    traces = figures(run(app))[0]["data"]
    (points,) = (trace for trace in traces if trace.get("name") == "Points")
    assert len(points["x"]) == markers
    assert [trace["text"] for trace in traces if trace.get("mode") == "markers+text"] == rings
