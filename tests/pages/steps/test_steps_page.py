from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import curve_fit
from streamlit.testing.v1 import AppTest

from pages.ui.session import state
from pages.ui.workspace.record import Columns, Data, ModelSpec, Uncertainty, Views, Workspace
from pages.ui.workspace.views.steps import StepsView

PAGE = Path(__file__).parents[3] / "pages/steps.py"
K = np.arange(1.0, 8)
Y = np.array([1.2, 2.3, 2.9, 4.4, 6.1, 8.8, 12.3])
TABLES = {
    "two points": (K[:2], Y[:2]),
    "constant y": (K, 0 * Y + 3),
    "zeros": (K, 0 * Y),
    "dates": (pd.date_range("2020-01-01", periods=7), Y),
    "tiny": (K * 1e-9, Y * 1e-9),
    "1e15": (K + 1e15, Y + 1e15),
    "late": (K + 1e15, Y),
    "extreme": (K * 1e140, Y * 1e-140),
    "many": (np.linspace(1, 9, 20_000), np.exp(np.linspace(0, 2, 20_000)).round(1)),
}
METHODS = {
    "hand": "Judge the line",
    "calculus": "Read off the line",
    "matrices": "Why software prefers QR",
    "likelihood": "is the most likely",
}


def run(x, y, view, model=None, kind="none", first_sigma=0.1):
    frame = pd.DataFrame({"x": x, "y": y, "dy": np.linspace(first_sigma, 0.4, len(y))})
    columns = Columns("x", "y", uncertainties=(Uncertainty(kind, "dy", of="y"),))
    return show(frame, columns, view, model or ModelSpec())


def show(frame, columns, view, model):
    workspace = Workspace(Data(frame, "Test"), columns, models=(model,), views=Views(steps=view))
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.Session(workspace)
    assert not app.run().exception
    return app, " ".join(part.value for part in (*app.markdown, *app.caption))


@pytest.mark.parametrize("kind", ["none", "sigma", "weights"])
@pytest.mark.parametrize("name", TABLES)
def test_awkward_data_are_worked_to_the_end(name, kind):
    for method, ending in METHODS.items():
        app, text = run(*TABLES[name], StepsView(method, turn=1.5), kind=kind)
        assert not app.error
        assert ending in text
        assert "NaN" not in text
        assert "Infinity" not in text


@pytest.mark.parametrize("kind", ["none", "sigma", "weights"])
@pytest.mark.parametrize("method", ["hand", "calculus", "matrices"])
def test_the_slope_shown_is_numpys_with_the_same_weights(method, kind):
    dy = np.linspace(0.1, 0.4, len(Y))
    roots = {"none": None, "sigma": 1 / dy, "weights": np.sqrt(dy)}[kind]
    _, text = run(K, Y, StepsView(method), ModelSpec("line"), kind)
    assert f"{np.polyfit(K, Y, 1, w=roots)[0]:.6g}" in text


@pytest.mark.parametrize(
    ("model", "ending"),
    [
        ("exponential", "this is the best fit"),
        ("polynomial 4", "prefers QR"),
        ("mean", "prefers QR"),
    ],
)
@pytest.mark.parametrize("name", ["dates", "tiny", "late", "many"])
def test_any_model_is_worked_to_the_end(name, model, ending):
    _, text = run(*TABLES[name], StepsView("matrices", iteration=999), ModelSpec(model))
    assert ending in text


def test_a_model_that_the_points_cannot_settle_gets_the_reason():
    app, _ = run(*TABLES["two points"], StepsView("matrices"), ModelSpec("logistic"))
    assert "only 2 points" in app.error[0].value
    app, _ = run(K, Y, StepsView("matrices"), ModelSpec("a*x + b*x"))
    assert "cannot tell a and b apart" in app.info[0].value


@pytest.mark.parametrize("method", METHODS)
def test_equal_x_values_are_explained(method):
    app, _ = run(0 * K, Y, StepsView(method))
    assert "values are equal" in app.error[0].value


def test_a_held_rate_leaves_a_linear_model():
    _, text = run(K, Y, StepsView("matrices"), ModelSpec("exponential", fixed={"b": 0.3}))
    assert "Fixed, and so not worked out" in text
    assert "prefers QR" in text


@pytest.mark.parametrize("method", METHODS)
def test_extreme_weights_get_a_notice(method):
    app, text = run(K, Y, StepsView(method), kind="sigma", first_sigma=1e-9)
    assert "millions of times the weight" in app.info[0].value
    assert METHODS[method] not in text


def test_a_model_fitted_by_another_method_is_worked_plainly_and_says_so():
    app, text = run(K, Y, StepsView("matrices"), ModelSpec("exponential", log_y=True))
    assert "logarithm of y. This working is for plain least squares" in app.info[0].value
    plain = curve_fit(lambda x, a, b: a * np.exp(b * x), K, Y, [1, 0.3])[0]
    assert f"{plain[1]:.4f}"[:-1] in text


def test_a_line_with_a_fixed_intercept_is_worked_freely_and_says_so():
    app, text = run(K, Y, StepsView("hand"), ModelSpec("line", fixed={"b": 0}))
    assert "fix or bound" in app.info[0].value
    assert f"= {np.polyfit(K, Y, 1)[0]:.6g}$" in text


COUNTS = np.array([3.0, 7, 8, 15, 14, 40, 23, 24])
LAB = pd.DataFrame({"x": np.arange(1.0, 9), "y": COUNTS, "dx": np.linspace(0.1, 2, 8)})
LAB = LAB.assign(dy=1.0, run=["A", "B"] * 4)
BOTH = (Uncertainty("sigma", "dy", of="y"), Uncertainty("sigma", "dx", of="x"))


@pytest.mark.parametrize("method", ["hand", "calculus", "matrices"])
@pytest.mark.parametrize(
    ("roles", "words"),
    [
        ({"uncertainties": BOTH}, "the uncertainty in x"),
        ({"uncertainties": (Uncertainty("count", of="y"),)}, "treat y as counts"),
        ({"uncertainties": (Uncertainty("proportional", of="y"),)}, "scatter grow with y"),
        ({"robust": True}, "a robust fit"),
    ],
)
def test_under_each_other_method_the_line_is_worked_plainly_and_says_so(roles, words, method):
    app, text = show(LAB, Columns("x", "y", **roles), StepsView(method), ModelSpec("line"))
    (notice,) = app.info
    assert words in notice.value
    assert f"{np.polyfit(LAB['x'], COUNTS, 1)[0]:.6g}" in text


@pytest.mark.parametrize("shared", [(), ("a",)])
def test_one_group_is_worked_alone_and_named(shared):
    columns = Columns("x", "y", split="run", shown="B")
    app, text = show(LAB, columns, StepsView("hand"), ModelSpec("line", shared=shared))
    assert "Only the group B is worked out." in text
    assert ["share parameters" in notice.value for notice in app.info] == [True] * len(shared)
    assert f"= {np.polyfit(LAB['x'][1::2], COUNTS[1::2], 1)[0]:.6g}$" in text


@pytest.mark.parametrize(
    ("model", "x", "y"), [("T = 2*pi*sqrt(L/g)", "L", "T"), ("quadratic", "x", "y")]
)
def test_the_variables_are_explained_as_the_equation_writes_them(model, x, y):
    frame = pd.DataFrame({"L (m)": K, "Period (s)": Y})
    _, text = show(frame, Columns("L (m)", "Period (s)"), StepsView("matrices"), ModelSpec(model))
    assert f"{x} is L (m). {y} is Period (s)." in text.replace("\\", "")
