"""What the reader of a figure must be told about how it was drawn."""

from collections.abc import Iterator

import numpy as np

from fitcore.figures.scales import Scale
from fitcore.figures.scene import Scene


def remarks_on(scene: Scene, x: Scale, y: Scale) -> list[str]:
    return [*_on_points(scene, x, y), *_on_curves(scene), *_on_squares(scene, y)]


def _on_points(scene: Scene, x: Scale, y: Scale) -> Iterator[str]:
    for name, scale in ("x", x), ("y", y):
        places = (scale.place(getattr(data, name)) for data in scene.shown)
        if hidden := sum(int(np.isnan(part).sum()) for part in places):
            yield f"The log {name} axis cannot show {hidden:,} of the fitted points."
    if sum(map(len, scene.shown)) < sum(map(len, scene.datasets)):
        spread = f" ± {scene.display.means.upper()}" if scene.display.error_bars else ""
        yield f"Replicates are drawn as their mean{spread}."


def _on_curves(scene: Scene) -> Iterator[str]:
    display, layers = scene.display, scene.layers
    if not all(layer.is_curve for layer in layers):
        yield "A model that uses other columns is no single curve: crosses mark its values."
    if display.extend_to and layers:
        yield f"Each diamond is a prediction, with its {100 * display.level:g}% interval."
    weights = [layer.fit.points.weights for layer in layers]
    uneven = not display.spread and any(own is not None and np.ptp(own) for own in weights)
    if uneven and (display.prediction or display.extend_to):
        yield "A prediction interval is for a new point of the median uncertainty."
    bare = [own.name or own.fit.model.name for own in layers if np.isnan(own.fit.scale)]
    if bare and display.bands:
        yield f"No band for {', '.join(dict.fromkeys(bare))}: there is a parameter for every point."


def _on_squares(scene: Scene, y: Scale) -> Iterator[str]:
    if not (scene.display.squares and scene.layers):
        return
    if y.log:
        yield "On a log y axis the squares show relative misses, and do not add to the sum."
    elif any(len(layer.data) > scene.squares_each for layer in scene.layers):
        yield f"Only {scene.squares_each} squares are drawn for a fit. Its sum has them all."
