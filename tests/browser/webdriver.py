"""Debian's Firefox and WebKit, which Playwright cannot drive, through the WebDriver protocols."""

import json
import os
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests
from websockets.sync.client import connect

from tests.browser.harness import PATIENCE, free_port

WINDOW = {"width": 500, "height": 900}
# With no proxy and no look-up of names, Firefox cannot call its makers' servers.
QUIET = 'user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);'


def eventually(check):
    """The first true result of `check()`, or its last."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        with suppress(OSError):  # Nothing is listening yet.
            if found := check():
                return found
        time.sleep(0.2)
    return check()


@contextmanager
def _running(*command):
    with subprocess.Popen(command, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class _Browser:
    """A subclass can `open` an address, `evaluate` an expression and `perform` actions."""

    def read(self, selector, expression="e.textContent"):
        """An expression of the element `e`, or None if there is no such element."""
        element = f"document.querySelector({json.dumps(selector)})"
        return json.loads(self.evaluate(f"JSON.stringify((e => e && ({expression}))({element}))"))

    def _box_at_rest(self, selector):
        """The element's box, or None while it is missing or the page is still being laid out."""
        before = self.read(selector, "e.getBoundingClientRect()")
        time.sleep(0.2)
        return before if before == self.read(selector, "e.getBoundingClientRect()") else None

    def drag(self, selector, by):
        box = eventually(lambda: self._box_at_rest(selector))
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + by[0], "y": y + by[1], "duration": 100},
            {"type": "pointerUp", "button": 0},
        ]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, selector):
        self.drag(selector, (0, 0))

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": keys}])


class _Firefox(_Browser):
    """Debian has no geckodriver, but Firefox speaks WebDriver BiDi itself."""

    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.tab, viewport=WINDOW)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        settings = {"target": {"context": self.tab}, "awaitPromise": False}
        return self.ask("script.evaluate", expression=expression, **settings)["result"]["value"]

    def perform(self, actions):
        self.ask("input.performActions", context=self.tab, actions=actions)


class _WebKit(_Browser):
    def __init__(self, http, url):
        self.http, self.url = http, url
        self.url += f"/session/{self.ask('session', capabilities={})['sessionId']}"
        self.ask("window/rect", **WINDOW)

    def ask(self, command, **body):
        response = self.http.post(f"{self.url}/{command}", json=body, timeout=2 * PATIENCE / 1000)
        assert response.ok, response.text
        return response.json()["value"]

    def open(self, url):
        self.ask("url", url=url)

    def evaluate(self, expression):
        return self.ask("execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.ask("actions", actions=actions)


@contextmanager
def firefox():
    port = free_port()
    flags = "--headless", "--no-remote", f"--remote-debugging-port={port}"
    url = f"ws://127.0.0.1:{port}/session"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(QUIET)
        with (
            _running("firefox-esr", *flags, "--profile", profile, "about:blank"),
            eventually(lambda: connect(url, proxy=None, max_size=None)) as socket,
        ):
            yield _Firefox(socket)


@contextmanager
def webkit():
    port = free_port()
    url, screen = f"http://127.0.0.1:{port}", "--server-args=-screen 0 1280x1024x24"
    with (
        _running("xvfb-run", "-a", screen, "WebKitWebDriver", f"--port={port}"),
        requests.Session() as http,
    ):
        http.trust_env = False
        assert eventually(lambda: http.get(f"{url}/status").ok)
        browser = _WebKit(http, url)
        yield browser
        http.delete(browser.url)
