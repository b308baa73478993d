import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from fitcore.lab import Uncertainty
from pages.ui.session import fits, state
from pages.ui.workspace.record import Columns, Data, ModelSpec, Views, Workspace
from pages.ui.workspace.views.diagnose import DiagnoseView
from tests.pages.shown import figures, tables

PAGE = str(Path(__file__).parents[3] / "pages/diagnose.py")
TABS = ("Residuals", "Leave out", "Predict", "Statistics", "Predictors")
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
    app = page(PEOPLE, view=DiagnoseView("Predict"))
    run(labelled(app.text_input, "New kg").input("60; 100"))
    assert "60 169.38 157.67 to 181.10 164.50 to 174.27" in text(app)
    assert re.search(r"100 199\.4\d* \(extrapolated\)", text(app))
    run(labelled(app.text_input, "Measured cm").input("169.3828"))
    assert re.search(r"\n60\.00? 4", text(app))


def test_the_figure_of_predictions_has_room_for_its_band():
    low, high = figures(page(PEOPLE, view=DiagnoseView("Predict")))[0]["layout"]["yaxis"]["range"]
    assert low < 157.67 and high > 181.10  # The limits at 60 kg. The points span 155 to 175.


@pytest.mark.parametrize("typed", ["1,5", "sixty", "nan", "1e999", "1 " * 60, "**b**"])
def test_a_mistyped_x_is_refused_and_the_rest_stays(typed):
    app = page(PEOPLE, view=DiagnoseView("Predict", typed={"New kg": typed}))
    assert len(app.error) == 1
    assert len(tables(app)) == 2


def test_dates_are_typed_and_answered_as_dates():
    days = pd.date_range("2024-01-01", periods=20)
    view = DiagnoseView("Predict", typed={"New day": "2024-01-11", "Measured y": "31"})
    shown = text(page({"day": days, "y": 1 + 2 * (X - 1)}, view=view))
    assert "2024-01-11 21 " in shown
    assert "\n2024-01-16 " in shown


def test_a_weighted_prediction_takes_the_new_points_uncertainty():
    view = DiagnoseView("Predict", typed={"New x": "10", "The uncertainty of a new y": "1000"})
    app = page(
        {"x": X, "y": X, "s": X / 1000},
        view=view,
        uncertainties=(Uncertainty("sigma", "s", of="y"),),
    )
    assert "-1950 to 1970" in text(app)
    assert "Reduced chi-square is 0" in text(app)


def test_leaving_out_and_bringing_back():
    app = page({"x": X, "y": np.where(X == 18, 0, 2 * X + NOISE)})
    run(labelled(app.button, "See the fit without it").click())
    table = tables(app)[1].to_numpy().tolist()
    assert table[-1] == ["Points", "20", "19"]
    assert not len(app.session_state["session"].workspace.excluded)
    run(labelled(app.button, "Leave out row 18").click())
    assert list(app.session_state["session"].workspace.excluded) == [17]
    assert tables(app)[1].to_numpy().tolist() == table
    run(labelled(app.button, "Bring back row 18").click())
    assert not len(app.session_state["session"].workspace.excluded)


def test_a_point_that_the_fit_needs_cannot_be_left_out():
    app = page({"x": [1, 2], "y": [3, 5]}, view=DiagnoseView("Leave out"))
    run(labelled(app.multiselect, "Suspect points").select(0))
    assert "no second fit" in text(app)
    assert labelled(app.button, "Leave out row 1").disabled


def test_several_predictors_are_fitted_together_until_switched_off():
    columns = {"u": X, "y": 1 + 2 * X - 30 * NOISE, "v": NOISE}
    app = page(columns, view=DiagnoseView("Predictors"), predictors=("v",))
    assert [row[1] for row in tables(app)[1].to_numpy()] == ["v", "u"]
    assert "b2 = -30" in text(app)
    run(app.toggle[0].set_value(False))
    assert "This model uses only u." in text(app)
    assert "slope = " in text(app)


def test_display_options_refit_nothing(monkeypatch):
    app = page(PEOPLE, view=DiagnoseView("Statistics"))
    monkeypatch.setattr(fits, "fit_points", None)
    run(app.radio[0].set_value(99))
    assert "a 0.7514 0.2313 3.249 0.017 -0.1061 1.609" in text(app)


def test_a_fit_on_log_y_is_checked_on_log_y():
    x = np.linspace(0, 5, 100)
    columns = {"x": x, "y": np.exp(x + np.random.default_rng(0).normal(size=100) / 5)}
    assert "The scatter is wider" in text(page(columns, "exponential"))
    logged = text(page(columns, ModelSpec("exponential", log_y=True), DiagnoseView("Statistics")))
    assert logged.count("Not seen") == 4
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
        assert tables(app)
        assert not re.search(r"\b(nan|inf|NaT)\b", text(app))


@pytest.mark.parametrize("model", ["line", "a*v + b", "a*u*exp(b*v)", "u^a + v^2*b^2"])
def test_every_tab_copes_with_several_predictors(model):
    columns = {"u": X, "y": X + NOISE**2, "v": NOISE, "w": 2 * X}
    for tab in TABS:
        app = page(columns, model, DiagnoseView(tab), predictors=("v", "w"))
        assert not app.error
        assert not re.search(r"\b(nan|inf)\b", text(app))
