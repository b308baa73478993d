"""Experiments in which the truth is known: one sample, many samples, and overfitting."""

from fitcore.simulation.experiment import Experiment, Sample, draw_sample
from fitcore.simulation.overfitting import Overfitting, overfit
from fitcore.simulation.repeats import Repeats, repeat
from fitcore.simulation.truth import PRESETS, Truth, read_truth

__all__ = [
    "PRESETS",
    "Experiment",
    "Overfitting",
    "Repeats",
    "Sample",
    "Truth",
    "draw_sample",
    "overfit",
    "read_truth",
    "repeat",
]
