"""A worksheet, opened from a disk with no network."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.harness import Visitor
from tests.browser.squares import Board, middle

TABLE = "pupil,t,d\nAnabel,1,6\nBen,2,5\nCy,3,7\nDee,4,10"
QUESTION = "</script><b>How fast</b> is it? $x ${y}"


@pytest.fixture
def from_disk(browser, tmp_path):
    reader = Visitor(browser, "")
    reader.context.set_offline(True)

    def open_file(content):
        (tmp_path / "sheet.html").write_bytes(content)
        reader.page.goto((tmp_path / "sheet.html").as_uri())
        return Board(reader)

    yield open_file
    reader.close()
    assert reader.problems == []


def test_a_worksheet_keeps_the_answer_and_the_other_columns_to_itself(visit, from_disk):
    app = visit("/").upload("class.csv", TABLE).click("Share and save")
    content = app.fill("Question for the worksheet", QUESTION).download("Download worksheet")
    assert b"Anabel" not in content
    board = from_disk(content)
    assert "1.4" not in board.page.locator("#data").text_content()
    expect(board["task"]).to_have_text(QUESTION)
    assert board.total == 14
    slope, intercept = board.drag(middle(board.slider("Slope")), (20, 0)).line
    misses = np.array([6, 5, 7, 10]) - slope * np.arange(1, 5) - intercept
    assert board.total == pytest.approx(misses @ misses, rel=1e-5)
    board.open("Guesses").pin("Mine", 1, 4).press("Unpin all", "Undo")
    expect(board["pins"]).to_contain_text("Mine")
    for absent in "Snap to best", "Landscape", "Edit points", "Descent", "Start a class":
        expect(board.root.get_by_role("button", name=absent)).to_have_count(0)


def test_a_worksheet_reveals_the_best_fit_if_the_teacher_allows(visit, from_disk):
    app = visit("/").upload("class.csv", TABLE).click("Share and save")
    board = from_disk(app.click("Students can reveal the best fit").download("Download worksheet"))
    expect(board["best-equation"]).to_be_hidden()
    board.open("Landscape", "Snap to best", "R²", "Predict", "Options")
    assert (*board.line, board.total) == (1.4, 3.5, 4.2)
    expect(board["r2"]).to_contain_text("= 0.7")


def test_a_worksheet_is_in_the_teachers_language(visit, from_disk):
    app = visit("/", locale="zh-CN")
    app.page.locator(".st-key-share button").click()
    board = from_disk(app.download("下载学习单")).press("教学工具", "猜测", "记下", "记下")
    expect(board["pins"].locator(".who")).to_have_text(["猜测 1", "猜测 2"])
    assert re.findall("[A-Za-z]{2,}", board.root.inner_text()) == []
