"""Compare: several models over the same points, ranked, with a verdict."""

import streamlit as st

from pages.ui.compare import adding, drawing, evidence, model_list, settings, toolbar
from pages.ui.compare.results import current_entries
from pages.ui.components.guard import guarded
from pages.ui.platform.mount import add_style
from pages.ui.session import state, suggestions
from pages.ui.session.series import current_series

add_style("compare")
add_style("model-list")
if suggestions.add_best_if_asked(current_series()):
    st.rerun()  # The top bar names the last step.
entries = current_entries()
overlaid = state.get().views.compare.layout == "overlaid"

toolbar.show_toolbar(entries)
with st.container(key="compare-overlaid" if overlaid else "compare-panels"):
    with st.container(key="compare-plot", gap=None), guarded():
        drawing.show_plot(entries, overlaid=overlaid)
    with st.container(key="compare-side", gap="xsmall"):
        adding.show_buttons(entries)
        model_list.show_list(entries)

adding.show_gallery(entries.series)
settings.show_dialog(entries)
evidence.show_dialog(entries)
