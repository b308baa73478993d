"""What a figure of fits is asked to show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.prediction import typical_spread
from fitcore.figures.marks import Dataset, Means
from fitcore.figures.palette import COLOURS, INK
from fitcore.figures.scales import Scale
from fitcore.fitting.poles import find_poles
from fitcore.fitting.result import Fit

BandKind = Literal["confidence", "prediction"]
FIRST_STEPS, MAX_STEPS, MAX_HALVINGS = 400, 4000, 7
# The share of the y axis by which a drawn curve may stray from the true one: under a pixel.
SMOOTH = 0.001


@dataclass(frozen=True)
class Display:
    """What is drawn besides the points and curves, and how.

    The axes reach each x in `extend_to`, where every curve's prediction is marked. `spread` has
    the `sigma` or `weights` of a new point; without it a weighted fit takes its median.
    """

    log_x: bool = False
    log_y: bool = False
    means: Means = "none"
    error_bars: bool = True
    residuals: bool = False
    squares: bool = False
    confidence: bool = False
    prediction: bool = False
    level: float = 0.95
    extend_to: tuple[float, ...] = ()
    spread: Mapping[str, float] | None = None
    colours: tuple[str, ...] = COLOURS
    ink: str = INK

    @property
    def bands(self) -> list[BandKind]:
        """The wider one first, so that it lies beneath."""
        wanted: dict[BandKind, bool] = {
            "prediction": self.prediction,
            "confidence": self.confidence,
        }
        return [kind for kind in wanted if wanted[kind]]

    def colour(self, number: int) -> str:
        return self.colours[number % len(self.colours)]


@dataclass(frozen=True, eq=False)
class Layer:
    """One model's fit to one group. `slot` stands for the model, and picks its colour.

    A curve with no `name` has no label. `note` goes beside the name over a panel. Among
    overlaid models, a `minor` layer shows only while its model is current or pointed at.
    """

    fit: Fit
    data: Dataset
    name: str = ""
    slot: int = 0
    note: str = ""
    minor: bool = False

    @property
    def is_curve(self) -> bool:
        """Whether the fit depends on the x column alone, which is the first of its points'."""
        return set(self.fit.model.predictors.values()) <= {next(iter(self.fit.points.x))}

    @quiet
    def sample(self, x: Scale, places: Array) -> tuple[Array, Array]:
        """Places along the axis, closing in on each pole, and their x: NaN at a pole or a break."""
        values = x.value(places)
        seen = values[np.isfinite(values) & ((values > 0) | (not x.log))]
        if not len(seen):
            return places, values
        predictor = next(iter(self.fit.model.predictors), "x")
        poles = x.place(find_poles(self.fit.curve, predictor, seen[0], seen[-1]))
        near = x.span * np.array([-1e-4, -1e-8, 0, 1e-8, 1e-4])
        places = np.union1d(places, poles[:, None] + near)
        return places, np.where(np.isin(places, poles), np.nan, x.value(places))

    @quiet
    def trace(self, x: Scale, y: Scale) -> tuple[Array, Array]:
        """As `sample`, but closer together wherever straight steps would cut corners."""
        fitted = self.fit.fitted
        extremes = x.place(self.data.x[[fitted.argmin(), fitted.argmax()]])
        within = extremes[(x.ends[0] < extremes) & (extremes < x.ends[1])]
        places, values = self.sample(x, np.union1d(x.grid(FIRST_STEPS), within))
        for _ in range(MAX_HALVINGS):
            middles = (places[1:] + places[:-1]) / 2
            ends, found = (y.cut(self.predict(at)) for at in (values, x.value(middles)))
            bent = np.abs(found - (ends[1:] + ends[:-1]) / 2) > SMOOTH * y.span
            if not bent.any() or len(places) + bent.sum() > MAX_STEPS:
                break
            after = np.flatnonzero(bent) + 1
            places = np.insert(places, after, middles[bent])
            values = np.insert(values, after, x.value(middles[bent]))
        return places, values

    @quiet
    def predict(self, x: Array) -> Array:
        """NaN wherever x is, and wherever the curve is not finite."""
        y, known = np.full(len(x), np.nan), np.isfinite(x)
        y[known] = self.fit.predict(x[known])
        return np.where(np.isfinite(y), y, np.nan)

    def band(self, x: Array, kind: BandKind, display: Display) -> Array:
        """The lower and the upper edge, as two rows."""
        spread = (display.spread or typical_spread(self.fit)) if kind == "prediction" else {}
        edges, known = np.full((2, len(x)), np.nan), np.isfinite(x)
        edges[:, known] = self.fit.interval(x[known], kind, display.level, **spread)
        return edges
