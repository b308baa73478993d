"""The charts' mount: zooming, selecting, touch and saving."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.data import PLOT, click_point, drag_box, on_plot

COUNT, OUTLIER = 300, (15.1, 60)
X = np.arange(1, COUNT + 1) / 10
Y = np.where(OUTLIER[0] == X, OUTLIER[1], (2 * X + 5 + 3 * np.sin(100 * X**2)).round(3))
# Where in the window the markers are.
PLACES = """plot => [...plot.querySelectorAll(".scatterlayer .point")].map((point) => {
  const { x, y, width, height } = point.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""


def crowd(x=X):
    return pd.DataFrame({"x": x, "y": Y, "error": 2}).to_csv(index=False)


def plot(app):
    return app.main.locator(PLOT).first


def ranges(app):
    find = "({ _fullLayout: { xaxis, yaxis } }) => [...xaxis.range, ...yaxis.range]"
    return plot(app.idle()).evaluate(find)


def tool(app, title):
    plot(app).hover()
    plot(app).locator(f'[data-title="{title}"]').click()


def expect_selected(app, text):
    expect(app.main.locator(".st-key-data-selection")).to_contain_text(text)
    app.idle().page.wait_for_timeout(300)  # Or the next press would be a double-click.


def test_the_toolbar_zooms_and_pans(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    drag_box(app, (10, 62), (20, 10))
    assert ranges(app) == pytest.approx([10, 20, 10, 62], abs=0.5)
    tool(app, "Pan")
    drag_box(app, (15, 40), (17, 40))
    assert ranges(app)[:2] == pytest.approx([8, 18], abs=0.5)


def test_a_reset_goes_to_the_axes_of_the_present_data(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    whole = ranges(app)
    for reset in (
        lambda: tool(app, "Reset axes"),
        lambda: app.page.mouse.dblclick(*on_plot(app, 11, 55)),
    ):
        drag_box(app, (10, 62), (20, 10))
        assert ranges(app) != whole
        app.page.wait_for_timeout(300)
        reset()
        assert ranges(app) == whole
        app.page.wait_for_timeout(300)


def test_selecting_keeps_the_zoom_and_leaves_no_box(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    drag_box(app, (10, 62), (20, 10))
    zoomed = ranges(app)
    expect_selected(app, "Click points")
    for text in "Leave out 1 point", "Click points":
        click_point(app, *OUTLIER)
        expect_selected(app, text)
    app.click("Drag a box")
    full, empty = ((12.05, 45), (16.05, 15)), ((11, 58), (13, 50))
    for box in full, full, empty, empty, full:
        drag_box(app, *box)
        expect_selected(app, "Leave out 39 points" if box == full else "Drag round points")
        expect(plot(app).locator(".selectionlayer path, .select-outline")).to_have_count(0)
        assert not plot(app).evaluate("plot => plot._fullData.some((t) => t.selectedpoints)")
    assert ranges(app) == zoomed


def test_a_point_in_a_crowd_can_be_examined_on_diagnose(visit):
    app = visit("/diagnose").upload("crowd.csv", crowd())
    plot(app).scroll_into_view_if_needed()
    app.page.mouse.move(*plot(app.idle()).evaluate(PLACES)[150])
    expect(app.main.locator(".hovertext")).to_contain_text("Row 151x: 15.1y: 60")
    app.page.mouse.down()
    app.page.mouse.up()
    expect(app.main.get_by_role("button", name="Leave out row 151")).to_be_visible()


def test_a_finger_taps_points_and_scrolls_the_page(visit):
    app = visit("/data", phone=True)
    plot(app).scroll_into_view_if_needed()
    for point, count in ((9.1, 10.5), "1 point"), ((2.5, 1.98), "2"), ((9.1, 10.5), "1 point"):
        app.idle().page.touchscreen.tap(*on_plot(app, *point))
        expect_selected(app, f"Leave out {count}")

    whole, scrolled = ranges(app), app.main.evaluate("main => main.scrollTop")
    x, y = on_plot(app, 4, 9)
    touch = app.context.new_cdp_session(app.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        points = [{"x": x, "y": y + 10 * step}] * (kind != "touchEnd")
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert ranges(app) == whole
    assert app.main.evaluate("main => main.scrollTop") < scrolled
    expect_selected(app, "Leave out 1 point")


def test_on_a_phone_a_tap_picks_a_tool(visit):
    app = visit("/data", phone=True)
    plot(app).scroll_into_view_if_needed()
    assert plot(app).evaluate("plot => plot.layout.dragmode") is False
    app.main.get_by_role("button", name="Zoom", exact=True).tap()
    assert plot(app).evaluate("plot => plot.layout.dragmode") == "zoom"


@pytest.mark.parametrize("page", ["/data", "/compare", "/diagnose"])
def test_long_axis_titles_stay_on_the_chart_with_their_units(visit, page):
    name = "经过校正之后的生成物在溶液当中的<摩尔>浓度测量值以及其他"
    app = visit(page, phone=True)
    app.upload("long.csv", crowd().replace("x,y", f"{name} (s),{name} (mM)"))
    expect(plot(app).locator(".xtitle")).to_contain_text("…")
    expect(plot(app).locator(".xtitle")).to_contain_text("(s)")
    expect(plot(app).locator(".ytitle")).to_contain_text("(mM)")
    chart = plot(app).bounding_box()
    for title in ".xtitle", ".ytitle":
        box = plot(app).locator(title).bounding_box()
        for start, size in ("x", "width"), ("y", "height"):
            assert chart[start] <= box[start] <= chart[start] + chart[size] - box[size]


def test_charts_below_the_window_are_drawn_without_scrolling(visit):
    app = visit("/diagnose", phone=True)
    app.main.get_by_role("tab", name="Residuals").click()
    expect(app.main.locator(PLOT)).to_have_count(4)
    expect(app.main.locator(PLOT).last).not_to_be_in_viewport()


def test_usual_labels_fit_the_margins_so_that_a_chart_is_drawn_once(visit):
    widened = """plots => plots.flatMap(({ layout, _fullLayout }) =>
      [..."lrtb"].filter((side) => _fullLayout._size[side] !== layout.margin[side]))"""
    app = visit("/")
    for title in "Compare", "Diagnose", "Simulate", "Data", "Report":
        expect(plot(app.goto(title))).to_be_visible()
        assert app.main.locator(PLOT).evaluate_all(widened) == [], title


@pytest.mark.parametrize(("locale", "tick"), [("en-US", "Jul 2024"), ("zh-CN", "2024-07")])
def test_months_have_english_names_only_in_english(visit, locale, tick):
    days = pd.date_range("2024-01-01", periods=COUNT, freq="2D")
    app = visit("/compare", locale=locale).upload("days.csv", crowd(days))
    expect(plot(app).locator(".xtick").filter(has_text=tick)).to_have_count(1)
