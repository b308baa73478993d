"""Diagnose: one model's result, whether to believe it, and predictions from it."""

from pathlib import Path

import streamlit as st

from pages.ui.diagnose import checks, leaving, plots, predict, predictors, result
from pages.ui.diagnose.model import choose_subject
from pages.ui.series import current_series
from pages.ui.tabs import show_tabs

st.html(Path(__file__).parent / "ui/diagnose/style.css")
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
