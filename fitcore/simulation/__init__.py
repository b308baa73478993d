"""Experiments in which the truth is known: one sample, many samples, and overfitting."""

from fitcore.simulation.experiment import MAX_POINTS, Experiment, Sample, draw_sample
from fitcore.simulation.overfitting import FRESH_POINTS, Overfitting, overfit
from fitcore.simulation.repeats import FAN_CURVES, Repeats, SamplingDistribution, repeat
from fitcore.simulation.truth import PRESETS, Truth, read_truth

__all__ = [
    "FAN_CURVES",
    "FRESH_POINTS",
    "MAX_POINTS",
    "PRESETS",
    "Experiment",
    "Overfitting",
    "Repeats",
    "Sample",
    "SamplingDistribution",
    "Truth",
    "draw_sample",
    "overfit",
    "read_truth",
    "repeat",
]
