"""The student's page and a worksheet in Firefox and WebKit. `.ci/run` installs both."""

import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.squares import Board
from tests.browser.webdriver import eventually, firefox, webkit

PROGRAMS = {firefox: ["firefox-esr"], webkit: ["WebKitWebDriver", "xvfb-run"]}


@pytest.fixture(params=PROGRAMS)
def student(request):
    if missing := [name for name in PROGRAMS[request.param] if not shutil.which(name)]:
        pytest.skip(f"{missing[0]} is not on PATH.")
    with request.param() as browser:
        yield browser


def test_a_student_sends_a_line_and_takes_the_worksheet_home(visit, student, tmp_path):
    app = visit("/?example=four-points")
    board = Board(app).press("Start a class")
    address = board["join-url"].inner_text()
    student.open(address)
    total = "[data-testid=sse]"
    assert eventually(lambda: student.read(total) == "14.0000")
    for drawn in ".guess", ".squares rect":
        stroke = eventually(partial(student.read, drawn, "getComputedStyle(e).stroke"))
        assert stroke not in (None, "none", "rgb(0, 0, 0)")

    student.drag(".handle.turn:last-child", (0, -50))
    assert eventually(lambda: float(student.read(total)) < 14)
    student.type("[aria-label='Your name']", "Ana")
    student.click(".sending button")
    expect(board["class-count"]).to_have_text("1")
    sent = student.read(total)
    student.open(address)
    assert eventually(lambda: student.read(total) == sent)
    board.press("Reveal")
    assert eventually(lambda: student.read("[data-testid=sent]") == "Your line ranks 1 of 1.")
    # The board draws on the next frame after the rank is written.
    assert eventually(lambda: student.read("[data-testid=best-equation]") == "y = 1.4x + 3.5")

    app.click("Share and save").click("Students can reveal the best fit")
    (tmp_path / "sheet.html").write_bytes(app.download("Download worksheet"))
    student.open((tmp_path / "sheet.html").as_uri())
    assert eventually(lambda: student.read(total) == "14.0000")
    student.click("button.main")
    assert eventually(lambda: student.read(total) == "4.20000")
