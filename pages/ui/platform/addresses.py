"""The address that other people should be given."""

import re
from urllib.parse import urlsplit

import streamlit as st

from pages.ui.platform.mount import root_path

_THIS_COMPUTER = re.compile(r"localhost|.*\.localhost|127(\.\d+){3}|::1?|0\.0\.0\.0")


def public_address(seen: str, host: str, port: int) -> tuple[str, bool]:
    """The scheme and host for a link, and whether others can reach them.

    `seen` is the visitor's own address; `host` and `port` are those that the server announces.
    """
    url = urlsplit(seen)
    if not _THIS_COMPUTER.fullmatch(url.hostname or "localhost"):
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}", True
    if _THIS_COMPUTER.fullmatch(host):
        return f"{url.scheme}://{url.netloc}", False
    return f"{url.scheme}://{host}:{port}", True


def app_address() -> tuple[str, bool]:
    """The app's address, ending in a slash, and whether others can reach it."""
    address, reachable = public_address(
        st.context.url or "", st.get_option("browser.serverAddress"), st.get_option("server.port")
    )
    return address + root_path(), reachable


def join_address(code: str) -> tuple[str, bool]:
    """Where students join a class, and whether they can reach it."""
    address, reachable = app_address()
    return f"{address}c/{code}", reachable
