"""Compare: several models over the same points, ranked, with a verdict."""

import streamlit as st

from pages.ui.compare import adding, evidence, model_list, plot, settings, toolbar
from pages.ui.compare.ranking import current_ranking
from pages.ui.components.guard import guarded
from pages.ui.platform.mount import add_style
from pages.ui.session import state, suggestions
from pages.ui.session.series import current_series

add_style("compare")
add_style("model-list")
if suggestions.add_best_if_asked(current_series()):
    st.rerun()  # The top bar names the last step.
ranking = current_ranking()
overlaid = state.get().views.compare.layout == "overlaid"

toolbar.show_toolbar(ranking)
with st.container(key="compare-overlaid" if overlaid else "compare-panels"):
    with st.container(key="compare-plot", gap=None), guarded():
        plot.show_plot(ranking, overlaid=overlaid)
    with st.container(key="compare-side", gap="xsmall"):
        adding.show_buttons(ranking)
        model_list.show_list(ranking)

adding.show_gallery(ranking.series)
settings.show_dialog(ranking)
evidence.show_dialog(ranking)
