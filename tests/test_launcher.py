"""The flags that the command passes on, and the address that a class is given."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from streamlit.web import cli

import app
from pages.ui.platform.addresses import public_address


@pytest.fixture
def network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.0.2.9", "wlan0": "192.0.2.7"}
    links = {name: [SimpleNamespace(family=socket.AF_INET, address=a)] for name, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: links)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def streamlit_flags(monkeypatch, *arguments):
    passed = []
    monkeypatch.setattr(sys, "argv", ["fit-explorer", *arguments])
    monkeypatch.setattr(cli, "main", lambda command, **_: passed.extend(command))
    monkeypatch.setattr(app, "_announce", lambda *_, **__: None)
    app.launch()
    return passed[2:]


def test_without_the_class_flag_no_address_is_opened_up(monkeypatch):
    flags = streamlit_flags(monkeypatch, "--server.port", "9000")
    assert flags[-2:] == ["--server.port", "9000"]
    assert not any("address" in flag.lower() for flag in flags)


def test_the_class_flag_announces_the_real_network_card(monkeypatch, network):
    flags = streamlit_flags(monkeypatch, "--class")
    assert {"--server.address=0.0.0.0", "--browser.serverAddress=192.0.2.7"} <= set(flags)


@pytest.mark.parametrize(
    ("seen", "announced", "expected"),
    [
        ("http://localhost:8501/compare", "localhost", ("http://localhost:8501", False)),
        ("http://[::1]:8501/", "localhost", ("http://[::1]:8501", False)),
        ("http://127.0.0.1:8501/", "192.0.2.7", ("http://192.0.2.7:8501", True)),
        ("https://school.example/fit/data", "localhost", ("https://school.example", True)),
    ],
)
def test_a_link_uses_an_address_that_students_can_reach(seen, announced, expected):
    assert public_address(seen, announced, 8501) == expected
