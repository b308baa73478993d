"""Report: results with their uncertainties, a figure, and files to take away."""

import streamlit as st

from fitcore.text import tr
from pages.ui.components import charts
from pages.ui.components.axes import suggest_log_axis
from pages.ui.components.picker import model_picker
from pages.ui.components.tabs import show_tabs
from pages.ui.platform.mount import add_style
from pages.ui.report.contents import gather
from pages.ui.report.downloads import figure_buttons, narrow_room, other_exports
from pages.ui.report.figure import report_figure
from pages.ui.report.figure_settings import figure_settings
from pages.ui.report.groups import choose_shared
from pages.ui.report.results import show_results
from pages.ui.session.series import series_names, usable_series

# In pixels: the bar, the model's row and the buttons, which share the window with the figure.
RESERVE = 200

add_style("report")
spec = model_picker(next(iter(usable_series()[0].values())), typeset=False)
if len(series_names()) > 1:
    choose_shared(spec)
report = gather(spec)

with st.container(key="report-body"):
    wide = len(report.analysis.fits) > 2 or report.analysis.peaks
    left, right = st.columns(2 if wide else [7, 5], gap="medium")
with left, st.container(gap="xsmall"):
    alt = tr("The figure for the report: the points and the fitted curve")
    room = narrow_room()  # A phone scrolls, so there the figure need not fit the window's height.
    reserve = None if room else RESERVE + charts.group_row()
    charts.show(report_figure(report, room), "report.figure", alt, plain=True, reserve=reserve)
    figure_buttons(report)
    suggest_log_axis(report.first)

sections = {"results": show_results, "figure": figure_settings, "files": other_exports}
titles = {"results": tr("Results"), "figure": tr("Edit the figure"), "files": tr("More files")}
with right:
    show_tabs("views.report.tab", sections, report, titles=titles)
