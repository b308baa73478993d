import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from streamlit.testing.v1 import AppTest

from fitcore.comparison import scores
from fitcore.lab import Uncertainty
from fitcore.text import DASH
from pages.ui.compare import evidence, settings
from pages.ui.session import fits, state
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import Axes, Columns, Data, ModelSpec, Views, Workspace
from pages.ui.workspace.views.compare import CompareView
from tests.pages.shown import figures, mounted, tables

PAGE = str(Path(__file__).parents[3] / "pages/compare.py")
X = np.arange(1.0, 21)
Y = 2 * np.exp(0.2 * X) + np.random.default_rng(0).normal(0, 0.3, 20)
EVERYTHING = CompareView(confidence=True, prediction=True, extend=True, rank_by="bic")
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
    app.run()
    assert not app.exception
    return app


def page(columns, models, view=None, axes=None, **roles):
    frame = pd.DataFrame(columns)
    specs = [ModelSpec(model) if isinstance(model, str) else model for model in models]
    return start(
        Workspace(
            Data(frame, "test"),
            Columns(*frame.columns[:2], **roles),
            models=tuple(replace(spec, slot=slot) for slot, spec in enumerate(specs)),
            axes=axes or Axes(),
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


def rows(app):
    return mounted(app, "compare/list.js")[0]["rows"]


def with_dialog(app, name, **state):
    for key, value in {"dialog": name, **state}.items():
        app.session_state[key] = value
    return run(app)


def with_settings(app):
    return with_dialog(app, settings.PLACE, **{f"{settings.PLACE}.slot": 0})


@pytest.mark.parametrize("layout", ["overlaid", "panels"])
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_points_give_each_model_a_sum_or_a_reason(kind, layout):
    tried = ["mean", "line", "reciprocal", "exponential", ModelSpec("power", log_y=True)]
    app = page(AWKWARD[kind], tried, replace(EVERYTHING, layout=layout), Axes(True, True))
    listed, y = {row["name"]: row for row in rows(app)}, np.array(AWKWARD[kind]["y"])
    assert len(listed) == 5
    assert float(listed["mean"]["total"]) == pytest.approx(len(y) * y.var(), rel=1e-3)
    assert all(row["total"] or row["doubts"][0].startswith("Not fitted") for row in rows(app))
    fitted = [row["title"] for row in rows(app) if row["total"]]

    def why(tab):
        return with_dialog(app, evidence.DIALOG, **{f"{evidence.DIALOG}.tab": tab})

    assert list(tables(why("Scores"))[0]["Model"]) == fitted
    assert len(figures(why("Cross-validation"))[-1]["layout"]["annotations"]) == len(fitted)
    assert "The test needs one model to be a special case" in captions(why("F tests"))


def test_a_reason_for_missing_scores_is_given_once_with_all_of_them():
    app = with_dialog(page({"x": X[:3], "y": Y[:3]}, ["line", "quadratic"]), evidence.DIALOG)
    dashed = [name for name, cells in tables(app)[0].items() if DASH in list(cells)]
    said = dict(re.findall(r"A dash under (.*?): (.*?\.)", captions(app)))
    assert "AICc" in dashed
    assert len(set(said.values())) == len(said)
    assert all(name in " ".join(said) for name in dashed if name != "All p < 0.05")


def test_on_an_axis_of_dates_the_curves_are_extended_to_a_day():
    days = pd.date_range("2020-01-01", periods=20)
    app = page({"x": days, "y": 2 * X + (-1) ** X / 100}, ["line"], CompareView(extend=True))
    labelled(app.date_input, "Predict at x").set_value(date(2020, 2, 9))
    assert rows(run(app))[0]["prediction"].startswith("Predicts 80.00")


def test_a_model_that_cannot_be_fitted_says_why():
    (row,) = rows(page({"x": -X, "y": Y}, ["logarithmic"], EVERYTHING))
    assert row["doubts"][0].startswith("Not fitted. ln(x) is undefined")


def test_weights_and_further_predictors():
    columns = {"t": X, "y": Y, "dose": np.sin(X), "dy": X / 10}
    rules = (Uncertainty("sigma", "dy", of="y"),)
    app = page(columns, ["line", "a*dose + b"], EVERYTHING, uncertainties=rules)
    listed = mounted(app, "compare/list.js")[0]
    least = np.polyfit(X, Y, 1, w=10 / X, full=True)[1][0]
    assert listed["total"] == "Chi-square"
    assert float(listed["rows"][0]["total"]) == pytest.approx(least, rel=1e-3)
    assert listed["rows"][1]["prediction"] == "It needs more than x to predict."
    assert "is t." in captions(app)


def test_display_options_refit_nothing(monkeypatch):
    app = with_dialog(start(example_workspace("ten-points")), evidence.DIALOG)
    monkeypatch.setattr(fits, "fit_points", None)
    monkeypatch.setattr(scores, "cross_validate", None)
    for label in [toggle.label for toggle in app.toggle]:
        labelled(app.toggle, label).set_value(not labelled(app.toggle, label).value)
        run(app)
    labelled(app.selectbox, "Rank the list by").set_value("sse")
    run(app)  # This runs the dialog alone.
    assert [row["name"] for row in rows(run(app))] == ["cubic", "quadratic", "line"]


def test_a_wild_curve_leaves_the_axes_on_the_points():
    app = page({"x": X, "y": Y}, ["a/(x - 10.5)^2 + b", "polynomial 15"])
    low, high = figure(app)["layout"]["yaxis"]["range"]
    assert low < Y.min() < Y.max() < high < low + 1.2 * np.ptp(Y)


def test_a_dash_has_its_reason():
    app = with_dialog(page({"x": X[:4], "y": Y[:4]}, ["line", "cubic"]), evidence.DIALOG)
    assert tables(app)[0].set_index("Model").loc["Cubic", "Cross-validation error"] == "–"
    assert "too few remain" in captions(app)


@pytest.mark.parametrize("offset", [0, 1e7])
def test_every_model_predicts_where_the_curves_are_extended_to(offset):
    app = page({"x": X, "y": Y + offset}, ["line"], CompareView(extend=True))
    labelled(app.text_input, "Predict at x").set_value("40,5")
    theirs = sm.OLS(Y + offset, sm.add_constant(X)).fit().get_prediction([1, 40.5])
    expected = [*theirs.predicted_mean, *theirs.conf_int(obs=True)[0]]
    said = rows(run(app))[0]["prediction"]
    assert said == "Predicts {:.1f} (95%: {:.1f} to {:.1f})".format(*expected)
    assert figure(app)["layout"]["xaxis"]["range"][1] > 40.5


def test_every_group_is_drawn_and_a_hidden_model_is_not():
    columns = {"x": X, "y": Y, "z": Y + 50}
    app = page(columns, ["line", ModelSpec("cubic", hidden=True)], more_y=("z",))
    lines = [t for t in figure(app)["data"] if t.get("mode") == "lines" and len(t["x"]) > 100]
    slopes = [np.polyfit(t["x"], t["y"], 1) for t in lines if None not in t["y"]]
    assert np.array(slopes) == pytest.approx(np.polyfit(X, np.column_stack([Y, Y + 50]), 1).T)
    assert len(rows(app)) == 2


@pytest.mark.parametrize(("layout", "counts"), [("overlaid", [1, 1, 3]), ("panels", [3, 3, 3])])
def test_among_groups_only_the_current_model_overlays_them_all(layout, counts):
    columns = {"x": X, "y": Y, "z": Y + 50, "w": Y + 100}
    view = CompareView(layout=layout)
    app = page(columns, ["mean", "line", "cubic"], view, more_y=("z", "w"), shown="z")
    curves = [t for t in figure(app)["data"] if "dash" in t.get("line", {})]
    seen = [[t for t in curves if t["meta"]["model"] == n and "opacity" not in t] for n in range(3)]
    assert (len(curves), sorted(map(len, seen))) == (9, counts)
    if layout == "overlaid":  # The others are drawn for the group that the list ranks.
        (mean,) = seen[0]
        assert mean["y"][0] == pytest.approx(Y.mean() + 50)


def test_a_mistyped_formula_stays_to_be_corrected():
    app = page({"x": X, "y": Y}, ["line"])
    labelled(app.text_input, "Formula").set_value("a*(x")
    assert "Nothing closes" in run(app).error[0].value
    assert (labelled(app.text_input, "Formula").value, len(models(app))) == ("a*(x", 1)
    labelled(app.text_input, "Formula").set_value("Cubic")
    assert not run(app).error
    assert [model.text for model in models(app)] == ["line", "cubic"]


def test_the_answer_to_which_symbol_can_be_changed():
    app = page({"x": X, "y": Y}, ["k*t + c"])
    for symbol in "kt":
        next(pills for pills in app.pills if "Which symbol" in pills.label).set_value(symbol)
        results = rows(run(app))[0]["results"]
        assert app.session_state["session"].workspace.columns.symbols == (symbol,)
        assert results[0].startswith("slope")
        assert rows(app)[0]["spoken"].count(symbol) == 1


def test_settings_are_kept_only_if_they_make_sense():
    app = with_settings(page({"x": X, "y": Y}, ["exponential"]))
    for label, text in ("Fixed value of a", "2"), ("Lowest of b", "0,3"), ("Highest of b", "0.1"):
        labelled(app.text_input, label).set_value(text)
    assert "Correct its bounds" in press(app, "Apply").error[0].value
    labelled(app.text_input, "Highest of b").set_value("big")
    assert "not a number" in press(app, "Apply").error[0].value
    assert models(app) == (ModelSpec("exponential"),)
    labelled(app.text_input, "Highest of b").set_value("")
    assert not press(app, "Apply").error
    assert (models(app)[0].fixed, models(app)[0].bounds) == ({"a": 2}, {"b": (0.3, None)})
    assert "sits at its bound" in rows(app)[0]["doubts"][0]
    assert models(press(with_settings(app), "Clear")) == (ModelSpec("exponential"),)


def test_the_fit_on_log_y_goes_beside_the_fit_on_y():
    app = with_settings(page({"x": X, "y": Y}, ["exponential"]))
    app.checkbox[0].check()
    assert [row["title"] for row in rows(run(app))] == ["Exponential", "Exponential (log y)"]
    app.checkbox[0].uncheck()
    assert len(models(run(app))) == 1


def test_suggest_changes_nothing_until_a_fit_is_clicked():
    app = press(page({"x": X, "y": Y}, ["mean"]), "Suggest")
    first = next(button for button in app.button if "gallery" in (button.key or ""))
    assert (first.label, len(models(app))) == ("Exponential with offset", 1)
    first.click()
    assert [(m.text, m.slot) for m in models(run(app))] == [
        ("mean", 0),
        ("exponential with offset", 1),
    ]


def test_an_example_opens_on_three_models_and_offers_the_rest():
    app = start(example_workspace("ten-points"))
    assert [model.text for model in models(app)] == ["line", "quadratic", "cubic"]
    assert len(models(press(app, "Add all of this example's models"))) == 6


def test_hopeless_models_all_get_the_same_words_for_their_support():
    x = np.linspace(1, 9, 1000)
    app = page({"x": x, "y": x**2 + np.sin(x * 1e4) / 99}, ["quadratic", "line", "mean"])
    assert [row["share"] for row in rows(app)] == ["100%", "< 1%", "< 1%"]
