from pathlib import Path
from typing import get_args

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from fitcore.simulation import PRESETS
from pages.ui.session import state
from pages.ui.workspace.record import Columns, Data, Views, Workspace
from pages.ui.workspace.views.simulate import Part, SimulateView
from tests.pages.shown import figures

PAGE = Path(__file__).parents[3] / "pages/simulate.py"


def run(**settings):
    data = Data(pd.DataFrame({"x": [1.0, 2], "y": [3.0, 4]}), "Test")
    views = Views(simulate=SimulateView(repeats=50, **settings))
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.Session(Workspace(data, Columns("x", "y"), views=views))
    assert not app.run().exception
    return app


@pytest.mark.parametrize("part", get_args(Part))
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_runs(name, part):
    app = run(part=part, **PRESETS[name]._asdict())
    assert app.selectbox[0].value == name
    assert figures(app)
    assert not app.error
    assert not app.warning


@pytest.mark.parametrize("part", get_args(Part))
@pytest.mark.parametrize(
    "settings",
    [
        {"formula": "(("},
        {"formula": "2 + 3x", "values": {}},
        {"formula": "7", "noise": 0.0},
        {"formula": "a/(x - 5.01)", "subtract": True},
        {"formula": "a*exp(b*x)", "low": 2000.0, "high": 2001.0, "values": {"b": 0.0}},
        {"formula": "gaussian", "noise": 100.0, "points": 5, "subtract": True},
        {"formula": "a*b*x"},
        {"low": 5.0, "high": -5.0},
        {"low": 1e15, "high": 1e15 + 0.125},
        {"low": -1e308, "high": 1e308},
        {"points": 2, "degree": 15, "parameter": "gone"},
        {"points": 10_000, "noise": 1e-300},
        {"noise": 1e-12},
        {"noise": 1e308},
        {"values": {"a": 1e308, "b": 1e308}},
    ],
    ids=str,
)
def test_odd_settings_give_a_chart_or_a_reason(settings, part):
    app = run(part=part, **settings)
    assert app.error or figures(app)


def test_a_refused_formula_stays_until_other_work_is_opened():
    app = run()
    app.text_input[0].set_value("a*(").run()
    assert app.run().error
    assert app.text_input[0].value == "a*("
    app.session_state["session"] = run(formula="a*x^2").session_state["session"]
    assert not app.run().error
    assert app.text_input[0].value == "a*x^2"
