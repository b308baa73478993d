"""Steps: the working for the current data, four ways."""

from fitcore.text import tr
from pages.ui.components.tabs import show_tabs
from pages.ui.platform.mount import add_style
from pages.ui.session.series import current_series
from pages.ui.steps.history import show_history
from pages.ui.steps.likelihood import show_by_likelihood
from pages.ui.steps.line import show_by_calculus, show_by_hand
from pages.ui.steps.matrices import show_by_matrices

SECTIONS = {
    "hand": show_by_hand,
    "calculus": show_by_calculus,
    "matrices": show_by_matrices,
    "likelihood": show_by_likelihood,
}
TITLES = {
    "hand": tr("By hand"),
    "calculus": tr("By calculus"),
    "matrices": tr("By matrices"),
    "likelihood": tr("By likelihood"),
}

add_style("steps")
show_tabs("views.steps.method", SECTIONS, current_series(), titles=TITLES)
show_history()
