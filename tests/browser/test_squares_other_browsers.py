"""The student's page and a worksheet in Firefox and WebKit, through WebDriver.

Each test is skipped unless its driver is on PATH: `geckodriver`, or `WebKitWebDriver` with
`xvfb-run`, since that browser needs a display.
"""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.harness import free_port
from tests.browser.squares import Board

DRIVERS = {
    "firefox": (["geckodriver"], {"moz:firefoxOptions": {"args": ["-headless"]}}),
    "webkit": (["xvfb-run", "-a", "WebKitWebDriver"], {}),
}


def eventually(check):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if found := check():
                return found
        time.sleep(0.2)
    return check()


class WebDriver:
    def __init__(self, port, capabilities):
        self.http, self.url = requests.Session(), f"http://127.0.0.1:{port}"
        self.http.trust_env = False
        assert eventually(lambda: self.http.get(f"{self.url}/status").ok)
        session = self.post("session", capabilities={"alwaysMatch": capabilities})
        self.url += f"/session/{session['sessionId']}"

    def post(self, command, **body):
        response = self.http.post(f"{self.url}/{command}", json=body, timeout=120)
        if not response.ok:
            raise requests.HTTPError(response.text)
        return response.json()["value"]

    def find(self, selector):
        return eventually(lambda: self.post("element", using="css selector", value=selector))

    def read(self, selector, expression="e.textContent"):
        script = f"const e = arguments[0]; return {expression};"
        return self.post("execute/sync", script=script, args=[self.find(selector)])

    def act(self, selector, command, **body):
        [element] = self.find(selector).values()
        self.post(f"element/{element}/{command}", **body)

    def drag(self, selector, by):
        move = {"type": "pointerMove", "duration": 100}
        steps = [
            {**move, "origin": self.find(selector), "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {**move, "origin": "pointer", "x": by[0], "y": by[1]},
            {"type": "pointerUp", "button": 0},
        ]
        self.post("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@pytest.fixture(params=DRIVERS)
def student(request):
    command, capabilities = DRIVERS[request.param]
    if not (shutil.which(command[0]) and shutil.which(command[-1])):
        pytest.skip(f"{command[0]} or its browser is not on PATH.")
    port = free_port()
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as process:
        try:
            driver = WebDriver(port, capabilities)
            yield driver
            driver.http.delete(driver.url)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_a_student_sends_a_line_and_takes_the_worksheet_home(visit, student, tmp_path):
    app = visit("/?example=four-points")
    board = Board(app).press("Start a class")
    student.post("window/rect", width=500, height=950)
    student.post("url", url=board["join-url"].inner_text())
    total = "[data-testid=sse]"
    assert eventually(lambda: student.read(total) == "14.0000")
    for drawn in ".guess", ".squares rect":
        assert student.read(drawn, "getComputedStyle(e).stroke") not in ("none", "rgb(0, 0, 0)")

    student.drag(".handle.turn:last-child", (0, -50))
    assert eventually(lambda: float(student.read(total)) < 14)
    student.act("[aria-label='Your name']", "value", text="Ana")
    student.act(".sending button", "click")
    expect(board["class-count"]).to_have_text("1")
    sent = student.read(total)
    student.post("refresh")
    assert eventually(lambda: student.read(total) == sent)
    board.press("Reveal")
    assert eventually(lambda: student.read("[data-testid=sent]") == "Your line ranks 1 of 1.")
    assert student.read("[data-testid=best-equation]") == "y = 1.4x + 3.5"

    app.click("Share and save").click("Students can reveal the best fit")
    (tmp_path / "sheet.html").write_bytes(app.download("Download worksheet"))
    student.post("url", url=(tmp_path / "sheet.html").as_uri())
    student.act("button.main", "click")
    assert eventually(lambda: student.read(total) == "4.20000")
