"""Readies the browser and the server for the other pages while the visitor looks at the first.

A browser is slowest on code that it has not yet fetched or run. So the tab asks for one run that
shows each kind of element where nobody sees it, and for another that takes them away. Both are
whole runs, since a fragment's run can swallow an upload.
"""

import importlib
import pkgutil
from contextlib import suppress
from functools import cache, partial

import numpy as np
import pandas as pd
import streamlit as st

from fitcore.examples import EXAMPLES
from fitcore.text.errors import FitError
from pages import ui
from pages.ui.compare.results import comparison_of
from pages.ui.components import charts
from pages.ui.components.palette import INK, dash
from pages.ui.components.sampling import CURVE_STEPS
from pages.ui.components.tables import show_table
from pages.ui.platform.mount import mount, unseen
from pages.ui.session import state
from pages.ui.session.series import current_series
from pages.ui.steps import paper

_ASKED = "ahead.asked"
# A browser compiles code only once it has run it a few times.
_COPIES = 3


def prepare() -> None:
    showing = st.session_state.pop(_ASKED, None) == "show"
    data = {"library": charts.library_address(), "figure": _figure() if showing else None}
    with st.sidebar, unseen("ahead"):
        on = {"samples": partial(st.session_state.__setitem__, _ASKED)}
        mount("ahead/main.js", data, key="ahead", on=on)
        if showing:
            for copy in range(_COPIES):
                _show_samples(f"Sample {copy}")
            _import_pages()
            _compare_example()


def _show_samples(label: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for choice in st.multiselect, st.segmented_control:
            choice(label, [label], default=label)
        st.selectbox(label, [label])
        st.radio(label, [label])
        for widget in st.text_input, st.number_input, st.toggle, st.slider, st.popover, st.expander:
            widget(label)
    with st.tabs([label])[0], st.columns(2)[0]:
        st.subheader(label, anchor=False, help=label)
        st.caption(f"**{label}** :green-badge[:material/check:]")
        paper.table([label], [[r"$\bar x^2 = \frac{\sum x}{n}$"]])
        show_table(pd.DataFrame({label: [label]}), label)


@cache
def _figure() -> str:
    chart, x = charts.figure("x", "y"), np.linspace(0, 9, CURVE_STEPS)
    for dots in x, x[::40]:
        chart.add_scatter(x=dots, y=dots, mode="markers", marker={"color": INK, "size": 9})
    for slot in range(3):
        chart.add_scatter(x=x, y=np.sin(slot * x), mode="lines", line={"dash": dash(slot)})
    charts.say_thinned(chart, 1, 2)
    return chart.to_json()


@cache
def _import_pages() -> None:
    for module in pkgutil.walk_packages(ui.__path__, "pages.ui."):
        importlib.import_module(module.name)
    importlib.import_module("scipy.special")  # fitcore leaves it until a p-value is wanted.


def _compare_example() -> None:
    """An example's own models are known to be quick. A visitor's might hold up the next click."""
    workspace = state.get()
    example = EXAMPLES.get(workspace.data.example or "")
    if example and {model.text for model in workspace.models} <= set(example.models):
        with suppress(FitError):
            comparison = comparison_of(workspace.models, current_series())
            _ = comparison.verdict, comparison.table
