"""The board's messages, and the page's replies, with no browser."""

from dataclasses import replace

import msgspec
import numpy as np
import pandas as pd
import pytest
import streamlit as st
from scipy.optimize import curve_fit
from streamlit.testing.v1 import AppTest

from pages.ui.platform.routes import BOARDS
from pages.ui.session import columns, edits, state
from pages.ui.squares.board_state import current_board, method_note
from pages.ui.squares.messages import BoardChange, BoardMessage, Reply
from pages.ui.squares.point_edits import PointEdit
from pages.ui.squares.questions import BoardEndpoint
from pages.ui.squares.scene import scene
from pages.ui.workspace.record import Columns, Data, ModelSpec, Uncertainty, Views, Workspace
from pages.ui.workspace.views.squares import PinnedGuess, SquaresView
from tests.browser.harness import ROOT

FOUR = {"x": [1.0, 2, 3, 4], "y": [6.0, 5, 7, 10]}


def session(table=FOUR, columns=None, model="line", **view):
    data = Data(pd.DataFrame(table), "Test", "test")
    views = Views(squares=SquaresView(**view))
    spec = model if isinstance(model, ModelSpec) else ModelSpec(model)
    return state.Session(Workspace(data, columns or Columns("x", "y"), models=(spec,), views=views))


@pytest.fixture
def start(monkeypatch):
    def start(*args, **view):
        monkeypatch.setattr(st, "session_state", {"session": session(*args, **view)})

    return start


def change(view=None, number=1, label="change it", **fields):
    """A change as the board would make it just now."""
    now = current_board().view
    return BoardChange(
        number, now.subject, now.form, label, msgspec.to_builtins(view or {}), **fields
    )


def send(*changes, reply=None):
    reply = reply or Reply()
    reply.receive(BoardMessage("board", current_board().key, changes))
    return reply


def say(view=None, **fields):
    return send(change(view, **fields)).outcomes[1]


def labels():
    return [entry.label for entry in state.session().history]


def ask(kind, endpoint=None, **question):
    endpoint = endpoint or BoardEndpoint(current_board())
    body = msgspec.json.encode({"kind": kind, "scene": current_board().key, **question})
    return msgspec.json.decode(BOARDS[endpoint.token].reply_to(body))


def test_the_lesson_survives_an_edit_and_a_renaming_but_not_other_data(start):
    start()
    say({"guess": (1, 2), "best": True, "mean": True}, edit=PointEdit("move", 0, 1.5, 8))
    edits.rename_column("x", "time")
    view = current_board().view
    assert (view.guess, view.best) == ((1, 2), True)
    late = change({"guess": (3, 4)}, edit=PointEdit("remove", 0))
    state.change("", data=replace(state.get().data, origin="other"))
    send(late)
    view = current_board().view
    assert (view.guess, view.best, view.mean) == ((), False, True)
    assert len(state.get().data.frame) == 4


def test_each_change_is_one_step_and_opening_a_tool_is_none(start):
    start()
    say({"toolbar": True, "tools": ("pins",)}, label="")
    say({"guess": (), "best": False}, label="reset the line")
    assert labels() == []
    send(change({"guess": (1, 2)}, 1, "move the line"), change({"mean": True}, 2, "show the mean"))
    say({"guess": (1, 2)}, edit=PointEdit("remove", 0))
    assert labels() == ["move the line", "show the mean", "remove a point"]
    for _ in range(3):
        say(history="undo")
    assert state.get().views.squares == SquaresView(toolbar=True, tools=("pins",))
    say(history="redo")
    assert current_board().view.guess == (1, 2)


def test_a_message_that_comes_again_never_overwrites_an_undo(start):
    start()
    moved = change({"guess": (1, 2)})
    reply = send(moved)
    state.undo()
    send(moved, change({"mean": True}, 2), reply=reply)
    assert (current_board().view.guess, current_board().view.mean, reply.done) == ((), True, 2)


def pin_a_line():
    pins = (PinnedGuess("Ours", current_board().view.form, (1, 2)),)
    say({"pins": pins, "guess": (1, 2), "best": True})
    return current_board().view


