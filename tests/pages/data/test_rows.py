"""Ranges of x and selections on the plot."""

import numpy as np
import pandas as pd
import pytest

from fitcore.text.errors import FitError
from pages.ui.data import ranges, rows
from pages.ui.session import edits, state
from pages.ui.session.series import current_series

TIMES = pd.to_datetime(
    ["2024-03-01 08:00", "2024-03-02 00:00", "2024-03-02 18:30", "2024-03-03 00:00"]
)


@pytest.mark.parametrize(
    ("low", "high", "inside", "outside"),
    [("2e-9", "3e-9", [0, 3], [1, 4]), ("", "2e-9", [1, 3], [0, 4]), ("3e-9", "", [0, 4], [1, 3])],
)
def test_a_range_holds_its_ends_and_no_row_without_an_x(table, low, high, inside, outside):
    table(x=[3e-9, 1e-9, np.nan, 2e-9, 4e-9], y=range(5))
    assert rows.in_range(low, high).tolist() == inside
    assert rows.in_range(low, high, outside=True).tolist() == outside


@pytest.mark.parametrize(("high", "ids"), [("2024-03-02", [1, 2]), ("2024-03-02 00:00", [1])])
def test_a_day_with_no_time_runs_to_its_end(table, high, ids):
    table(day=TIMES, y=range(4))
    assert rows.in_range("2024-03-02", high).tolist() == ids


def test_row_numbers_count_the_rows_that_are_left(table):
    table(y=[5, 6, 7, 8])
    edits.edit_table(deleted=[0])
    assert state.get().columns.x is None
    assert rows.in_range("2", "3").tolist() == [2, 3]


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [("", "", "at least one"), ("3", "1", "backwards"), ("8", "9", "No row"), ("a", "", "number")],
)
def test_a_bad_range_is_explained(table, low, high, words):
    table(x=[1, 2, 3], y=[1, 2, 3])
    with pytest.raises(FitError, match=words):
        rows.in_range(low, high)


def test_a_box_holds_points_with_no_marker_and_those_left_out(table):
    table(x=np.arange(50_000), y=np.arange(50_000) % 2)
    edits.exclude([11, 13])
    box = {"x": [40_000.5, 9.5], "y": [1.5, 0.5]}
    assert rows.in_box(box, current_series()).tolist() == list(range(11, 40_000, 2))


def test_a_box_on_an_axis_of_dates(table):
    table(day=TIMES, y=range(4))
    box = {"x": ["2024-03-01 23:59:58.1234", "2024-03-02 19:00"], "y": [-1, 9]}
    assert rows.in_box(box, current_series()).tolist() == [1, 2]


def test_a_wider_range_brings_rows_back_but_not_an_outlier(table):
    table(x=range(1, 11), y=range(10))
    ranges.keep_only("1", "4")
    ranges.keep_only("1", "8")
    assert len(current_series().points) == 8
    edits.exclude([2])
    ranges.keep_only("2", "9")
    assert state.get().excluded.tolist() == [0, 2, 9]
    state.undo()
    assert state.get().excluded.tolist() == [2, 8, 9]
