"""What the reader of a figure must be told about how it was drawn."""

from collections.abc import Iterator

import numpy as np

from fitcore.figures.scales import Scale
from fitcore.figures.scene import Scene
from fitcore.text import joined, tr, tr_later

_MEANS = {
    "none": tr_later("Replicates are drawn as their mean."),
    "sem": tr_later("Replicates are drawn as their mean ± SEM."),
    "sd": tr_later("Replicates are drawn as their mean ± SD."),
}


def remarks_on(scene: Scene, x: Scale, y: Scale) -> list[str]:
    return [*_on_points(scene, x, y), *_on_curves(scene), *_on_squares(scene, y)]


def _on_points(scene: Scene, x: Scale, y: Scale) -> Iterator[str]:
    for name, scale in ("x", x), ("y", y):
        places = (scale.place(getattr(data, name)) for data in scene.shown)
        if hidden := sum(int(np.isnan(part).sum()) for part in places):
            yield tr(
                "The log {name} axis cannot show {hidden:,} of the fitted points.",
                name=name,
                hidden=hidden,
            )
    if sum(map(len, scene.shown)) < sum(map(len, scene.datasets)):
        yield tr(_MEANS[scene.display.means if scene.display.error_bars else "none"])


def _on_curves(scene: Scene) -> Iterator[str]:
    display, layers = scene.display, scene.layers
    if not all(layer.is_curve for layer in layers):
        yield tr("A model that uses other columns is no single curve: crosses mark its values.")
    if display.extend_to and layers:
        yield tr(
            "Each diamond is a prediction, with its {level:g}% interval.", level=100 * display.level
        )
    weights = [layer.fit.points.weights for layer in layers]
    uneven = not display.spread and any(own is not None and np.ptp(own) for own in weights)
    if uneven and (display.prediction or display.extend_to):
        yield tr("A prediction interval is for a new point of the median uncertainty.")
    bare = [own.name or own.fit.model.name for own in layers if np.isnan(own.fit.scale)]
    if bare and display.bands:
        yield tr(
            "No band for {models}: there is a parameter for every point.",
            models=joined(dict.fromkeys(bare)),
        )


def _on_squares(scene: Scene, y: Scale) -> Iterator[str]:
    if not (scene.display.squares and scene.layers):
        return
    if y.log:
        yield tr("On a log y axis the squares show relative misses, and do not add to the sum.")
    elif any(len(layer.data) > scene.squares_each for layer in scene.layers):
        yield tr(
            "Only {most} squares are drawn for a fit. Its sum has them all.",
            most=scene.squares_each,
        )
