"""Data sets to draw, and the parts of a figure by name."""

import numpy as np

import fitcore as fc
from fitcore.figures import Dataset, Layer, Marks


def dataset(x, y, sigma=None, name="", sigma_x=None, origin=None):
    x, y, rows = np.array(x, float), np.array(y, float), np.arange(len(x))
    none = Marks(x[:0], y[:0], None, rows[:0], rows[:0])
    return Dataset(x, y, sigma, rows, rows, none, name, "x", "y", origin, sigma_x=sigma_x)


def layers_of(data, *models):
    return [Layer(fc.fit(m, data.x, data.y), data, m, slot) for slot, m in enumerate(models)]


def traces(figure, name):
    return [trace for trace in figure.traces if trace.get("name") == name]
