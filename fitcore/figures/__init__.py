"""Plotly figures as plain data, for the pages and for notebooks."""

from fitcore.figures.figure import AXIS, Figure, Settings, merged, new_figure, say_thinned
from fitcore.figures.grid import panels
from fitcore.figures.layers import Display, Layer
from fitcore.figures.marks import Dataset, Marks
from fitcore.figures.notebook import PlotOptions, plot_comparison, plot_fit, plot_groups
from fitcore.figures.overlaid import overlay
from fitcore.figures.palette import COLOURS, FAINT, INK, colour
from fitcore.figures.panel import LEFT_OUT, FitFigure, cross, row_template
from fitcore.figures.sampling import CURVE_STEPS, MAX_MARKERS, padded, thin, trace_curve
from fitcore.figures.scales import Scale, scale_of, spans_decades
from fitcore.figures.scene import Scene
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
    "PlotOptions",
    "Scale",
    "Scene",
    "Settings",
    "chart_text",
    "colour",
    "cross",
    "letters",
    "merged",
    "new_figure",
    "overlay",
    "padded",
    "panels",
    "plot_comparison",
    "plot_fit",
    "plot_groups",
    "row_template",
    "say_thinned",
    "scale_of",
    "shorten",
    "spans_decades",
    "thin",
    "thumbnail",
    "trace_curve",
    "wrap",
]
