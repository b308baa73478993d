"""What a figure shows as a whole, whatever its panels: the colours, markers and scales."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset, Marks, averaged
from fitcore.figures.palette import SYMBOLS, tint
from fitcore.figures.scales import Scale, scale_of

# Up to this many points, markers are large, error bars have caps and residuals have stems.
FEW = 100
# The most squares in a figure, and the fewest marks of any kind that one fit is cut down to.
MAX_SQUARES, MIN_MARKS = 360, 30


@dataclass(frozen=True, eq=False)
class Scene:
    """Groups of points and their fits. Colour tells the models apart, or with one, the groups."""

    datasets: Sequence[Dataset]
    layers: Sequence[Layer]
    display: Display

    @cached_property
    def slots(self) -> list[int]:
        return list(dict.fromkeys(layer.slot for layer in self.layers))

    @cached_property
    def shown(self) -> list[Dataset]:
        """The groups as they are drawn, which may be as the means of their replicates."""
        return [averaged(data, self.display.means) for data in self.datasets]

    @property
    def count(self) -> int:
        """How many points there are to draw, left out or not."""
        return sum(len(data) + len(data.excluded) for data in self.shown)

    @property
    def by_group(self) -> bool:
        return len(self.datasets) > 1 and len(self.slots) < 2

    @property
    def has_key(self) -> bool:
        """Whether some points are marked in a way that a legend must explain."""
        left_out = any(len(data.excluded) for data in self.datasets)
        return left_out or any(layer.fit.discounted.any() for layer in self.layers)

    @property
    def squares_each(self) -> int:
        return max(min(MAX_SQUARES // len(self.layers), 120), MIN_MARKS)

    def group_of(self, layer: Layer) -> int:
        return [data.name for data in self.datasets].index(layer.data.name)

    def colour(self, layer: Layer) -> str:
        return self.display.colour(self.group_of(layer) if self.by_group else layer.slot)

    def marker(self, group: int, small: bool = False) -> dict[str, Any]:
        count = sum(map(len, self.shown))
        ink = self.display.colour(group) if self.by_group else self.display.ink
        size = 9 if count <= 30 else 7 if count <= FEW else 5 if count <= 600 else 4
        return {
            "color": ink if count <= 300 else tint(ink, 0.55),
            "symbol": SYMBOLS[group % len(SYMBOLS)],
            "size": size - small * (2 if count <= FEW else 1),
        }

    def label(self, layer: Layer, current: bool) -> str:
        """With groups, the current model's curves name their group. Hidden ones have no label."""
        if len(self.datasets) == 1 or not layer.name:
            return layer.name
        if self.by_group:
            return layer.data.name
        if current:
            return layer.data.name if layer.minor else f"{layer.data.name}: {layer.name}"
        return "" if layer.minor else layer.name

    def thinned(self, most: int) -> list[tuple[Marks, Marks]]:
        """Each group's fitted and left-out points that get a marker: about `most` in all."""
        each = max(most // len(self.shown), MIN_MARKS)
        pairs = (data.drawn for data in self.shown)
        return [(kept.thinned(each), out.thinned(max(each // 4, MIN_MARKS))) for kept, out in pairs]

    def scales(self) -> tuple[Scale, Scale]:
        """Axes that hold the points, and any predictions that were asked for."""
        display = self.display
        x, y = scale_of(self.shown, "x", display.log_x), scale_of(self.shown, "y", display.log_y)
        new = np.array(display.extend_to, dtype=float)
        curves = [layer for layer in self.layers if layer.is_curve]
        if len(new):
            wide = x.reaching(new)
            x, y = wide, _reaching(y, [own.predict(new) for own in curves], wide.span / x.span + 1)
        bands = [
            own.band(at, "prediction", display)
            for own in curves
            if len(at := np.append(new, own.data.drawn[0].x if display.prediction else []))
        ]
        return x, _reaching(y, bands, 2 / max(len(self.slots), 1))


def _reaching(scale: Scale, values: list[Array], growth: float) -> Scale:
    return scale.reaching(np.concatenate([[], *(part.ravel() for part in values)]), growth)
