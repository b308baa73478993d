"""Plotly figures as plain data, for the pages and for notebooks."""

from fitcore.figures import ticks
from fitcore.figures.figure import AXIS, Figure, Settings, merged, new_figure
from fitcore.figures.palette import FAINT, INK, colour, dash
from fitcore.figures.sampling import CURVE_STEPS, MAX_MARKERS, padded, thin, trace_curve
from fitcore.figures.text import chart_text, shorten

__all__ = [
    "AXIS",
    "CURVE_STEPS",
    "FAINT",
    "INK",
    "MAX_MARKERS",
    "Figure",
    "Settings",
    "chart_text",
    "colour",
    "dash",
    "merged",
    "new_figure",
    "padded",
    "shorten",
    "thin",
    "ticks",
    "trace_curve",
]
