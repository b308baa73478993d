"""The page's own controls, without a browser."""

from pathlib import Path

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from pages.ui.session import sources, state
from tests.pages.shown import mounted

PAGE = str(Path(__file__).parents[3] / "pages/data.py")
# Each tool, with the label of one of its controls.
TABS = {
    "": "Swap rows and columns",
    "source": "Blank table",
    "range": "Keep only these",
    "columns": "It holds",
    "compute": "Use as",
    "groups": "Split by",
}


def page(monkeypatch, tab):
    """The page, on the session that the test has prepared."""
    state.set_at("views.data.tab", tab)
    app = AppTest.from_file(PAGE, default_timeout=120)
    app.session_state["session"] = state.session()
    monkeypatch.undo()
    return run(app)


def run(target):
    app = target.run()
    assert not app.exception
    return app


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def frame_of(app):
    return app.session_state["session"].workspace.data.frame


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "columns",
    [
        {"x": pd.Series(dtype=float), "y": pd.Series(dtype=float)},
        {"x": [1], "y": [float("nan")]},
        {"day": pd.to_datetime(["2024-01-01", "2024-01-03"]), "y": [1e15, 1e15]},
    ],
    ids=["blank", "half a row", "two dates"],
)
def test_every_tab_opens_on_awkward_data(table, monkeypatch, columns, tab):
    table(**columns)
    app = page(monkeypatch, tab)
    assert not app.error
    (editor,) = mounted(app, "data/main.js")
    assert [column["name"] for column in editor["page"]["columns"]] == list(columns)
    assert editor["page"]["total"] == len(columns["y"])
    assert TABS[tab] in {widget.label for widget in (*app.button, *app.selectbox)}


def test_overrides_read_the_file_again_and_can_be_dropped(session, monkeypatch):
    sources.open_file("lab.csv", "größe;y\n1;1,250\n2;2,500\n".encode())
    app = page(monkeypatch, "source")
    run(named(app.selectbox, "Decimal mark").set_value("."))
    assert frame_of(app)["y"].tolist() == [1250, 2500]
    run(named(app.selectbox, "Encoding").set_value("cp1252"))
    assert frame_of(app).to_dict("list") == {"grÃ¶ÃŸe": [1, 2], "y": [1250, 2500]}
    run(named(app.text_input, "Header row").set_value("99"))
    assert any("no numbers below line 99" in text.value for text in app.markdown)
    assert not app.warning
    run(named(app.button, "Guess again").click())
    assert frame_of(app).to_dict("list") == {"größe": [1, 2], "y": [1.25, 2.5]}


def test_the_separator_can_be_overridden(session, monkeypatch):
    sources.open_text("1,5 2\n2,5 3\n3,5 7\n")
    app = page(monkeypatch, "source")
    run(named(app.selectbox, "Separator").set_value(","))
    assert frame_of(app).iloc[:, 0].tolist() == [1, 2, 3]


def test_columns_are_added_and_deleted(table, monkeypatch):
    table(x=[1, 2], y=[3, 4])
    app = page(monkeypatch, "columns")
    for refused in False, True:
        named(app.text_input, "New column").set_value("when")
        run(named(app.button, "Add column").click())
        assert ["already a column named" in error.value for error in app.error] == [True] * refused
    run(named(app.selectbox, "It holds").set_value("date"))
    run(named(app.selectbox, "Column").set_value("x"))
    run(named(app.button, "Delete").click())
    assert {name: dtype.kind for name, dtype in frame_of(app).dtypes.items()} == {
        "y": "f",
        "when": "M",
    }


def test_rows_come_back_after_all_were_left_out(table, monkeypatch):
    table(x=[1, 2, 3], y=[3, 4, 6])
    app = page(monkeypatch, "range")
    named(app.text_input, "From").set_value("2")
    run(named(app.button, "Keep only these").click())
    assert app.session_state["session"].workspace.excluded.tolist() == [0]
    run(named(app.button, "Leave them out").click())
    assert "Every row is left out" in app.info[0].value
    run(named(app.button, "Bring all back (3)").click())
    assert not len(app.session_state["session"].workspace.excluded)
