"""Figures as plain data, and the check that every figure in these tests goes through."""

import json

import numpy as np
import pytest

from fitcore.figures import new_figure
from pages.ui.platform.mount import to_json


def test_a_change_reaches_any_depth_and_no_other_figure():
    chart = new_figure("Time")
    chart.update_layout(xaxis={"title": {"standoff": 3}}, legend={"x": 1})
    assert chart.layout["xaxis"]["title"] == {"text": "Time", "standoff": 3}
    assert chart.layout["legend"]["orientation"] == "h"
    assert new_figure().layout["legend"]["x"] == 0


def test_numbers_arrive_whole_and_dates_as_text_and_gaps_as_null():
    chart = new_figure()
    days = np.array(["1999-12-31T23:59:59.5", "12000-01-01", "2020-02-29"], "datetime64[ms]")
    chart.add_scatter(x=days, y=np.array([1e15 + 0.125, np.nan, 1e-300]), error_y=None)
    assert json.loads(to_json(chart.to_dict()).decode())["data"] == [
        {
            "type": "scatter",
            "x": ["1999-12-31T23:59:59.500", "12000-01-01T00:00:00.000", "2020-02-29T00:00:00.000"],
            "y": [1e15 + 0.125, None, 1e-300],
        }
    ]


@pytest.mark.parametrize(
    ("slip", "error", "message"),
    [
        ({"marker_color": "red"}, AssertionError, "marker_color"),
        ({"marker": {"colour": "red"}}, ValueError, "Invalid property .* 'colour'"),
    ],
)
def test_a_setting_that_the_script_would_pass_over_fails_a_test(slip, error, message):
    chart = new_figure()
    chart.add_scatter(y=[1], **slip)
    with pytest.raises(error, match=message):
        to_json(chart.to_dict()).decode()
