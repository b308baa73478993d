"""Awkward data under any display gives a figure with sound axes."""

from contextlib import suppress
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fitcore as fc
from fitcore.figures import Display, Layer, overlay, panels, thumbnail
from tests.fitcore.figures.drawn import dataset, layers_of

STEPS = np.arange(6.0)
COLUMNS = st.sampled_from(
    [
        STEPS,
        -STEPS,
        STEPS - 2,
        STEPS // 3,
        STEPS * 0,
        STEPS * 0 + 7,
        STEPS * 1e-140,
        STEPS * 1e140,
        STEPS + 1e15,
        10 ** (40 * STEPS - 100),
        np.array([0, 1e-9, 1e-9, 1e-7, 1e-5, 3]),
    ]
)
DISPLAYS = st.builds(
    Display,
    **dict.fromkeys(
        ["log_x", "log_y", "residuals", "squares", "confidence", "prediction"], st.booleans()
    ),
    means=st.sampled_from(["none", "sem"]),
    extend_to=st.sampled_from([(), (0.0,), (-3.0, 50.0), (1e300,)]),
)


@pytest.mark.slow
@settings(max_examples=1500, derandomize=True, deadline=None)
@given(COLUMNS, COLUMNS, st.sampled_from([1, 2, 6]), DISPLAYS)
def test_every_axis_rises_and_holds_the_points_that_it_can_show(x, y, count, display):
    data, layers = dataset(x[:count], y[:count]), []
    for slot, model in enumerate(["mean", "line", "a/x + b", "a*ln(x)", "exponential"]):
        with suppress(fc.FitError):
            (layer,) = layers_of(data, model)
            layers.append(Layer(layer.fit, data, model, slot))
    for figure in overlay([data], layers, display), panels([data], layers, display):
        for name, axis in figure.to_dict()["layout"].items():
            if "axis" in name:
                assert -np.inf < axis["range"][0] < axis["range"][1] < np.inf
        if display.means == "none":
            shares = np.append(figure.panel.x.share(data.x), figure.panel.y.share(data.y))
            assert not ((shares < 0) | (shares > 1)).any()
    for layer in layers:
        assert len(ElementTree.fromstring(thumbnail(layer, display))) == 2