def test_the_line_and_the_curve_each_wait_for_their_turn(start):
    start(model="cubic")
    line = pin_a_line()
    say({"tools": ("model",)})
    assert current_board().view.guess == ()
    say({"guess": (1, 2, 3, 4)})
    say({"tools": ()})
    assert replace(current_board().view, aside=()) == line
    say({"guess": (5, 6)})
    say({"tools": ("model",)})
    assert current_board().view.guess == (1, 2, 3, 4)


def test_the_pins_return_after_a_swap_by_undo_or_by_another_swap(start):
    start()
    before = pin_a_line()
    columns.swap()
    say({"best": True})
    assert current_board().view.pins == ()
    columns.swap()
    assert current_board().view == before
    for _ in range(3):
        state.undo()
    assert current_board().view == before


def test_each_group_keeps_its_own_line_and_pins(start):
    start(FOUR | {"kind": list("aabb")}, Columns("x", "y", split="kind"))
    before = pin_a_line()
    columns.change("show b", shown="b")
    say({"guess": (7, 8)})
    assert current_board().view.pins == ()
    columns.change("show a", shown="a")
    assert replace(current_board().view, aside=()) == before


def test_any_model_keeps_its_settings_but_is_fitted_by_least_squares_on_y(start):
    start(model=ModelSpec("quadratic", fixed={"c": 0.0}), tools=("model",))
    x, y = np.array(FOUR["x"]), np.array(FOUR["y"])
    wanted = np.linalg.lstsq(np.c_[x**2, x], y)[0]
    assert current_board().manual.best.values[:2] == pytest.approx(wanted, rel=1e-3)
    assert method_note(current_board()) == ""

    start(model=ModelSpec("exponential", log_y=True), tools=("model",))
    wanted = curve_fit(lambda x, a, b: a * np.exp(b * x), x, y, (4, 0.2))[0]
    assert current_board().manual.best.values == pytest.approx(wanted, rel=1e-3)
    assert "least-squares fit on y" in method_note(current_board())


@pytest.mark.parametrize(("model", "degree"), [("line", 1), ("quadratic", 2)])
@pytest.mark.parametrize(
    "method",
    [
        {"robust": True},
        {"uncertainties": (Uncertainty("proportional", of="y"),)},
        {"uncertainties": (Uncertainty("sigma", "one", of="y"), Uncertainty("sigma", "x", of="x"))},
    ],
    ids=["outliers", "scatter", "errors in x"],
)
def test_the_board_keeps_to_least_squares_on_y_whatever_the_method(start, method, model, degree):
    x, y = np.arange(1.0, 10), np.array([2.1, 2.9, 4.2, 5.8, 30, 9.9, 12.2, 15.1, 17.9])
    start({"x": x, "y": y, "one": 1.0}, Columns("x", "y", **method), model, tools=("model",))
    best, (wanted, [sse], *_) = current_board().manual.best, np.polyfit(x, y, degree, full=True)
    assert (*best.values, best.cost) == pytest.approx((*wanted, sse), rel=1e-3)
    assert "least-squares fit on y" in method_note(current_board())


def test_a_descent_that_converges_ends_on_the_best_line(start):
    start()
    path = ask("descent", start=(0, 7), rate=0.15)
    assert path["outcome"] == "converged"
    assert path["steps"][-1] == [1.4, 3.5]
    assert path["steps"][-2] == pytest.approx((1.4, 3.5), abs=2e-4)


@pytest.mark.parametrize(("model", "degree"), [("line", 1), ("quadratic", 2)])
def test_a_drag_is_refitted_and_leaves_the_table_alone(start, model, degree):
    start(model=model, tools=("model",))
    best = ask("refit", row=3, x=5, y=0)["best"]
    assert best["values"] == pytest.approx(np.polyfit([1, 2, 3, 5], [6, 5, 7, 0], degree), rel=1e-3)
    assert state.get().data.frame.to_dict("list") == FOUR


def test_only_its_own_board_gets_a_visitors_refit_and_only_while_the_session_lasts(start):
    start()
    own, drag = BoardEndpoint(current_board()), {"row": 3, "x": 5, "y": 0}
    assert ask("refit", own, **drag)["best"]
    assert ask("refit", BoardEndpoint(), **drag) is None
    assert ask("refit", own, scene="another", **drag) is None
    assert own.reply_to(b"{") == b"null"
    token = own.token
    del own
    assert token not in BOARDS


