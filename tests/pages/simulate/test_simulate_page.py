import re
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from fitcore.fitting import MENU, Family
from fitcore.simulation import PRESETS
from pages.ui.session import state
from pages.ui.workspace.record import Columns, Data, Views, Workspace
from pages.ui.workspace.views.simulate import Part, SimulateView
from tests.pages.shown import figures

PAGE = Path(__file__).parents[3] / "pages/simulate.py"
TITLES = ["A noisy line", "1 + 10x", "1 + 0.1x + 10x^2", "A wave", "A decay", "An enzyme's rate"]

TRACES = {
    "sample": ["Sample", "Fit", "True curve"],
    "repeats": ["Fitted curves", "True curve", "Holds the true value", "Misses it", "Estimates"],
    "overfitting": [
        "New points",
        "Sample",
        "Degree 1",
        "True curve",
        "On the sample",
        "On new points",
    ],
}


def run(**settings):
    x = np.linspace(0, 50, 200)
    five_peaks = sum(np.exp(-((x - place) ** 2)) for place in range(5, 50, 10))
    data = Data(pd.DataFrame({"x": x, "y": five_peaks + 0.01 * np.cos(x * x)}), "Test")
    views = Views(simulate=SimulateView(repeats=50, **settings))
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.Session(Workspace(data, Columns("x", "y"), views=views))
    assert not app.run().exception
    return app


@pytest.mark.parametrize("part", get_args(Part))
@pytest.mark.parametrize(("name", "title"), list(zip(PRESETS, TITLES, strict=True)))
def test_every_preset_runs(name, title, part):
    app = run(part=part, **PRESETS[name]._asdict())
    assert app.selectbox[-1].value == title
    drawn = [trace["name"] for figure in figures(app) for trace in figure["data"]]
    assert drawn == TRACES[part]
    assert not app.error
    assert not app.warning


# The settings, and the words of the refusal on each tab in turn, where there is one.
ODD = [
    ({"formula": "(("}, ["formula ends"] * 3),
    ({"formula": "2 + 3x", "values": {}}, [None] * 3),
    ({"formula": "7", "noise": 0.0}, [None, "Add some noise", None]),
    ({"formula": "a/(x - 5.01)", "subtract": True}, [None] * 3),
    ({"formula": "a*exp(b*x)", "low": 2000.0, "high": 2001.0, "values": {"b": 0.0}}, [None] * 3),
    ({"formula": "gaussian", "noise": 100.0, "points": 5, "subtract": True}, [None] * 3),
    ({"formula": "a*b*x"}, [None, "no estimates", None]),
    ({"low": 5.0, "high": -5.0}, ["larger than the start.$"] * 3),
    ({"low": 1e15, "high": 1e15 + 0.125}, [None] * 3),
    ({"low": -1e308, "high": 1e308}, ["too large"] * 3),
    ({"points": 2, "degree": 15, "parameter": "gone"}, [None, "Add points", None]),
    ({"points": 10_000, "noise": 1e-300}, [None, "Add some noise", None]),
    ({"noise": 1e-9}, [None] * 3),
    ({"noise": 1e308}, ["too extreme|infinite"] * 3),
    ({"values": {"a": 1e308, "b": 1e308}}, ["not a finite number"] * 3),
]


@pytest.mark.parametrize(("settings", "refusals"), ODD, ids=[str(own) for own, _ in ODD])
def test_odd_settings_give_a_chart_or_the_reason(settings, refusals):
    for part, refusal in zip(get_args(Part), refusals, strict=True):
        app = run(part=part, **settings)
        errors = " ".join(error.value for error in app.error)
        assert re.search(refusal, errors) if refusal else (errors, bool(figures(app))) == ("", True)


def box(app, label):
    return next(own for own in app.text_input if own.label == label)


def test_it_opens_on_a_noisy_line_with_a_slope_and_an_intercept():
    app = run()
    assert app.selectbox[-1].value == "A noisy line"
    assert [box(app, label).value for label in ("Intercept a", "Slope b")] == ["2", "0.8"]
    assert box(run(formula="line"), "Slope a").value == "2"


def test_choosing_a_preset_again_restores_it():
    app = run()
    box(app, "Noise").set_value("0,02").run()
    assert app.session_state["session"].workspace.views.simulate.noise == 0.02
    assert app.selectbox[-1].value == "Your own"
    app.selectbox[-1].set_value("A noisy line").run()
    assert box(app, "Noise").value == "1.5"


def test_with_no_noise_nothing_is_said_to_follow_it():
    app = run(part="overfitting", noise=0.0, degree=5)
    (verdict,) = (text.value for text in app.markdown if "At degree 5" in text.value)
    assert verdict.endswith("Degree 1 does at least as well on new points.")


def test_a_refused_formula_stays_until_other_work_is_opened():
    app = run()
    app.text_input[0].set_value("a*(").run()
    assert app.run().error
    assert app.text_input[0].value == "a*("
    app.session_state["session"] = run(formula="a*x^2").session_state["session"]
    assert not app.run().error
    assert app.text_input[0].value == "a*x^2"


def test_peaks_start_at_their_usual_count_whatever_the_visitors_data():
    peaks = next(each for each in MENU if isinstance(each, Family) and each.peaks)
    app = run()
    picker = app.selectbox[-1]
    picker.set_value(next(own for own in picker.options if own.startswith(peaks.title))).run()
    view = app.session_state["session"].workspace.views.simulate
    assert sum(name.startswith("mu") for name in view.values) == peaks.usual != 5
    assert view.points == 5 * len(view.values)
    assert not app.error
