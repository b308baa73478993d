"""The table editor: no edit is lost, changed or put in another row."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.data import cell, column_texts, drag_box, expect_line, heading, saved, type_from


def test_a_blank_table_is_filled_as_fast_as_keys_can_be_pressed(visit):
    app = visit("/data").click("Source").click("Blank table")
    expect(app.main.get_by_text("Type in the table")).to_be_visible()
    x, y = list(range(1, 13)), [3 * n + n % 2 + 0.5 for n in range(12)]
    keys = "".join(f"{a}\t{b}\n" for a, b in zip(x, y, strict=True))
    type_from(app, cell(app, "x", None), f"{keys}13\n")
    expect_line(app, x, y)
    assert column_texts(app, 1) == [*map(str, y), ""]

    # Each of these is sent before the one before it has been made.
    app.main.get_by_label("Delete row 1", exact=True).click()
    heading(app, 2).fill("height")
    cell(app, "x", 1).click()
    type_from(app, cell(app, "height", 1), "4\n")
    expect_line(app, x[1:], [4, *y[2:]])
    app.page.keyboard.press("Control+z")
    expect_line(app, x[1:], y[1:])

    # The half-filled row outlives a refresh.
    app.idle().open("/data")
    expect(cell(app, "x", 12)).to_have_value("13")
    expect(cell(app, "height", 12)).to_have_value("")


def test_numbers_are_exact_and_a_slip_stays_to_be_corrected(visit):
    texts = ["1.0000000000000003e-9", "1000000000000001", "0.30000000000000004"]
    app = visit("/data").paste("x,y\n" + "".join(f"{n},{text}\n" for n, text in enumerate(texts)))
    assert column_texts(app, 1) == texts
    type_from(app, cell(app, "y", 1), "6.02214076e23\nrc\n")
    expect(app.main.get_by_role("alert")).to_contain_text("Row 2 keeps its old value. 'rc' is not")
    assert column_texts(app, 1) == ["6.02214076e23", "rc", texts[2]]
    cell(app, "y", 2).press("Escape")
    assert column_texts(app, 1) == ["6.02214076e23", *texts[1:]]

    app.page.evaluate("navigator.clipboard.writeText('7\\t8\\n9\\t10\\n')")
    cell(app, "x", 3).press("Control+v")
    expect(cell(app, "y", 4)).to_have_value("10")
    assert column_texts(app, 0) == ["0", "1", "7", "9"]


def test_an_edit_made_on_the_way_to_another_page_is_kept(visit):
    app = visit("/data").paste("(1,6) (2,5) (3,7) (4,10)")
    cell(app, "y", 4).fill("13")
    app.goto("Steps").goto("Data")
    expect_line(app, [1, 2, 3, 4], [6, 5, 7, 13], degree=2)


def test_a_table_of_100000_rows_is_paged_edited_and_selected(visit):
    x = np.arange(100_000.0)
    y = 2 * x + x % 7
    rows = "".join(f"{a:.0f},{b:.0f}\n" for a, b in zip(x, y, strict=True))
    app = visit("/data").upload("large.csv", f"x,y\n{rows}")
    expect_line(app, x, y)
    app.fill("Go to row", 70_000)
    expect(cell(app, "x", 70_000)).to_be_focused()

    # The second and third values are typed while their page is still on its way.
    type_from(app, cell(app, "y", 70_000), "100\n200\n300\n")
    y[69_999:70_002] = 100, 200, 300
    expect_line(app, x, y)
    expect(app.main.get_by_text("70,001–70,100 of 100,000")).to_be_visible()

    saved(app.click("+ Add row"))
    type_from(app, cell(app, "x", None), "100000\t7\n")
    x, y = np.append(x, 100_000), np.append(y, 7)
    expect_line(app, x, y)

    # A box takes every point in it, and not only those that have a marker.
    drag_box(app.click("Drag a box"), (-2000, 60_000), (40_000, -5000))
    button = app.main.get_by_role("button", name="Leave out")
    count = int(button.inner_text().split()[2].replace(",", ""))
    assert 28_000 < count < 32_000
    button.click()
    expect(app.sidebar).to_contain_text(f"{count:,} left out")


def test_a_message_that_arrives_late_does_not_take_an_edit_back(visit):
    app = visit("/data").paste("(1,6) (2,5) (3,7) (4,10)")
    app.page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (message) {
        window.sendAgain ??= () => send.call(this, message);
        send.call(this, message);
      };
    }""")
    type_from(app, cell(app, "y", 4), "12\n")
    app.page.evaluate("sendAgain()")
    type_from(app.idle(), cell(app, "y", 1), "4\n")
    expect_line(app, [1, 2, 3, 4], [4, 5, 7, 12], degree=2)


def test_a_computed_column_is_read_only_and_follows_edits_and_renamings(visit):
    app = visit("/data").paste("u,v\n1,6\n2,5\n4,10\n").click("Compute")
    app.main.get_by_label("Name", exact=True).fill("ratio")
    app.fill("Column formula", "v/u")
    expect(cell(app, "ratio", 2)).to_have_value("2.5")
    expect(cell(app, "ratio", 2)).not_to_be_editable()
    type_from(app, heading(app, 2), "w\n9\n")
    expect(cell(app, "w", 1)).to_have_value("9")
    expect(cell(app, "ratio", 1)).to_have_value("9")


def test_undo_takes_back_a_refused_text_before_the_edit_that_came_first(visit):
    app = visit("/data").paste("(1,6) (2,5) (3,7) (4,10)")
    type_from(app, cell(app, "y", 1), "4\n1.3x\n")
    app.page.keyboard.press("Control+z")
    assert column_texts(saved(app), 1) == ["4", "5", "7", "10"]

    # This time the undo is sent before the refusal has come back.
    type_from(app, cell(app, "y", 2), [*"1.3x\n", "Control+z"])
    assert column_texts(app, 1) == ["4", "5", "7", "10"]
    app.page.keyboard.press("Control+z")
    assert column_texts(saved(app), 1) == ["6", "5", "7", "10"]


def test_the_enter_that_confirms_composed_text_stays_in_the_cell(visit):
    app = visit("/data")
    box = cell(app, "y", 1)
    box.click()
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "bubbles": True})
    expect(box).to_be_focused()
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 13, "bubbles": True})
    expect(cell(app, "y", 2)).to_be_focused()


def test_a_paste_is_read_as_the_sidebar_reads_it(visit):
    def paste(box, text):
        app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        box.press("Control+v")
        saved(app)

    app = visit("/data").click("Source").click("Blank table")
    paste(cell(app, "x", None), "1,6\n2,5\n")
    assert column_texts(app, 1) == ["6", "5"]
    paste(heading(app, 1), "t (s)\tv\r\n1\t0,897\r\n2\t1,269\r\n")
    expect(cell(app, "v", 2)).to_have_value("1.269")
    paste(cell(app, "t (s)", None), "(3, 7) (4, 10)")
    assert column_texts(app, 1) == ["0.897", "1.269", "7", "10"]
