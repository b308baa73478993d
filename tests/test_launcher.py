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
    """Gives the computer one more adapter, which is listed before its Wi-Fi."""

    def add(name, address, hardware):
        cards = {
            "lo": ("127.0.0.1", ""),
            "unplugged": ("192.0.2.9", ""),
            name: (address, hardware),
            "Wi-Fi": ("192.0.2.7", "3C-22-FB-01-02-03"),
        }
        families = socket.AF_INET, psutil.AF_LINK
        links = {
            name: [
                SimpleNamespace(family=f, address=a) for f, a in zip(families, card, strict=True)
            ]
            for name, card in cards.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: links)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return add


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


@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "172.17.0.2", ""),
        ("VMware Network Adapter VMnet8", "192.168.80.2", ""),
        ("VirtualBox Host-Only Network", "192.168.56.2", ""),
        ("vEthernet (WSL)", "172.20.0.2", ""),
        ("Ethernet 2", "192.168.56.2", "0A-00-27-00-00-0C"),
        ("eth1", "192.168.80.2", "00:50:56:c0:00:08"),
        ("tailscale0", "100.64.0.5", ""),
        ("unheard-of", "10.0.3.1", ""),
        ("eth0", "169.254.3.4", ""),
    ],
    ids=lambda other: other[0],
)
def test_the_class_flag_announces_the_real_network_card(monkeypatch, network, other):
    network(*other)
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
