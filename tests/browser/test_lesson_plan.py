"""docs/lesson-plan.md, followed click by click."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.squares import Board


def test_the_lesson_at_the_board(visit):
    board = Board(visit("/").choose("Example", "Heights and weights"))
    says = board.root.get_by_text
    board.open("Options", "Mean line", "Options")
    assert (*board.line, board.total) == (0, 165.25, 313.5)

    board.press("Guesses")
    for name in "First", "Second":
        board.slider("Slope").press("PageUp")
        board.root.get_by_role("textbox", name="Name of the guess").fill(name)
        board.press("Pin")
    assert board.total < 313.5
    board.press("Reset", "Landscape")
    board.slider("Slope").press("PageUp")
    expect(says("Slope of the tangent: -")).to_be_visible()
    board.press("Best fit", "Snap to best")
    assert (*board.line, board.total) == pytest.approx((0.751, 124.3, 113.6), rel=1e-3)
    expect(board.root.get_by_role("listitem")).to_contain_text(["Second", "First"])
    expect(says(re.compile("tangent.*flat"))).to_be_visible()

    board.press("Guesses", "Reset", "Descent", "Play")
    assert board.total == pytest.approx(113.6, rel=1e-3)
    board.press("Reset").slider("Learning rate").press("End")
    board.press("Play")
    expect(says(re.compile("diverg", re.I))).to_be_visible()

    board.press("Snap to best", "R²")
    expect(says("R² = 1 − 113.6 / 313.5 = 0.6376")).to_be_visible()
    board.press("Predict").root.get_by_role("textbox", name="Predict at x").fill("60")
    expect(says("Your line 169.38")).to_be_visible()
    board.press("Why squares?", "Horizontal squares", "Snap to best")
    expect(says("Your line 171.73")).to_be_visible()


def test_the_derivation_and_the_doubts(visit):
    app = visit("/steps").choose("Example", "Four points").click("By hand").click("By calculus")
    expect(app.main.locator("annotation", has_text=r"30\,a + 10\,b = 77")).to_be_attached()

    app.goto("Diagnose").choose("Example", "Anscombe's quartet")
    for column in "y2", "y3":
        app.choose("y column", column)
        expect(app.main.get_by_text("slope = 0.50 ± 0.12")).to_be_visible()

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
