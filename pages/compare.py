"""Compare: several models over the same points, ranked, with a verdict."""

import streamlit as st

from pages.ui.compare import choosing, details, drawing, ranking, settings, toolbar, trying
from pages.ui.compare.results import entries_of
from pages.ui.components.guard import guarded
from pages.ui.platform.mount import add_style
from pages.ui.session import state
from pages.ui.session.series import current_series

add_style("compare")
series, workspace = current_series(), state.get()
view = workspace.views.compare
entries = entries_of(workspace.models, series)

with st.container(key="compare-choice", gap="xsmall"):
    choosing.choose_models(entries)
    trying.show_offer(series)
ranking.show_verdict(entries)
toolbar.show_toolbar(entries)

if view.all_scores:
    table, plot = st.container(), st.container()
elif view.layout == "Panels":
    plot, table = st.container(), st.container()
else:
    plot, table = st.columns([9, 11])
with plot, guarded():
    (drawing.show_panels if view.layout == "Panels" else drawing.show_overlay)(entries)
with table:
    ranking.show_ranking(entries)
    choosing.offer_log_y()

sections = {
    "Fitting error against left-out error": details.show_errors,
    "F tests for nested models": details.show_f_tests,
    "Starts, bounds and fixed values": settings.show_settings,
}
for title, show in sections.items():
    with st.expander(title, key=f"compare.{show.__name__}", on_change="rerun") as box, guarded():
        if box.open:
            show(entries)
