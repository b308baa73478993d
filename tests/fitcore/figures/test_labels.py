"""Labels at the ends of curves."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import isotonic_regression

from fitcore.figures import Layer, overlay
from fitcore.figures.labels import spread_out
from tests.fitcore.figures.drawn import dataset, layers_of


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 400), st.sampled_from([18.0, 36.0])), min_size=1, max_size=11)
)
def test_labels_never_overlap_or_leave_the_plot(labels):
    wanted, sizes = np.array(labels).T
    order = np.argsort(wanted, kind="stable")
    centres, half = spread_out(wanted, sizes, 400)[order], sizes[order] / 2
    edges = np.concatenate([[0], np.column_stack([centres - half, centres + half]).ravel(), [400]])
    assert np.diff(edges).min() > -1e-9


def test_labels_move_as_little_as_they_can():
    wanted, steps = np.array([100.0, 104, 105, 200, 290, 300]), 20 * np.arange(6)
    nearest = isotonic_regression(wanted - steps).x + steps
    assert spread_out(wanted, np.full(6, 20.0), 400) == pytest.approx(nearest)


def test_a_label_is_at_the_end_of_its_curve_and_stays_text():
    data = dataset([0, 1, 2, 3, 10], [1, 3, 5, 7, 21])
    (layer,) = layers_of(data, "line")
    figure = overlay([data], [Layer(layer.fit, data, "<b>$a$")])
    (label,) = figure.layout["annotations"]
    assert label["text"] == "&lt;b&gt;&#36;a&#36;"
    assert (label["x"], label["y"]) == pytest.approx((1, 2 * 10.4 + 1), rel=0.02)


def test_on_a_phone_labels_cover_neither_a_point_nor_each_other():
    data = dataset([1, 2, 3, 5, 6, 8, 9], [2, 4, 5, 5, 6, 7, 10])
    figure = overlay([data], layers_of(data, "line", "quadratic", "cubic"))
    (_, narrow), _ = figure.layout["meta"]["widths"]
    panel, size = figure.panel, np.array([270, figure.panel.pixels])
    boxes = [
        (
            np.array([note["x"], panel.y.share(note["y"])]) * size,
            np.array([3.6 * len(note["text"]), 8]),
        )
        for note in narrow["annotations"]
    ]
    dots = [
        (dot * size, 4) for dot in np.column_stack([panel.x.share(data.x), panel.y.share(data.y)])
    ]
    assert len(boxes) == 3
    for number, (centre, half) in enumerate(boxes):
        for other, reach in boxes[:number] + dots:
            assert (np.abs(centre - other) >= half + reach).any()


def test_a_phone_labels_only_four_curves_and_always_the_current_one():
    data = dataset([1, 2, 3, 5, 6, 8, 9], [2, 4, 5, 5, 6, 7, 10])
    models = "line", "quadratic", "cubic", "exponential", "power", "logarithmic", "mean"
    (_, narrow), (_, wide) = overlay([data], layers_of(data, *models)).layout["meta"]["widths"]
    texts = [note["text"] for note in narrow["annotations"]]
    assert (len(texts), len(wide["annotations"])) == (4, 7)
    assert "line" in texts
