"""Report: results with their uncertainties, a figure, and files to take away."""

import streamlit as st

from pages.ui.components import charts
from pages.ui.components.guard import guarded
from pages.ui.components.picker import model_picker
from pages.ui.report.downloads import figure_buttons, other_exports, screen_width
from pages.ui.report.figure import WIDTH, report_figure
from pages.ui.report.figure_settings import figure_settings
from pages.ui.report.gather import gather, usable_series
from pages.ui.report.results import show_formula, show_results

series = next(iter(usable_series()[0].values()))
work = gather(model_picker(series, typeset=False))
show_formula(work)

wide = len(work.analysis.fits) > 2
left, right = (st.container(), st.container()) if wide else st.columns([4, 3], gap="medium")
with left, st.container(width=WIDTH, gap="xsmall"):
    chart = report_figure(work, screen_width())
    alt = "The figure for the report: the points and the fitted curve"
    charts.show(chart, "report.figure", alt, plain=True)
    figure_buttons(work)
    with st.expander("Edit the figure", key="report.settings", on_change="rerun") as box:
        if box.open:
            figure_settings(work)
with right:
    show_results(work)

with st.expander("Tables, equation and script", key="report.exports", on_change="rerun") as box:
    if box.open:
        with guarded():
            other_exports(work)
