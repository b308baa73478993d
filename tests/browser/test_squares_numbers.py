"""The board reads and writes numbers as fitcore does."""

import random

import pytest
from playwright.sync_api import expect

from fitcore import ReadError
from fitcore.data import read_number
from fitcore.text.rounding import format_number
from tests.browser.squares import Board
from tests.fitcore.data.reading.test_typed import MEANT

PARTS = [
    *"0125790011",
    "000",
    "250",
    *",,..  -−+/e。，１５'½²⁻",
    "×10^",
    "x 10",
    "10**",
    "(",
    ")",
    "k",
]
READ = """async (texts) => {
  const { readNumber } = await import("/assets/board/model/typed.js");
  return texts.map((text) => { try { return readNumber(text); } catch (e) { return e.message; } });
}"""
ROUND = """async (cases) => {
  const { rounded } = await import("/assets/board/model/numbers.js");
  return cases.map(([value, digits]) => rounded(value, digits));
}"""


@pytest.fixture
def page(browser, server):
    """A page of the app's own, from which the board's modules can be imported."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/assets/board/board.css")
        yield page


def read(text):
    try:
        return read_number(text)
    except ReadError as error:
        return str(error)


def test_typed_numbers_are_read_or_refused_alike(page):
    draw = random.Random(0)
    made = ("".join(draw.choices(PARTS, k=draw.randint(1, 7))) for _ in range(20_000))
    texts = [*MEANT, "", "1,269", "1.3x", "1/0", "1e999", "0x10", "Infinity", "9" * 201, *made]
    wanted = list(map(read, texts))
    assert sum(not isinstance(each, str) for each in wanted) > 3000
    got = page.evaluate(READ, texts)
    assert [case for case in zip(texts, got, wanted, strict=True) if case[1] != case[2]] == []


def test_numbers_are_rounded_alike(page):
    draw = random.Random(0)
    ties = [12.125, 12.375, 0.5, 2.5, 9.5, 99_999.5, 999_999.5, 1_234_500.0, 0.0, -0.0, 1e-4, 1e21]
    ties += [draw.randint(-40_000, 40_000) / 2 ** draw.randint(0, 7) for _ in range(2000)]
    wide = [draw.uniform(-1, 1) * 10 ** draw.randint(-12, 24) for _ in range(2000)]
    cases = [(value, digits) for value in ties + wide for digits in (1, 3, 4, 6, 15)]
    got = page.evaluate(ROUND, cases)
    assert got[2] == "12.12"
    assert [c for c, text in zip(cases, got, strict=True) if text != format_number(*c)] == []


def test_the_slope_box_reads_what_was_meant_and_marks_what_it_cannot(visit):
    board = Board(visit("/"))
    box = board.box("Slope")
    for text, slope in ("1,4", 1.4), ("7/4", 1.75), ("1。5", 1.5):
        assert board.type(Slope=text).value("Slope") == slope
    total = board.settle().total
    box.fill("")
    box.press_sequentially("1.3x")
    box.press("Enter")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(board.root.get_by_role("alert")).to_contain_text("'1.3x' is not a number")
    assert board.settle().total == total
    box.press("Control+z")
    assert board.settle().value("Slope") == 1.5, "The refused text goes, and the good edit stays."
    expect(box).to_have_attribute("aria-invalid", "false")


def test_the_enter_that_confirms_an_input_methods_text_does_nothing_else(visit):
    board = Board(visit("/")).open("Guesses", "Edit points")
    board.mouse.click(*board.points()[0])
    total = board.total
    for label, text in ("Name of the guess", "山田"), ("The point’s y", "9"):
        box = board.root.get_by_label(label)
        box.fill(text)
        box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(board.settle()["pins"].get_by_role("listitem")).to_have_count(0)
    assert board.total == total
    box.press("Enter")
    assert board.settle().total != total
