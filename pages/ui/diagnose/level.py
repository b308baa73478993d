"""The confidence level of the coefficients, their profiles and the predictions."""

import streamlit as st

from fitcore.text import tr
from pages.ui.components.widgets import bound
from pages.ui.session import state


def level() -> float:
    return state.get().views.diagnose.level / 100


def choose_level() -> None:
    st.radio(
        tr("Confidence level"),
        (68, 90, 95, 99),
        format_func="{}%".format,
        horizontal=True,
        **bound("views.diagnose.level", tr("change the confidence level")),
    )
