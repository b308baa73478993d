"""Each patch, and each use of a private name, tried on the real Streamlit."""

import socket

import pytest
from streamlit import net_util
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.ui.platform import patches


@pytest.fixture
def restored(monkeypatch):
    for name in "get_external_ip", "get_internal_ip":
        monkeypatch.setattr(net_util, name, getattr(net_util, name))
    name = "on_script_will_rerun"
    monkeypatch.setattr(SafeSessionState, name, getattr(SafeSessionState, name))


def interrupted_callback():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    def work():
        get_script_run_ctx().script_requests.request_rerun(RerunData())  # As the next click does.
        st.session_state["finished"] = True

    st.button("Work", on_click=work)


@pytest.mark.parametrize("patched", [False, True])
def test_a_callback_outlasts_the_next_click_only_with_the_patch(restored, patched):
    if patched:
        patches.apply()
    app = AppTest.from_function(interrupted_callback, default_timeout=60).run()
    assert ("finished" in app.button[0].click().run().session_state) == patched


def test_a_strange_origin_is_refused_without_opening_a_socket(restored, monkeypatch):
    patches.apply()
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("A socket was opened."))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("A name was looked up."))
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def bound_box():
    import streamlit as st

    from pages.ui.components.widgets import bind

    st.text_input("Title", **bind("title", "Decay", print))


def test_a_run_does_not_overwrite_what_is_being_typed():
    app = AppTest.from_function(bound_box, default_timeout=60)
    assert app.run().text_input[0].proto.set_value
    assert not app.run().text_input[0].proto.set_value
    assert app.text_input[0].value == "Decay"


def counted_uploads():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from pages.ui.components.widgets import uploader

    uploader("File", "upload", lambda *file: st.session_state.update(received=file))
    held = get_script_run_ctx().uploaded_file_mgr.file_storage
    st.session_state["held"] = sum(map(len, held.values()))


def test_an_upload_is_handed_over_and_not_held():
    app = AppTest.from_function(counted_uploads, default_timeout=60).run()
    app.file_uploader[0].set_value(("lab.csv", b"1,2", "text/csv")).run()
    assert app.session_state["received"] == ("lab.csv", b"1,2")
    assert app.session_state["held"] == 0
