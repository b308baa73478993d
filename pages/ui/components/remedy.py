"""The button beside a result that mends what a check has found."""

from collections.abc import Iterable

import streamlit as st

from fitcore import lab
from fitcore.diagnostics import Check
from fitcore.text import tr
from pages.ui.session import columns, state


def offer_remedy(checks: Iterable[Check]) -> None:
    """Nothing, unless one of the checks found that the scatter grows in proportion to y."""
    if any(check.remedy == "proportional" for check in checks):
        st.button(tr("Fit with proportional scatter"), key="remedy", on_click=_use_proportional)


def _use_proportional() -> None:
    """For every y column, since groups are compared under one kind of scatter."""
    with state.step(tr("fit with proportional scatter")):
        for name in state.get().columns.every_y:
            columns.set_uncertainty(lab.Uncertainty("proportional", of=name))
