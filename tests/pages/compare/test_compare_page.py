from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from fitcore.comparison import scores
from fitcore.lab import Uncertainty
from pages.ui.session import fits, state
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import Columns, Data, ModelSpec, Views, Workspace
from pages.ui.workspace.views.compare import CompareView
from tests.pages.shown import figures, tables

PAGE = str(Path(__file__).parents[3] / "pages/compare.py")
SECTIONS = ("show_errors", "show_f_tests", "show_settings")
X = np.arange(1.0, 21)
Y = 2 * np.exp(0.2 * X) + np.random.default_rng(0).normal(0, 0.3, 20)
EVERYTHING = CompareView("Overlaid", True, True, True, True, True, "bic", True)
MANY = np.random.default_rng(1).uniform(-1, 9, 30_000)
AWKWARD = {
    "one point": {"x": [1.0], "y": [2.0]},
    "two points": {"x": [1.0, 2.0], "y": [2.0, 5.0]},
    "constant y": {"x": X, "y": X * 0},
    "constant x": {"x": X * 0, "y": Y},
    "negative": {"x": -X, "y": -Y},
    "tiny": {"x": X * 1e-9, "y": Y * 1e-9},
    "huge": {"x": X + 1e15, "y": Y * 1e15},
    "dates": {"x": pd.date_range("2020-01-01", periods=20), "y": Y},
    "many": {"x": MANY, "y": np.sin(MANY * 1e4) + MANY},
}


def start(workspace):
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.Session(workspace)
    return run(app)


def run(app):
    for section in SECTIONS:
        app.session_state[f"compare.{section}"] = True
    app.run()
    assert not app.exception
    return app


def page(columns, models, view=None, **roles):
    frame = pd.DataFrame(columns)
    specs = [ModelSpec(model) if isinstance(model, str) else model for model in models]
    return start(
        Workspace(
            Data(frame, "test"),
            Columns(*frame.columns[:2], **roles),
            models=tuple(replace(spec, slot=slot) for slot, spec in enumerate(specs)),
            views=Views(compare=view or CompareView()),
        )
    )


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.replace("\\", "") == label)


def press(app, label):
    labelled(app.button, label).click()
    return run(app)


def models(app):
    return app.session_state["session"].workspace.models


def captions(app):
    return " ".join(caption.value for caption in app.caption).replace("\\", "")


def figure(app):
    return figures(app)[0]


@pytest.mark.parametrize("layout", ["Overlaid", "Panels"])
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_points_show_every_section(kind, layout):
    tried = ["mean", "line", "reciprocal", "exponential", ModelSpec("power", log_y=True)]
    app = page(AWKWARD[kind], tried, replace(EVERYTHING, layout=layout))
    assert len(tables(app)[0]) == 5
    assert not app.error


def test_no_models_and_none_that_fit():
    assert "Pick a model" in page({"x": X, "y": Y}, [], EVERYTHING).markdown[0].value
    app = page({"x": -X, "y": Y}, ["logarithmic"], EVERYTHING)
    assert "Not fitted" in tables(app)[0].iloc[0, 0]


def test_weights_and_further_predictors():
    columns = {"t": X, "y": Y, "dose": np.sin(X), "dy": X / 10}
    roles = {"predictors": ("dose",), "uncertainty": Uncertainty("sigma", "dy")}
    app = page(columns, ["line", "a*dose + b"], EVERYTHING, **roles)
    press(app, "Add the line in all 2 predictors")
    assert "Weighted sum" in tables(app)[0]
    assert len(tables(app)[1]) == 2
    assert "is t." in captions(app)
    assert "median uncertainty" in captions(app)


def test_display_options_refit_nothing(monkeypatch):
    app = start(example_workspace("ten-points"))
    monkeypatch.setattr(fits, "fit_points", None)
    monkeypatch.setattr(scores, "cross_validate", None)
    for label in [toggle.label for toggle in app.toggle]:
        labelled(app.toggle, label).set_value(not labelled(app.toggle, label).value)
        run(app)
    labelled(app.selectbox, "Rank by").set_value("sse")
    assert "odd" in tables(run(app))[0].iloc[0, 0]


def test_a_wild_curve_leaves_the_axes_on_the_points():
    app = page({"x": X, "y": Y}, ["a/(x - 10.5)^2 + b", "polynomial 15"])
    low, high = figure(app)["layout"]["yaxis"]["range"]
    assert low < Y.min() < Y.max() < high < low + 1.2 * np.ptp(Y)


def test_a_dash_has_its_reason():
    app = page({"x": X[:4], "y": Y[:4]}, ["line", "cubic"])
    assert "Ranked by left-out error, since" in captions(app)
    assert "too few remain" in captions(app)


def test_a_mistyped_formula_stays_to_be_corrected():
    app = page({"x": X, "y": Y}, ["line"])
    labelled(app.text_input, "Add a formula").set_value("a*(x")
    assert run(app).error
    assert (labelled(app.text_input, "Add a formula").value, len(models(app))) == ("a*(x", 1)
    labelled(app.text_input, "Add a formula").set_value("Cubic")
    assert not run(app).error
    assert [model.text for model in models(app)] == ["line", "cubic"]


def test_settings_are_kept_only_if_the_fit_takes_them():
    app = page({"x": X, "y": Y}, ["exponential"])
    for label, text in ("Fixed value of a", "2"), ("Lowest of b", "0.3"), ("Highest of b", "0.1"):
        labelled(app.text_input, label).set_value(text)
    assert "Correct its bounds" in press(app, "Apply").error[0].value
    labelled(app.text_input, "Highest of b").set_value("big")
    assert "not a number" in press(app, "Apply").error[0].value
    assert models(app) == (ModelSpec("exponential"),)
    labelled(app.text_input, "Highest of b").set_value("")
    assert not press(app, "Apply").error
    assert (models(app)[0].fixed, models(app)[0].bounds) == ({"a": 2}, {"b": (0.3, None)})
    assert "sits at its bound" in tables(app)[0].iloc[0, 0]
    assert models(press(app, "Clear")) == (ModelSpec("exponential"),)


def test_the_fit_on_log_y_goes_beside_the_fit_on_y():
    app = page({"x": X, "y": Y}, ["exponential"])
    app.checkbox[0].check()
    first, second = tables(run(app))[0]["Model"]
    assert "log y" in second
    assert "log y" not in first
    app.checkbox[0].uncheck()
    assert len(models(run(app))) == 1


def test_trying_every_model_changes_nothing_until_asked():
    app = press(page({"x": X, "y": Y}, ["mean"]), "Try every model")
    assert tables(app)[0].iloc[0, 0].startswith("<b>exponential")
    assert len(models(app)) == 1
    press(app, "Add them to mine")
    assert {"mean", "exponential"} < {model.text for model in models(app)}
    assert len({model.slot for model in models(app)}) == 6


def test_an_example_offers_its_models_in_one_click():
    example = example_workspace("ten-points")
    app = press(start(replace(example, models=())), "Compare this example's 6 models")
    assert models(app) == example.models
