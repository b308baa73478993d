"""One server and one browser for all the browser tests, and a fresh visitor for each."""

import pytest

from tests.browser import harness


@pytest.fixture(scope="session")
def browser():
    if harness.chromium_path() is None:
        pytest.skip("Chromium is not on PATH. Install it, or name it in CHROMIUM.")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with harness.Server() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """`visit("/compare", phone=True, dark=True)` opens the app for a new visitor."""
    with harness.visitors(browser, server) as visit:
        yield visit
