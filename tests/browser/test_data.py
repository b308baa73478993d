"""The Data page: files, their overrides, and leaving rows out."""

import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.data import (
    PLOT,
    cell,
    click_point,
    column_texts,
    drag_box,
    expect_hollow,
    expect_line,
    heading,
    type_from,
)

X, Y = [1, 2, 3, 4, 5], [2.1, 3.9, 9.5, 8.2, 9.9]
ROWS = "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))


def test_a_gbk_file_is_edited_and_read_again_without_losing_the_edit(visit):
    app = visit("/data").upload("实验.csv", f"时间,温度测量值\n{ROWS}".encode("gbk"))
    expect(heading(app, 2)).to_have_value("温度测量值")
    expect_line(app, X, Y)
    type_from(app, cell(app, "温度测量值", 3), "6.1\n")
    edited = [2.1, 3.9, 6.1, 8.2, 9.9]
    expect_line(app, X, edited)

    app.fill("Header row", 0)
    expect(app.main.get_by_text("read again, without your edits")).to_be_visible()
    expect_line(app, X, Y)
    app.click("Bring my edits back")
    expect(heading(app, 2)).to_have_value("温度测量值")
    expect_line(app, X, edited)


def test_a_workbook_offers_its_sheets(visit):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"t": X, "v": Y}).to_excel(writer, sheet_name="Run 1", index=False)
        second = pd.DataFrame({"load": [1, 2, 4], "stretch": [3, 5, 10]})
        second.to_excel(writer, sheet_name="Run 2", index=False, startrow=2)
    app = visit("/data").upload("runs.xlsx", book.getvalue())
    expect_line(app, X, Y)
    app.choose("Sheet", "Run 2")
    expect(heading(app, 2)).to_have_value("stretch")
    expect_line(app, [1, 2, 4], [3, 5, 10])


def test_a_point_is_left_out_by_a_tick_or_on_the_plot_and_brought_back(visit):
    app = visit("/data").upload("lab.csv", f"x,y\n{ROWS}")
    app.main.get_by_label("Leave out row 3").check()
    expect_line(app, np.delete(X, 2), np.delete(Y, 2))
    expect_hollow(app, 1)

    click_point(app.idle(), 5, 9.9)
    app.click("Leave out 1 point")
    expect_line(app, [1, 2, 4], [2.1, 3.9, 8.2])
    expect(app.main.get_by_label("Leave out row 5")).to_be_checked()

    drag_box(app.click("Drag a box"), (2.5, 10.1), (4.5, 5))
    app.click("Bring back 1 point")
    expect_line(app, X[:4], Y[:4])
    app.click("Bring all back (1)")
    expect_line(app, X, Y)
    expect_hollow(app, 0)


def test_dates_are_edited_plotted_and_left_out_as_dates(visit):
    rows = "".join(f"2024-03-0{x},{y},0.2,run\n" for x, y in zip(X, Y, strict=True))
    app = visit("/data").upload("log.csv", f"day,level,error,note\n{rows}")
    type_from(app, cell(app, "day", 5), "2024-03-09\t\t\tlate\n")
    assert column_texts(app, 3) == ["run"] * 4 + ["late"]
    expect_line(app, [1, 2, 3, 4, 9], Y)
    expect(app.main.locator(".xtick").first).to_contain_text("Mar")

    app.click("Range of x").fill("From", "2024-03-03").fill("To", "2024-03-04")
    app.click("Leave out this range")
    expect_line(app, [1, 2, 9], [2.1, 3.9, 9.9])
    expect_hollow(app, 2)

    app.click("What to fit").choose("Uncertainty of y", "A column of uncertainties", app.main)
    app.choose("Uncertainty column", "error", app.main)
    expect(app.page.locator(PLOT).locator(".yerror")).to_have_count(5)
