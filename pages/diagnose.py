"""Diagnose: one model's result, whether to believe it, and predictions from it."""

import streamlit as st

from pages.ui.components.tabs import show_tabs
from pages.ui.diagnose import checks, leaving, plots, predict, predictors, result
from pages.ui.diagnose.model import choose_subject
from pages.ui.platform.mount import add_style
from pages.ui.session.series import current_series

add_style("diagnose")
subject = choose_subject(current_series())
result.show_findings(subject)
left, right = st.columns([5, 6], gap="medium")
with left:
    checks.show_checklist(subject)
with right:
    result.show_result(subject)

sections = {
    "Residuals": plots.show_plots,
    "Leave out": leaving.show_leaving,
    "Predict": predict.show_predictions,
    "Statistics": result.show_statistics,
}
if subject.several:
    sections["Predictors"] = predictors.show_predictors
show_tabs("views.diagnose.tab", sections, subject)
