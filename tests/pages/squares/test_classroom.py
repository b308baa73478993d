"""The teacher's side of a class, with a real room and no browser."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from fitcore import FitError
from pages.ui.platform import rooms
from pages.ui.session import columns, sources, state
from pages.ui.squares import classroom
from pages.ui.squares.classroom import ClassCommand, run_class
from pages.ui.squares.worksheet import worksheet
from pages.ui.workspace import saved
from pages.ui.workspace.record import Columns, Data, Uncertainty, Workspace, row_ids

TABLE = {
    "x": [1.0, 2, 3, 4, 555],
    "y": [6.0, 5, 7, 10, 666],
    "dy": [0.77, 0.77, 0.77, 9, 9],
    "pupil": ["Anabel"] * 5,
}


class Teacher:
    def __init__(self):
        self.invitation = run_class(ClassCommand("start"))["room"]
        self.room = rooms.room_with_code(self.invitation["code"])

    def says(self, kind, **fields):
        return run_class(ClassCommand(kind, self.room.code, self.room.key, **fields))

    def gets(self, name, *values):
        self.room.receive(name, self.room.round, name, values)
        self.says("collect")


@pytest.fixture
def teacher(monkeypatch):
    roles = Columns("x", "y", uncertainties=(Uncertainty("sigma", "dy", of="y"),))
    work = Workspace(Data(pd.DataFrame(TABLE), "Test", "test"), roles, excluded=row_ids([4]))
    monkeypatch.setattr(st, "session_state", {"session": state.Session(work)})
    monkeypatch.setattr(classroom, "join_address", lambda code: (f"http://here/c/{code}", True))
    teacher = Teacher()
    yield teacher
    teacher.room.end()


def table():
    return state.get().data.frame.to_numpy().tolist()


def test_a_phone_gets_the_plotted_points_and_nothing_else(teacher):
    teacher.gets("Ana", 1, 4)
    view = teacher.room.student_view("Ana")
    scene = view["lesson"]["scene"]
    assert (scene["points"]["x"], scene["points"]["y"]) == ([1, 2, 3, 4], [6, 5, 7, 10])
    for secret in "Anabel", "0.77", "555", "666", "1.4", "4.2", teacher.room.key:
        assert secret not in json.dumps(view)


def test_lines_are_ranked_on_the_points_that_the_phones_had(teacher):
    for name, line in {"Ana": (1, 4), "Ben": (1.4, 3.5)}.items():
        teacher.gets(name, *line)
    columns.swap()
    teacher.says("reveal")
    view = teacher.room.student_view("Ana")
    assert view["result"] == {"total": 6, "rank": 2, "of": 2}
    assert view["answer"]["best"]["values"] == [1.4, 3.5]
    assert [each.rank for each in state.get().views.squares.rounds[0].received] == [2, 1]


def test_what_was_received_is_saved_and_outlasts_undo_but_is_in_no_link(teacher):
    columns.swap()
    teacher.gets("Ana", 1, 4)
    state.undo()
    assert state.undo_label() is None
    content = saved.to_file(state.get(), "squares")
    assert saved.from_file(content).workspace.views.squares.rounds[0].received[0].name == "Ana"
    assert teacher.room.key.encode() not in content
    assert (
        saved.from_link(saved.to_link(state.get(), "squares")).workspace.views.squares.rounds == ()
    )


def test_without_the_key_nothing_is_revealed_removed_or_ended(teacher):
    teacher.gets("Ana", 1, 4)
    for kind in "reveal", "remove", "round":
        with pytest.raises(FitError, match="has ended"):
            run_class(ClassCommand(kind, teacher.room.code, "another", student=1))
    run_class(ClassCommand("end", teacher.room.code, "another"))
    room = rooms.room_with_code(teacher.room.code)
    assert (room.revealed, room.round, len(room.entries())) == (False, 1, 1)


def test_points_under_new_names_start_a_table_and_each_student_has_one_row(teacher):
    teacher.says("round", mode="point", columns=("Span", "Height"))
    teacher.gets("Ana", 160, 158)
    teacher.gets("Ben", 170, 172)
    teacher.gets("Ana", 161, 159)
    assert table() == [[161, 159], [170, 172]]
    assert (state.get().columns.x, state.get().columns.y) == ("Span", "Height")
    teacher.says("remove", student=2)
    assert table() == [[161, 159]]
    for _ in range(4):
        state.undo()
    teacher.says("collect")
    assert state.get().data.frame.to_dict("list") == TABLE


def test_a_round_of_points_has_nothing_to_reveal(teacher):
    teacher.says("round", mode="point", columns=("x", "y"))
    with pytest.raises(FitError, match="no best line to reveal"):
        teacher.says("reveal")


def test_a_point_that_was_undone_never_takes_over_anothers_row(teacher):
    teacher.says("round", mode="point", columns=("x", "y"))
    teacher.gets("Ana", 1.1, 1)
    state.undo()
    teacher.gets("Ben", 3.9, 2)
    teacher.gets("Ana", 1.2, 3)
    assert [row[:3] for row in table()[5:]] == [[3.9, 2, 9], [1.2, 3, 0.77]]


def test_points_wait_while_other_data_are_open(teacher):
    teacher.says("round", mode="point", columns=("x", "y"))
    sources.open_example("ten-points")
    teacher.gets("Ana", 7, 8)
    assert len(table()) == 10
    state.undo()
    teacher.says("collect")
    assert table()[-1][:2] == [7, 8]


def test_a_round_that_cannot_be_asked_leaves_the_last_one_open(teacher):
    with pytest.raises(FitError, match="different names"):
        teacher.says("round", mode="point", columns=("Span", " Span"))
    many = pd.DataFrame({"x": np.arange(2002.0), "y": 1.0, "dy": 1.0})
    state.change("", data=replace(state.get().data, frame=many))
    with pytest.raises(FitError, match="at most 2,000 points"):
        teacher.says("round")
    with pytest.raises(FitError, match="at most 2,000 points"):
        worksheet(with_answer=True, question="")
    assert teacher.room.round == 1
