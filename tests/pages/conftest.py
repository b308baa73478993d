"""A visitor's session without a server, and Plotly's own check of every figure."""

import json

import plotly.graph_objects as go
import pytest
import streamlit as st

from fitcore.figures import Figure
from pages.ui.platform.mount import to_json


@pytest.fixture
def session(monkeypatch):
    """An empty session, for code that reads `st.session_state` outside a script run."""
    monkeypatch.setattr(st, "session_state", {})


def _paths(settings, above=()):
    for name, value in enumerate(settings) if isinstance(settings, list) else settings.items():
        if isinstance(value, dict) or name in ("data", "annotations", "shapes"):
            yield from _paths(value, (*above, name))
        elif value is not None:
            yield (*above, name)


@pytest.fixture(autouse=True)
def checked_figures(monkeypatch):
    """Plotly's script passes over a setting that it does not know; `graph_objects` refuses it."""
    to_dict = Figure.to_dict

    def check(figure):
        sent = json.loads(to_json(plain := to_dict(figure)))
        # Paths that it rewrites, such as `marker_color`, mean nothing to the script.
        assert set(_paths(sent)) <= set(_paths(go.Figure(sent).to_dict()))
        return plain

    monkeypatch.setattr(Figure, "to_dict", check)
