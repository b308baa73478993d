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

    app.click("Source").fill("Header row", 0)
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
    app.click("Source").choose("Sheet", "Run 2")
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
    app.click("Leave them out")
    expect_line(app, [1, 2, 9], [2.1, 3.9, 9.9])
    expect_hollow(app, 2)

    app.click("Uncertainty and more").choose(
        "How uncertain are the points?", "By the ± in a column"
    )
    app.choose("Uncertainty column", "error")
    expect(app.page.locator(PLOT).locator(".yerror")).to_have_count(5)


def test_a_table_is_turned_and_a_column_retyped_with_its_losses_in_plain_view(visit):
    app = visit("/data").paste("who,a,b,c\nload,1,2,4\nstretch,3,5,10\nheat,7,9,8\nrun,1,1,2")
    app.click("Swap rows and columns")
    expect(heading(app, 2)).to_have_value("load")
    assert column_texts(app, 2) == ["3", "5", "10"]

    app.paste("x,y,dose\n1,6,5 mg\n2,5,none given\n3,7,none given").click("Columns")
    app.choose("Column", "dose", app.main).choose("It holds", "Numbers")
    assert column_texts(app, 2) == ["5", "", ""]
    expect(app.sidebar.get_by_text("Left 'dose' empty on rows 2 and 3")).to_be_visible()


def test_a_chinese_example_keeps_its_headings_through_a_refresh(visit):
    app = visit("/data?example=stack-loss", locale="zh-CN")
    name = app.main.get_by_label("第 2 列的名称", exact=True)
    expect(name).to_have_value("水温")
    app.kept()
    app.open("/data")
    expect(name).to_have_value("水温")
    expect(app.main.locator(".st-key-data-fit")).to_contain_text("21 个数据点")


def test_a_new_column_is_scrolled_into_view(visit):
    rows = "".join(f"{x},{y},0.25\n" for x, y in zip(X, Y, strict=True))
    app = visit("/data").upload("lab.csv", f"Length (m),Period (s),Uncertainty (s)\n{rows}")
    app.click("Columns").fill("New column", "Temperature (°C)")
    expect(heading(app, 4)).to_have_value("Temperature (°C)")
    expect(heading(app, 4)).to_be_in_viewport(ratio=0.99)

    app.click("Compute").fill("Column formula", "Period^2")
    expect(heading(app, 5)).to_be_in_viewport(ratio=0.99)
    expect(app.main.get_by_test_id("stAlert")).to_have_count(0)
