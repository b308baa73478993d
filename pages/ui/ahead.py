"""Readies the browser and the server for the other pages while the visitor looks at the first.

Streamlit fetches and compiles each kind of widget at its first use, and Plotly's first draws are
its slowest. So each kind is shown once where nobody sees it, and then taken away.
"""

import importlib
import pkgutil
from functools import cache, partial

import numpy as np
import streamlit as st

from pages import ui
from pages.ui import charts
from pages.ui.mount import mount

_ASKED, _LABEL = "ahead.asked", "Unseen"


@st.fragment
def prepare() -> None:
    showing = st.session_state.pop(_ASKED, None) == "show"
    data = {"library": charts.library_address(), "figure": _figure() if showing else None}
    on = {"samples": partial(st.session_state.__setitem__, _ASKED)}
    mount("ahead/main.js", data, key="ahead", on=on)
    if showing:
        _samples()
        _import_pages()


@cache
def _import_pages() -> None:
    for module in pkgutil.walk_packages(ui.__path__, "pages.ui."):
        importlib.import_module(module.name)
    importlib.import_module("scipy.special")  # fitcore leaves it until a p-value is wanted.


@cache
def _figure() -> str:
    chart = charts.figure("x", "y")
    for mode in "markers", "lines":
        chart.add_scatter(x=np.arange(200.0), y=np.arange(200.0), mode=mode, line={"dash": "dot"})
    charts.say_thinned(chart, 1, 2)
    return str(chart.to_json())


def _samples() -> None:
    st.markdown("<div>\n\n$x^2$ :green-badge[:material/check:]\n\n</div>", unsafe_allow_html=True)
    st.multiselect(_LABEL, [_LABEL], [_LABEL])
    st.segmented_control(_LABEL, [_LABEL])
    st.tabs([_LABEL])
    for widget in st.text_input, st.number_input, st.toggle, st.slider, st.popover:
        widget(_LABEL)
