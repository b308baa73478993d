"""Large uploads share a stated total, and a visitor's share is freed when they go."""

import pytest
import streamlit as st

from fitcore import FitError
from pages.ui.platform import memory
from pages.ui.platform.memory import MB


def test_past_the_total_a_large_file_is_refused_until_someone_leaves(monkeypatch):
    monkeypatch.setattr(memory, "_HELD", type(memory._HELD)())
    sessions = [{} for _ in range(4)]

    def upload(visitor, size):
        monkeypatch.setattr(st, "session_state", sessions[visitor])
        memory.admit(size)

    for visitor in 0, 1, 2, 2:  # A second file takes the place of the first.
        upload(visitor, 100 * MB)
    with pytest.raises(FitError, match=r"at most 300 MB .* another 50 MB"):
        upload(3, 50 * MB)
    upload(3, 1 * MB)
    sessions[0].clear()
    upload(3, 50 * MB)
    assert sorted(memory._HELD.values()) == [50 * MB, 100 * MB, 100 * MB]
