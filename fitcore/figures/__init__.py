"""Plotly figures as plain data, for the pages and for notebooks."""

from fitcore.figures.figure import AXIS, Figure, Settings, merged, new_figure, say_thinned
from fitcore.figures.grid import panels
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset, Marks
from fitcore.figures.notebook import PlotOptions, plot_comparison, plot_fit, plot_groups
from fitcore.figures.overlaid import overlay
from fitcore.figures.palette import COLOURS, FAINT, INK, colour, dash
from fitcore.figures.panel import Panel, add_rings
from fitcore.figures.sampling import CURVE_STEPS, MAX_MARKERS, padded, thin, trace_curve
from fitcore.figures.scales import Scale, scale_of, spans_decades
from fitcore.figures.scene import LEFT_OUT, FitFigure, Scene, cross
from fitcore.figures.text import FONT, chart_text, letters, shorten, wrap
from fitcore.figures.thumbnails import thumbnail

__all__ = [
    "AXIS",
    "COLOURS",
    "CURVE_STEPS",
    "FAINT",
    "FONT",
    "INK",
    "LEFT_OUT",
    "MAX_MARKERS",
    "Dataset",
    "Display",
    "Figure",
    "FitFigure",
    "Layer",
    "Marks",
    "Panel",
    "PlotOptions",
    "Scale",
    "Scene",
    "Settings",
    "add_rings",
    "chart_text",
    "colour",
    "cross",
    "dash",
    "letters",
    "merged",
    "new_figure",
    "overlay",
    "padded",
    "panels",
    "plot_comparison",
    "plot_fit",
    "plot_groups",
    "say_thinned",
    "scale_of",
    "shorten",
    "spans_decades",
    "thin",
    "thumbnail",
    "trace_curve",
    "wrap",
]
