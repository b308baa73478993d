"""The chart that every part of the page starts from: a sample, and the true curve."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.figures import (
    CURVE_STEPS,
    INK,
    colour,
    new_figure,
    padded,
    say_thinned,
    thin,
    trace_curve,
)
from fitcore.simulation import Experiment
from fitcore.text import tr

# Places in the palette.
FITTED, MISSED, TRUE = 0, 1, 4
TRUE_LINE = {"color": colour(TRUE), "dash": "dash", "width": 2.5}


@dataclass
class TruthPlot:
    """A figure on which, if `subtract`, the true curve is the zero line."""

    experiment: Experiment
    subtract: bool
    height: int = 340

    def __post_init__(self) -> None:
        x = self.experiment.x
        self.y = self.experiment.points().y
        self.y_range = padded(
            self.place(x, self.y), self.place(x, self.experiment.truth(x)), share=0.15
        )
        self.chart = new_figure(
            "x",
            tr("y − true curve") if self.subtract else "y",
            self.height,
            x={"range": padded(x, share=0.03)},
            y={"range": self.y_range},
        )

    @quiet
    def place(self, x: Array, y: Array) -> Array:
        return y - self.experiment.truth(x) if self.subtract else y

    def add_sample(self) -> None:
        x, y = self.experiment.x, self.place(self.experiment.x, self.y)
        shown = thin(x, y)
        marker = {"color": INK, "size": 9 if len(x) <= 40 else 6 if len(x) <= 600 else 4}
        self.chart.add_scatter(
            x=x[shown], y=y[shown], mode="markers", marker=marker, name=tr("Sample")
        )
        say_thinned(self.chart, len(shown), len(x))

    def add_curve(self, curve: Callable[[Array], Array], name: str) -> None:
        self._add(curve, name, {"color": colour(FITTED), "width": 3.5})

    def add_truth(self) -> None:
        self._add(self.experiment.truth, tr("True curve"), TRUE_LINE)

    def _add(self, curve: Callable[[Array], Array], name: str, line: object) -> None:
        grid = np.linspace(self.experiment.low, self.experiment.high, CURVE_STEPS)
        x, y = trace_curve(lambda at: self.place(at, curve(at)), grid, self.y_range)
        self.chart.add_scatter(x=x, y=y, mode="lines", line=line, name=name)
