from pathlib import Path

import numpy as np
import pandas as pd
import pytest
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
    "extreme": (K * 1e140, Y * 1e-140),
    "many": (np.linspace(1, 9, 20_000), np.exp(np.linspace(0, 2, 20_000)).round(1)),
}
METHODS = {
    "By hand": "Score the line",
    "By calculus": "Read off the line",
    "By matrices": "Why software prefers QR",
    "By likelihood": "is the most likely",
}


def run(x, y, view, model=None, kind="none", first_sigma=0.1):
    frame = pd.DataFrame({"x": x, "y": y, "dy": np.linspace(first_sigma, 0.4, len(y))})
    columns = Columns("x", "y", uncertainties=(Uncertainty(kind, "dy", of="y"),))
    model = model or ModelSpec()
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


@pytest.mark.parametrize("model", ["exponential", "logistic", "polynomial 6", "mean"])
@pytest.mark.parametrize("name", TABLES)
def test_any_model_gets_its_working_or_a_reason(name, model):
    app, text = run(*TABLES[name], StepsView("By matrices", iteration=999), ModelSpec(model))
    assert app.error or "prefers QR" in text or "Share taken" in text


@pytest.mark.parametrize("method", METHODS)
def test_equal_x_values_are_explained(method):
    app, _ = run(0 * K, Y, StepsView(method))
    assert "values are equal" in app.error[0].value


def test_a_held_rate_leaves_a_linear_model():
    _, text = run(K, Y, StepsView("By matrices"), ModelSpec("exponential", fixed={"b": 0.3}))
    assert "Held" in text
    assert "prefers QR" in text


@pytest.mark.parametrize(("sigma", "said"), [(0.1, False), (1e-70, True)])
def test_working_that_cannot_be_checked_from_its_rounded_numbers_says_so(sigma, said):
    _, text = run(K, Y, StepsView("By calculus"), kind="sigma", first_sigma=sigma)
    assert ("no practical number of digits" in text) == said