def test_a_new_point_takes_the_nearest_error_bar(start):
    start(
        FOUR | {"dy": [1, 2, 3, 4.0]},
        Columns("x", "y", uncertainties=(Uncertainty("sigma", "dy", of="y"),)),
    )
    row = say(edit=PointEdit("add", x=2.9, y=1))["row"]
    assert state.get().data.frame.loc[row].tolist() == [2.9, 1, 3]


def test_an_edit_goes_to_the_series_that_is_shown(start):
    start(FOUR | {"z": [0.0, 1, 2, 3]}, Columns("x", "y", more_y=("z",), shown="z"))
    say(edit=PointEdit("move", 0, 1, 9))
    assert state.get().data.frame.loc[0].tolist() == [1, 6, 9]
    start(FOUR | {"kind": list("aabb")}, Columns("x", "y", split="kind", shown="b"))
    row = say(edit=PointEdit("add", x=1, y=9))["row"]
    assert state.get().data.frame.loc[row].tolist() == [1, 9, "b"]


def test_the_line_holds_still_when_the_earliest_date_moves(start):
    start({"x": pd.date_range("2020-01-10", periods=4), "y": FOUR["y"]})
    say({"guess": (2, 5), "marker": 1})
    say(edit=PointEdit("move", 0, -3, 6))
    assert state.get().data.frame["x"][0] == pd.Timestamp("2020-01-07")
    assert (current_board().view.guess, current_board().view.marker) == ((2, -1), 4)
    say(history="undo")
    assert (current_board().view.guess, current_board().view.marker) == ((2, 5), 1)


@pytest.mark.parametrize(
    ("table", "columns", "edit", "words"),
    [
        ({"x": [1.0], "y": [2.0]}, None, PointEdit("remove", 0), "last point"),
        (FOUR, Columns(None, "y"), PointEdit("move", 0, 1, 1), "row number"),
        (FOUR, None, PointEdit("move", 0, 1e149, 1), "too extreme"),
        (FOUR, None, PointEdit("move", 99, 1, 1), "no longer"),
    ],
)
def test_a_refused_edit_changes_nothing(start, table, columns, edit, words):
    start(table, columns)
    assert words in say(edit=edit)["refusal"]
    assert state.get().data.frame.to_dict("list") == table


def test_rows_left_out_are_drawn_apart(start):
    start()
    edits.exclude([1])
    drawn = scene(current_board())
    assert (drawn["count"], drawn["excluded"]["y"].tolist()) == (3, [5])


def test_a_large_table_is_sampled_but_scored_in_full(start):
    x = np.linspace(0, 1, 50_000)
    start({"x": x, "y": np.sin(9 * x)}, tools=("why",), measure="absolute")
    drawn = scene(current_board())
    assert len(drawn["points"]["x"]) <= 2000 < drawn["count"]
    assert ask("totals", guesses=[(1, 0)]) == pytest.approx([np.abs(np.sin(9 * x) - x).sum()])


def test_a_question_that_does_not_suit_the_formula_gets_no_answer(start):
    start(model="quadratic", tools=("model",))
    assert ask("totals", guesses=[(1, 0)]) is None
    assert ask("descent", start=(0, 7), rate=0.15) is None


def test_a_rate_that_is_out_of_bounds_cannot_be_linked():
    with pytest.raises(msgspec.ValidationError, match="rate"):
        msgspec.convert({"rate": -1}, SquaresView)


@pytest.mark.parametrize(
    ("table", "model", "words"),
    [
        (FOUR, "polynomial 9", "the board shows a line"),
        (FOUR, "a*(", "the board shows a line"),
        ({"x": [np.nan], "y": [1.0]}, "line", "no points"),
    ],
)
def test_the_page_says_what_is_wrong(table, model, words):
    page = AppTest.from_file(ROOT / "pages" / "squares.py", default_timeout=60)
    page.session_state["session"] = session(table, model=model, tools=("model",))
    page.run()
    assert not page.exception
    assert words in page.error[0].value


def test_only_whole_powers_are_raised_in_the_equation(start):
    start(tools=("model",), model="a*x^2 + b*x^2.5")
    pieces = scene(current_board())["formula"]["pieces"]
    assert "".join(map(str, pieces)) == "y = 0*x² + 1*x^2.5"
