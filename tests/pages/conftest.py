"""A visitor's session without a server."""

import pytest
import streamlit as st


@pytest.fixture
def session(monkeypatch):
    """An empty session, for code that reads `st.session_state` outside a script run."""
    monkeypatch.setattr(st, "session_state", {})
