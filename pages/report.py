"""Report: results with their uncertainties, a figure, and files to take away."""

import streamlit as st

from fitcore.text import tr
from pages.ui.components import charts
from pages.ui.components.guard import guarded
from pages.ui.components.picker import model_picker
from pages.ui.platform.mount import add_style
from pages.ui.report.downloads import figure_buttons, narrow_room, other_exports
from pages.ui.report.figure import report_figure
from pages.ui.report.figure_settings import figure_settings
from pages.ui.report.gather import gather
from pages.ui.report.results import show_results
from pages.ui.session.series import usable_series

# In pixels: the bar, the model's row and the buttons, which share the window with the figure.
RESERVE = 200

add_style("report")
series = next(iter(usable_series()[0].values()))
work = gather(model_picker(series, typeset=False))

with st.container(key="report-body"):
    left, right = st.columns([7, 5] if len(work.analysis.fits) < 3 else 2, gap="medium")
with left, st.container(gap="xsmall"):
    alt = tr("The figure for the report: the points and the fitted curve")
    charts.show(
        report_figure(work, narrow_room()), "report.figure", alt, plain=True, reserve=RESERVE
    )
    figure_buttons(work)

sections = {
    "results": (tr("Results"), show_results),
    "figure": (tr("Edit the figure"), figure_settings),
    "files": (tr("More files"), other_exports),
}
tabs = right.tabs([label for label, _ in sections.values()], key="report.tab", on_change="rerun")
for tab, (_, show) in zip(tabs, sections.values(), strict=True):
    if tab.open:
        with tab, guarded():
            show(work)
