"""What to fit: the columns, their uncertainty and the model."""

from contextlib import suppress

import streamlit as st

from fitcore.text.errors import FitError
from pages.ui.components import choosers
from pages.ui.components.guard import guarded
from pages.ui.components.picker import model_picker
from pages.ui.report.sources import choose_source_uncertainties
from pages.ui.session.series import current_series

PLACE = "data"


def show_choices() -> None:
    axes, uncertainty, model = st.columns([3, 3, 5], gap="medium")
    with axes:
        choosers.choose_axes(PLACE)
    with uncertainty, guarded():
        choosers.choose_uncertainty(PLACE)
        choose_source_uncertainties("data.source")
    with model, suppress(FitError):  # The plot says why there are no points.
        model_picker(current_series(), "data.model", typeset=False)
