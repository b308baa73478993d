"""The editor's changes reach the right cell, once."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pages.ui.data import columns, window
from pages.ui.data.changes import Change, Ledger, Message
from pages.ui.data.writing import MAX_PASTED
from pages.ui.session import edits, sources, state

numbers = itertools.count(1)


def change(kind, row=0, column=0, text=""):
    data = state.get().data
    return Change(next(numbers), kind, data.origin, row, column, data.frame.columns[column], text)


def send(*changes, ledger=None):
    ledger = ledger or Ledger()
    ledger.receive(Message("editor", changes))
    return ledger


def texts():
    return [column["texts"] for column in window.describe()["columns"]]


@pytest.mark.parametrize("seed", range(5))
def test_changes_sent_again_and_again_are_made_once_and_in_order(table, seed):
    table(x=range(6), y=range(6))
    chance, ledger, changes = random.Random(seed), Ledger(), []
    expected = {row: [str(row)] * 2 for row in range(6)}
    for step in range(40):
        row = chance.choice([*expected, -step - 1, -step - 1])
        if row in expected and chance.random() < 0.3:
            changes.append(change("delete", row))
            del expected[row]
        else:
            column = chance.randrange(2)
            changes.append(change("write", row, column, str(100 + step)))
            expected.setdefault(row, ["", ""])[column] = str(100 + step)
        if chance.random() < 0.4:
            send(*changes, ledger=ledger)
    assert not send(*changes, ledger=ledger).refusals
    assert list(map(list, zip(*texts(), strict=True))) == list(expected.values())


def test_a_change_to_a_table_row_or_column_that_is_gone_is_refused(table):
    table(x=[1, 2], y=[3, 4])
    for_old_table = change("write", 0, 1, "9")
    table(w=[0, 0], x=[5, 6], y=[7, 8])
    for_old_row, for_old_column = change("write", 1, 0, "9"), change("write", 0, 1, "9")
    edits.edit_table(deleted=[1])
    ledger = send(for_old_table, for_old_row)
    columns.delete_column("w")
    assert len(send(for_old_column, ledger=ledger).refusals) == 3
    assert texts() == [["5"], ["7"]]


def test_an_edit_follows_its_column_through_renamings(table):
    table(a=[1, 2], b=[3, 4])
    send(change("rename", 0, 0, "c"), change("rename", 0, 1, "a"), change("write", 0, 0, "9"))
    assert state.get().data.frame.to_dict("list") == {"c": [9, 2], "a": [3, 4]}


def test_every_float_is_shown_as_a_text_that_reads_back_exactly(table):
    chance = np.random.default_rng(1)
    values = chance.normal(size=60) * 10.0 ** chance.integers(-300, 300, 60)
    values = [*values, 1e-9, 1e15 + 0.125, 1e22, 1.25, 1250.0, 1.234, 20240301.0, 5e-324]
    table(x=values, y=np.zeros(len(values)))
    assert not send(*(change("write", i, 1, text) for i, text in enumerate(texts()[0]))).refusals
    assert state.get().data.frame["y"].tolist() == values


def test_dates_times_and_text_read_back_as_shown(table):
    times = pd.to_datetime(["2024-03-04 05:06:07.250", "1969-12-31", None], format="mixed")
    words = ["007", "=1+1", "<b>"]
    table(a=times, b=times[::-1], c=words, d=words[::-1], y=[1, 2, 3])
    shown = texts()
    for column in 0, 2:
        send(*(change("write", i, column + 1, text) for i, text in enumerate(shown[column])))
    frame = state.get().data.frame
    assert frame["b"].equals(frame["a"])
    assert frame["d"].tolist() == words


@pytest.mark.parametrize(
    ("typed", "shown"), [("1,250", "1.25"), ("1.250", "1.25"), ("−0,435", "-0.435"), (" ", "")]
)
def test_typing_in_a_file_of_decimal_commas(session, typed, shown):
    sources.open_file("lab.csv", b"x;y\n1,5;2,5\n2,5;3,75\n")
    assert not send(change("write", 0, 1, typed)).refusals
    assert texts()[1] == [shown, "3.75"]


def test_a_typed_date_follows_the_order_of_the_file(session):
    sources.open_file("log.csv", b"day,y\n30/01/2024,1\n31/01/2024,2\n")
    send(change("write", -1, 0, "02/03/2024"))
    assert texts()[0] == ["2024-01-30", "2024-01-31", "2024-03-02"]


def test_a_new_row_is_kept_when_its_first_text_is_refused(session):
    columns.start_blank()
    ledger = send(change("write", -1, 0, "one"), change("write", -1, 1, "2"))
    assert ["not a number" in reason for reason in ledger.refusals.values()] == [True]
    assert texts() == [[""], ["2"]]


def test_an_empty_column_takes_dates(session):
    columns.start_blank()
    send(change("paste", -1, 0, "2024-03-01\t5\r\n2024-03-02\t6"))
    assert texts() == [["2024-03-01", "2024-03-02"], ["5", "6"]]
    assert state.get().columns.x == "x"


@pytest.mark.parametrize("text", ["1\t2\nthree\t4", "1\t2\t3", "1\n" * (MAX_PASTED + 1)])
def test_a_paste_that_cannot_be_made_changes_nothing(table, text):
    table(x=[7, 8], y=[9, 10])
    assert send(change("paste", 1, 0, text)).refusals
    assert texts() == [["7", "8"], ["9", "10"]]


def test_a_paste_is_one_step_to_undo(table):
    table(x=[7, 8], y=[9, 10])
    send(change("paste", 1, 0, "1\t2\n3\t4"))
    assert texts() == [["7", "1", "3"], ["9", "2", "4"]]
    send(change("undo"))
    assert texts() == [["7", "8"], ["9", "10"]]


def test_a_million_rows_travel_a_page_at_a_time(table):
    table(x=np.arange(1e6), y=np.zeros(1_000_000))
    send(change("show", 654_300), change("delete", 654_300), change("write", 654_302, 1, "5"))
    x, y = texts()
    assert (len(x), x[:2], y[:2]) == (100, ["654301", "654302"], ["0", "5"])
    send(change("write", -1, 0, "-1"))
    assert texts()[0][-2:] == ["999999", "-1"]
    table(x=np.arange(500), y=np.arange(500))
    assert window.top() == 0


@pytest.mark.parametrize(("top", "shown"), [(-5, 0), (10**30, 400)])
def test_a_link_may_name_any_row(table, top, shown):
    table(x=np.arange(500), y=np.arange(500))
    state.set_view(replace(state.get().views.data, top=top, origin=state.get().data.origin))
    assert window.describe()["top"] == shown


def test_a_cell_is_read_in_the_light_of_its_column(table):
    table(x=[900, 1100, 0], y=[np.nan] * 3)
    down = [change("write", row, 1, text) for row, text in enumerate(["0,897", "1,269", "1,79"])]
    assert not send(*down, change("write", 2, 0, "1,269")).refusals
    assert texts() == [["900", "1100", "1269"], ["0.897", "1.269", "1.79"]]


def test_a_doubtful_cell_in_an_empty_column_is_refused(table):
    table(x=[1], y=[np.nan])
    [reason] = send(change("write", 0, 1, "1,269")).refusals.values()
    assert "could be 1.269 or 1269" in reason


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("1,6\n2,5", 0, {"a": [1, 2], "b": [6, 5]}),
        ("1,6\n2,5", 1, {"a": [7, 8], "b": [1.6, 2.5]}),
        ("1.5\n2.5", 0, {"a": [1.5, 2.5], "b": [9, 10]}),
        ("(1, 6) (2, 5)", 0, {"a": [1, 2], "b": [6, 5]}),
        ("t\tv\n1\t0,5\n2\t1,250", 0, {"t": [1, 2], "v": [0.5, 1.25]}),
        ("v\n0,897\n1,269", 1, {"a": [7, 8], "v": [0.897, 1.269]}),
        ("1 s\t5 mV\n2 s\t6 mV", 0, {"a": [1, 2], "b": [5, 6]}),
    ],
)
def test_a_paste_is_read_as_the_sidebar_would_read_it(table, text, column, expected):
    table(a=[7, 8], b=[9, 10])
    assert not send(change("paste", 0, column, text)).refusals
    assert state.get().data.frame.to_dict("list") == expected
    state.undo()
    assert state.get().data.frame.to_dict("list") == {"a": [7, 8], "b": [9, 10]}


def test_names_pasted_below_the_top_rename_nothing(table):
    table(a=[7], b=[9])
    send(change("paste", -1, 0, "t\tv\n1\t2\n3\t4"))
    assert state.get().data.frame.to_dict("list") == {"a": [7, 1, 3], "b": [9, 2, 4]}


@pytest.mark.parametrize(("text", "first"), [("t\tv", 7), ("t\tv\n1\t2", 1)])
def test_a_paste_into_a_name_starts_at_the_top(table, text, first):
    table(a=[7, 8], b=[9, 10])
    assert not send(change("head", 0, 0, text)).refusals
    assert list(state.get().data.frame) == ["t", "v"]
    assert state.get().data.frame["t"].tolist() == [first, 8]


def test_a_blank_table_takes_a_whole_table_of_any_width(session):
    columns.start_blank()
    send(change("paste", -1, 0, "Run 4\nt;v;who\n1;2,5;a\n2;3,5;b"))
    expected = {"t": [1, 2], "v": [2.5, 3.5], "who": ["a", "b"]}
    assert state.get().data.frame.to_dict("list") == expected


def test_a_paste_says_how_it_changed_a_value(table):
    table(x=[7, 8], y=[9, 10])
    send(change("paste", 0, 1, "5%\n6%"))
    assert ["5% is 5" in note.text for note in state.get().data.notes] == [True]


def test_undoing_a_text_that_is_refused_on_the_way_keeps_the_edit_before(table):
    table(x=[7, 8], y=[9, 10])
    good, bad = change("write", 0, 1, "5"), change("write", 1, 1, "1.3x")
    send(good, bad, replace(change("undo"), of=bad.number))
    assert texts()[1] == ["5", "10"]
