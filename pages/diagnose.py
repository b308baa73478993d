"""Diagnose: one model's result, whether to believe it, and predictions from it."""

from fitcore.text import tr
from pages.ui.components.picker import model_picker
from pages.ui.components.tabs import show_tabs
from pages.ui.diagnose import overview, plots, predict, predictors, statistics
from pages.ui.platform.mount import add_style
from pages.ui.session.fits import fit_of
from pages.ui.session.series import current_series
from pages.ui.session.subject import Subject

titles = {
    "overview": tr("Overview"),
    "residuals": tr("Residuals"),
    "predict": tr("Predict"),
    "statistics": tr("Statistics"),
    "predictors": tr("Predictors"),
}

add_style("diagnose")
series = current_series()
spec = model_picker(series, typeset=False)
subject = Subject(spec, series, fit_of(spec, series))

sections = {
    "overview": overview.show_overview,
    "residuals": plots.show_plots,
    "predict": predict.show_predictions,
    "statistics": statistics.show_statistics,
}
if subject.several:
    sections["predictors"] = predictors.show_predictors
show_tabs("views.diagnose.tab", sections, subject, titles=titles)
