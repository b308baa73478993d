"""Models side by side, and as thumbnails."""

import itertools
from xml.etree import ElementTree

import numpy as np
import pytest

from fitcore.figures import Display, Layer, merged, panels, thumbnail
from tests.fitcore.figures.drawn import dataset, layers_of, traces

DATA = dataset([1, 2, 3, 4, 6], [6, 5, 7, 10, 11])


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 7, 24])
def test_at_every_width_the_panels_fill_it_share_their_scales_and_never_overlap(count):
    (line,) = layers_of(DATA, "line")
    layers = [Layer(line.fit, DATA, "line", slot) for slot in range(count)]
    figure = panels([DATA], layers, Display(residuals=True))
    for _, changes in figure.layout["meta"]["widths"]:
        layout = merged(figure.layout, changes)
        ups = [layout[name] for name in layout if name.startswith("yaxis")]
        acrosses = [layout[up["anchor"].replace("x", "xaxis")] for up in ups]
        boxes = [(x["domain"], y["domain"]) for x, y in zip(acrosses, ups, strict=True)]
        assert len(boxes) == 2 * count
        assert len({tuple(axis["range"]) for axis in ups}) == 2
        assert len({tuple(axis["range"]) for axis in acrosses}) == 1
        assert max(x[1] for x, _ in boxes) == pytest.approx(1)
        for one, other in itertools.combinations(boxes, 2):
            assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(one, other, strict=True))


def test_each_panel_has_its_own_models_residuals():
    figure = panels([DATA], layers_of(DATA, "mean", "quadratic"), Display(residuals=True))
    for trace, degree, axis in zip(traces(figure, "Residuals"), (0, 2), ("y2", "y4"), strict=True):
        fitted = np.polyval(np.polyfit(DATA.x, DATA.y, degree), DATA.x)
        assert (trace["y"], trace["yaxis"]) == (pytest.approx(DATA.y - fitted), axis)


def test_a_thumbnail_is_svg_with_a_dot_for_each_point_and_a_gap_at_a_pole():
    (layer,) = layers_of(DATA, "a/(x - 2.5) + b")
    dots, curve = (path.get("d") for path in ElementTree.fromstring(thumbnail(layer)))
    assert (dots.count("M"), curve.count("M")) == (5, 2)
    assert "nan" not in curve
