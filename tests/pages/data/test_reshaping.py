"""Changing a column's type, turning a table, and what the visitor's language changes."""

from types import SimpleNamespace

import pandas as pd
import pytest
import streamlit as st

import fitcore as fc
from fitcore.examples import EXAMPLES
from pages.ui.data import cells, columns
from pages.ui.session import edits, sources, state
from pages.ui.session.fits import try_fit
from pages.ui.session.series import current_series
from pages.ui.workspace import saved


def contents():
    return state.get().data.frame.to_dict("list")


@pytest.mark.parametrize(
    ("values", "kind", "shown", "note"),
    [
        (["5 µM", "control", "10 µM"], "number", ["5", "", "10"], "empty on row 2"),
        (["0,5", "1,250", None], "number", ["0.5", "1.25", ""], ""),
        ([1.0, 2.5, None], "text", ["1", "2.5", ""], ""),
        ([2001, 20240318, 7], "date", ["2001-01-01", "2024-03-18", ""], "empty on row 3"),
        (pd.to_datetime(["2024-03-01", "2024-02-28", None]), "number", ["2", "0", ""], "since"),
    ],
)
def test_a_column_changes_its_type_and_says_what_was_lost(table, values, kind, shown, note):
    table(c=values, y=[1, 2, 3])
    columns.change_kind("c", kind)
    data = state.get().data
    assert (cells.kind_of(data.frame["c"]), cells.as_texts(data.frame["c"])) == (kind, shown)
    assert note in " ".join(map(str, data.notes))


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [("c", "number", "not hold numbers"), ("c", "date", "not hold dates"), ("y", "text", "needs")],
)
def test_a_type_that_makes_no_sense_is_refused(table, name, kind, words):
    table(c=["A1", "B2"], y=[1, 2])
    with pytest.raises(fc.FitError, match=words):
        columns.change_kind(name, kind)
    assert contents() == {"c": ["A1", "B2"], "y": [1, 2]}


@pytest.mark.parametrize("edited", [False, True])
def test_a_table_is_turned_and_turned_back(session, edited):
    sources.open_file("lab.csv", b"who,a,b\nload,1,2\nstretch,3,5\nheat,7,9\n")
    if edited:
        edits.edit_table(cells={0: {"a": 1.234}})
    before = contents()
    sources.transpose()
    assert contents()["load"] == [1.234 if edited else 1, 2]
    assert contents()["heat"] == [7, 9]
    sources.transpose()
    assert contents() == before


@pytest.mark.parametrize("text", ["x,1,2,3,4\ny,6,5,7,10", "x = [1, 2, 3, 4]\ny = [6, 5, 7, 10]"])
def test_a_table_that_came_in_rows_is_turned_too(session, text):
    sources.open_text(text)
    sources.transpose()
    assert len(state.get().data.frame) <= 2
    sources.transpose()
    assert contents() == {"x": [1, 2, 3, 4], "y": [6, 5, 7, 10]}


@pytest.mark.parametrize(
    ("accepted", "big5"),
    [("zh-TW,zh;q=0.9", True), ("en,zh-Hant", True), ("zh-CN,zh-TW", False), ("de", False)],
)
def test_big5_is_guessed_only_for_a_browser_that_prefers_it(session, monkeypatch, accepted, big5):
    monkeypatch.setattr(st, "context", SimpleNamespace(headers={"accept-language": accepted}))
    sources.open_file("lab.csv", "t,時間與溫度\r\n1,2.5\r\n2,3.5\r\n".encode("big5"))
    assert ("時間與溫度" in contents()) == big5


def sums():
    return [try_fit(model, current_series()).sse for model in state.get().models]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_the_same_in_chinese_and_its_link_opens_in_either_language(session, name):
    sources.open_example(name)
    english, expected = state.get(), sums()
    with fc.language("zh_Hans"):
        sources.open_example(name)
        chinese = state.get()
        assert sums() == pytest.approx(expected)
        reopened = saved.from_link(saved.to_link(english, "data")).workspace
    words = set(chinese.column_names) & set(english.column_names)
    assert all(len(word.split()[0]) <= 3 for word in words)
    for was, now in (
        (english, reopened),
        (chinese, saved.from_link(saved.to_link(chinese, "data")).workspace),
    ):
        assert (now.digest, now.models, now.data.example) == (was.digest, was.models, name)
