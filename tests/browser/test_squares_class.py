"""A live class, with a teacher's window and students' phones."""

import json
import re

from playwright.sync_api import expect

from tests.browser.classroom import phones
from tests.browser.squares import Board
from tests.browser.test_accessibility import AXE

TABLE = "pupil,t,d\nAnabel,1,6\nBruno,2,5\nCyrus,3,7\nDelia,4,10"
MARKUP = "<img src=x onerror=alert(1)>"


def marks(board, test_id):
    return board.drawn()[test_id].get_attribute("d").count("M")


def test_a_round_of_lines_from_the_code_to_the_ranks(visit, browser):
    app = visit("/").upload("class.csv", TABLE)
    board = Board(app)
    with phones(browser, board, "Ana", MARKUP, "Chen") as (ana, other, chen):
        expect(board.root.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
        expect(board.root).to_contain_text("fit-explorer --class")
        ana.send_line(0, 0)
        ana.send_line(1.3, 3.7)
        other.send_line(1.5, 3.3)
        chen.send_line(1, 4)
        expect(board["class-count"]).to_have_text("3")
        assert marks(board, "class-lines") == marks(board, "class-dots") == 3
        names = board["class-list"].locator(".who")
        expect(names).to_have_text(["Ana", MARKUP, "Chen"])
        expect(board["class-best"]).to_be_hidden()
        for secret in "1.4", "4.2", "rank", "Anabel", "Chen":
            assert secret not in "".join(ana.answers)
        ana.page.evaluate(AXE.read_text(encoding="utf-8"))
        assert ana.page.evaluate("axe.run().then((found) => found.violations)") == []

        ana.page.reload()
        assert Board(ana).line == (1.3, 3.7)
        ana.page.get_by_role("button", name="Send my line").click()
        board.settle().page.reload()
        board = Board(app.idle())
        expect(board["class-count"]).to_have_text("3")

        board.press("Hide names", "Reveal")
        for phone, rank in (ana, 1), (other, 1), (chen, 3):
            expect(phone.status).to_have_text(f"Your line ranks {rank} of 3.")
            expect(Board(phone)["best-equation"]).to_have_text("y = 1.4x + 3.5")
        expect(names).to_have_text(["Student 1", "Student 2", "Student 3"])
        expect(board["class-average"]).to_have_text("Class average: y = 1.267x + 3.666")
        expect(board.root).not_to_contain_text("Ana")
        board.root.get_by_role("button", name="Remove Student 2").click()
        expect(chen.status).to_have_text("Your line ranks 2 of 2.")

        board.settle().press("New round")
        expect(board["class-count"]).to_have_text("0")
        expect(chen.page.get_by_role("button", name="Send my line")).to_be_visible()
        expect(Board(chen)["best-equation"]).to_be_hidden()
        work = app.click("Share and save").download("Save", within=app.page.get_by_role("dialog"))
    first = json.loads(work)["views"]["squares"]["rounds"][0]["received"]
    assert [(e["name"], e["values"], e["rank"]) for e in first] == [
        ("Ana", [1.3, 3.7], 1),
        ("Chen", [1, 4], 2),
    ]
    opened = Board(visit("/").upload("lesson.fit.json", work))
    opened.root.get_by_label("Round", exact=True).select_option("Round 1")
    assert marks(opened, "class-lines") == 2
    expect(opened.root.get_by_role("button", name="Reveal")).to_be_hidden()


def test_points_join_the_table_and_a_phone_outlasts_a_lost_network(visit, browser):
    app = visit("/").upload("class.csv", TABLE)
    board = Board(app)
    with phones(browser, board, "Ana") as [ana]:
        expect(Board(ana)["sse"]).to_have_text("14.0000")
        ana.context.set_offline(True)
        ana.page.get_by_role("textbox", name="Your name").fill("Ana")
        ana.page.get_by_role("button", name="Send my line").click()
        expect(ana.status).to_contain_text("Check the Wi-Fi")
        board.press("Collect points", "Ask for the points")
        ana.context.set_offline(False)

        ana.send_point({"t": "2,5", "d": 8})
        expect(app.sidebar).to_contain_text("5 rows")
        expect(board["class-list"]).to_contain_text("Ana (2.5, 8)")
        assert len(board.settle().points()) == 5
        assert len(board.travel("undo").points()) == 4
        ana.page.get_by_role("textbox", name="d", exact=True).fill("8 or so")
        ana.page.get_by_role("button", name="Send my point").click()
        expect(ana.status).to_contain_text("'8 or so' is not a number")


def test_no_earlier_set_up_is_offered_for_the_points_of_a_class(visit, browser):
    app = visit("/").upload("class.csv", TABLE)
    board = Board(app).type(Slope=1).settle()
    reapply = app.sidebar.get_by_role("button", name="Reapply the last set-up")
    with phones(browser, board, "Ana") as [ana]:
        board.press("Collect points").root.get_by_label("Name of x").fill("Span")
        board.press("Ask for the points")
        ana.send_point({"Span": 160, "d": 8})
        expect(app.sidebar).to_contain_text("The class's points")
        app.idle()
        expect(reapply).to_have_count(0)
    app.upload("second.csv", TABLE + "\nEmil,5,11")
    expect(reapply).to_be_visible()


def test_share_and_save_opens_while_lines_are_arriving(visit, browser):
    app = visit("/")
    board = Board(app)
    with phones(browser, board, "Ana") as [ana]:
        ana.send_line(1, 0)
        expect(board["class-count"]).to_have_text("1")
        work = app.click("Share and save").download("Save", within=app.page.get_by_role("dialog"))
    assert json.loads(work)["views"]["squares"]["rounds"][0]["received"][0]["values"] == [1, 0]


def test_each_phone_has_its_own_language_and_keeps_its_line_on_a_switch(visit, browser):
    board = Board(visit("/").upload("class.csv", "day,y\n2024-03-01,1\n2024-03-02,3\n2024-03-04,4"))
    with phones(browser, board, "Student 1", "Student 2") as (first, second):
        first.send_line(1, 1)
        first.page.get_by_label("Language").select_option("zh_Hans")
        expect(first.page.get_by_role("button", name="发送我的直线")).to_be_visible()
        expect(first.page.locator("html")).to_have_attribute("lang", "zh-Hans")
        expect(Board(first)["equation"]).to_have_text("y = 1x + 1")
        board.press("Reveal")
        expect(first.status).to_have_text("你的直线在 1 条中排第 1 名。")
        assert set(re.findall("[A-Za-z]{2,}", Board(first).root.inner_text())) == {"day"}
        expect(second.status).to_contain_text("The round is over.")
        board.press("End the class", "Press again to end")
        expect(first.status).to_contain_text("这个网址没有课堂")
        expect(second.status).to_contain_text("There is no class")


def test_a_line_sent_while_the_teacher_is_on_another_page_is_there_on_their_return(visit, browser):
    app = visit("/")
    with phones(browser, Board(app), "Student 1") as [student]:
        app.goto("Steps")
        student.send_line(1, 0)
        board = Board(app.goto("Squares"))
        expect(board["class-count"]).to_have_text("1")
        board.press("Reveal")
        expect(student.status).to_have_text("Your line ranks 1 of 1.")
