"""Axes: their ranges, their ticks, and the place of a zero dose."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitcore.figures import Display, Scale, new_figure, overlay, scale_of, spans_decades
from tests.fitcore.figures.drawn import dataset, layers_of, traces

DOSES = [0, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5]


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (DOSES, True),
        ([1, 3, 10, 30, 100], True),
        (range(1001), False),  # Three decades, but evenly spread.
        ([1, 2, 4, 8, 16], False),
        ([-1, 1, 10, 100, 1000], False),
        ([0, 0, 1, 1000], False),
    ],
)
def test_a_log_axis_is_suggested_where_a_linear_one_would_crowd_the_points(x, expected):
    assert spans_decades(np.array(x, float)) is expected


def test_a_zero_dose_has_a_place_before_a_break_and_the_curve_has_its_value_there():
    data = dataset(DOSES, [3 + 7 * dose / (dose + 1e-7) for dose in DOSES])
    (layer,) = layers_of(data, "c + a*x/(x + k)")
    figure = overlay([data], [layer], Display(log_x=True))
    axis, (points,), (curve,) = (
        figure.layout["xaxis"],
        *(traces(figure, n) for n in ("Points", layer.name)),
    )
    assert axis["ticktext"][:3] == ["0", "//", "10<sup>−9</sup>"]
    assert (
        10 ** axis["range"][0] < points["x"][0] == axis["tickvals"][0] < axis["tickvals"][1] < 1e-9
    )
    assert points["text"][0] == "0"
    assert np.interp(points["x"][0], curve["x"], curve["y"]) == pytest.approx(3)
    assert np.isnan(np.interp(axis["tickvals"][1], curve["x"], curve["y"]))
    assert figure.panel.x.read([points["x"][0] / 1.1, 1e-8]).tolist() == [0, 1e-8]
    assert figure.remarks == []


def test_a_log_axis_says_how_many_points_it_hides():
    figure = overlay([dataset([1, 2, 3, 4], [-1, 0, 5, 50])], display=Display(log_y=True))
    assert figure.remarks == ["The log y axis cannot show 2 of the fitted points."]


def test_dates_and_negative_values_keep_a_linear_axis():
    dated = dataset([0, 1, 2], [-1, -2, -3], origin=pd.Timestamp("2024-03-01"))
    x, y = scale_of([dated], "x", log=True), scale_of([dated], "y", log=True)
    assert (x.log, y.log) == (False, False)
    assert str(x.shown(np.array([1.5]))[0]) == "2024-03-02T12:00:00.000"
    assert x.read(["2024-03-03 06:00"]).tolist() == [2.25]


LIMIT = st.none() | st.floats(allow_nan=False, allow_infinity=False)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(LIMIT, LIMIT, st.booleans())
def test_any_limits_give_an_axis_that_rises(low, high, log):
    first, last = Scale("x", (0.0, 2.0), log).between(low, high).ends
    assert -np.inf < first < last < np.inf


@pytest.mark.parametrize(("top", "least"), [(5e-6, 3), (4e-4, 3), (0.004, 6), (12_000, 6)])
def test_only_tiny_or_huge_ticks_use_a_power_of_ten(top, least):
    figure = new_figure()
    figure.add_scatter(y=np.array([0, top]))
    assert figure.to_dict()["layout"]["yaxis"]["minexponent"] == least
