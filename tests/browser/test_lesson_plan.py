"""docs/lesson-plan.md, followed click by click."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import phones
from tests.browser.squares import Board, middle

MEASURED = (160, 158), (171, 173), (179, 177)


def test_the_lesson_with_one_teacher_and_three_phones(visit, browser):
    board = Board(visit("/").choose("Example", "Heights and weights"))
    says = board.root.get_by_text
    assert (*board.line, board.total) == (0, 165.25, 313.5)

    with phones(browser, board, "First", "Second", "Third") as students:
        for phone, reach in zip(students, (25, 45, -20), strict=True):
            own = Board(phone)
            own.drag(middle(own.slider("Slope")), (reach, 0))
            phone.send("line")
        expect(board["class-count"]).to_have_text("3")
        board.press("Reveal")
        expect(board["class-best"]).to_contain_text(re.compile(r"y = 0\.751\d*x \+ 124\.298"))
        expect(students[2].status).to_have_text("Your line ranks 3 of 3.")
        assert Board(students[0]).number("least") == pytest.approx(113.6, rel=1e-3)

        board.press("Class", "Reset").slider("Slope").press("PageUp")
        expect(says("Slope of the tangent: -")).to_be_visible()
        board.press("Snap to best")
        expect(says("The tangent is flat")).to_be_visible()
        board.open("R²")
        expect(says("R² = 1 − 113.6 / 313.5 = 0.6376")).to_be_visible()
        board.press("Predict").root.get_by_role("textbox", name="Predict at x").fill("60")
        expect(says("Your line 169.38")).to_be_visible()

        board.press("Class", "Collect points")
        for axis, name in ("x", "Arm span"), ("y", "Height"):
            board.root.get_by_label(f"Name of {axis}").fill(name)
        board.press("Ask for the points")
        for phone, (span, height) in zip(students, MEASURED, strict=True):
            phone.send_point({"Arm span": span, "Height": height})
        expect(board.app.sidebar).to_contain_text("3 rows")
        board.settle().press("New round")
        students[0].send_line(1, 0)
        board.press("Reveal")
        expect(students[0].status).to_have_text("Your line ranks 1 of 1.")
        expect(board["class-list"]).to_contain_text("First12")
        board.press("End the class", "Press again to end")
        expect(students[1].status).to_contain_text("may have ended")

    sheet = board.app.click("Share and save").download("Download worksheet")
    assert b'"y":[158.0,173.0,177.0]' in sheet


def test_the_extras_at_the_board(visit):
    board = Board(visit("/?example=heights-weights")).open("Descent", "Play")
    says = board.root.get_by_text
    assert board.total == pytest.approx(113.6, rel=1e-3)
    board.press("Reset").slider("Learning rate").press("End")
    board.press("Play")
    expect(says(re.compile("diverg", re.I))).to_be_visible()
    board.press("Predict").root.get_by_role("textbox", name="Predict at x").fill("60")
    board.press("Why squares?", "Horizontal squares", "Snap to best")
    expect(says("Your line 171.73")).to_be_visible()


def test_the_derivation_and_the_doubts(visit):
    app = visit("/steps").choose("Example", "Four points").click("Hide the answers")
    slope = app.main.locator(".asked", has_text=r"\frac{S_{xy}}{S_{xx}}")
    slope.locator("summary").click()
    expect(slope.locator("details .katex")).to_contain_text("1.4")
    app.click("By calculus")
    expect(app.main.locator("annotation", has_text=r"30\,a + 10\,b = 77")).to_be_attached()

    app.goto("Diagnose").choose("Example", "Anscombe's quartet")
    result = app.main.get_by_role("row", name=re.compile(r"slope.* 0\.50 ± 0\.12"))
    app.choose("y column", "y2").choose("Model", "Line")
    expect(result).to_be_visible()
    app.choose("y column", "y3")
    expect(result).to_be_visible()

    app.goto("Simulate").choose("True curve", "A noisy line").click("New sample").click(
        "New sample"
    )
    app.click("Many samples")
    expect(app.main.get_by_text(re.compile(r"in 9[3-6]\d of 1,000 samples"))).to_be_visible()
    app.click("Overfitting")
    for degree in range(2, 15):
        app.main.get_by_role("slider", name="Degree of the polynomial").press("ArrowRight")
        expect(app.main.get_by_text(f"At degree {degree} ")).to_be_visible()
    expect(app.main.get_by_text("the extra terms follow the noise")).to_be_visible()
